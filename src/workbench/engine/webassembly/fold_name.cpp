// The browser has Unicode's tables, so the engine need not carry them.
#include <emscripten/em_js.h>

#include <cstddef>

// clang-format off
EM_JS(std::size_t, fold_name, (const char* name, std::size_t size, char* folded, std::size_t room), {
  const text = new TextDecoder().decode(HEAPU8.subarray(name, name + size));
  const into = HEAPU8.subarray(folded, folded + room);
  return new TextEncoder().encodeInto(text.toLowerCase().normalize(), into).written;
});
// clang-format on
