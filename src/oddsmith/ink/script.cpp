#include "oddsmith/ink/script.h"

#include "oddsmith/ink/operators.h"

namespace oddsmith::ink {

Location Script::location_of(std::uint32_t spot) const {
  const threads::Source& source = sources[spot];
  return source.what.empty() ? source.location : Location{source.location.file + ":" + source.what};
}

std::string Script::path_of(int container) const {
  std::string path;
  for (int id = container; id > Tree::root; id = containers[id].parent)
    path.insert(0, containers[id].name + (path.empty() ? "" : "."));
  return path;
}

std::string Script::text_of(Value value, const Heap& values) const {
  return value.type == Type::target ? "DivertTargetValue(" + path_of(value.bits) + ")"
                                    : value_text(value, values);
}

bool Script::uses_result(Address external) const {
  const Instruction& next = code[external + 2];
  return next.op != Op::pop && (next.op != Op::print || next.may_be_in_string);
}

}  // namespace oddsmith::ink
