#include "oddsmith/io/sweepweave/project.h"

namespace oddsmith::io::sweepweave {

int add_unused_name(Names& names, const std::string& name) {
  if (!names.find(name)) return names.add(name);
  // Its own number is nearly always free, so many of one name cost no more than one each.
  std::string numbered = name + "_" + std::to_string(names.size() + 1);
  while (names.find(numbered)) numbered += '_';
  return names.add(numbered);
}

Expr all_of(Expr a, Expr b) {
  if (a.kind == Kind::number) return a.number != 0 ? std::move(b) : std::move(a);
  if (b.kind == Kind::number) return b.number != 0 ? std::move(a) : std::move(b);
  return call(Kind::logical_and, std::move(a), std::move(b));
}

}  // namespace oddsmith::io::sweepweave
