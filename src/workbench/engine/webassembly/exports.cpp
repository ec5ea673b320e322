// What a worker calls. A call and its answer are MessagePack, in a buffer of this module's memory.
#include "workbench/engine/desk.h"

// It fills `folded`, and returns how far.
extern "C" std::size_t fold_name(const char* name, std::size_t size, char* folded, std::size_t room);

namespace {

std::string fold(std::string_view name) {
  std::string folded(3 * name.size(), '\0');
  folded.resize(fold_name(name.data(), name.size(), folded.data(), folded.size()));
  return folded;
}

std::string& buffer() {
  static std::string bytes;
  return bytes;
}

}  // namespace

// Returns its address.
extern "C" char* size_buffer(std::size_t size) {
  buffer().resize(size);
  return buffer().data();
}

// Puts the answer in place of the call, and returns its size.
extern "C" std::size_t answer_call() {
  using oddsmith::report::Json;
  static oddsmith::workbench::Desk desk(fold);
  const Json answer = desk.answer(Json::from_msgpack(buffer()));
  buffer().clear();
  Json::to_msgpack(answer, buffer());
  return buffer().size();
}
