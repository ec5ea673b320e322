// What a worker calls. A call and its answer are MessagePack, in a buffer of this module's memory.
#include "workbench/engine/desk.h"

namespace {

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
  static oddsmith::workbench::Desk desk;
  const Json answer = desk.answer(Json::from_msgpack(buffer()));
  buffer().clear();
  Json::to_msgpack(answer, buffer());
  return buffer().size();
}
