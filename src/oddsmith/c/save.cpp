// sampling::save and restore take parts that are known when compiling. Here a list that is known only at run
// time stands in for them, so the text is the same.
#include <cstring>
#include <optional>
#include <vector>

#include "oddsmith/c/handles.h"

namespace oddsmith {
namespace c {
namespace {

struct CopiedHandles {
  std::optional<OddsmithGenerator> generator;
  std::vector<OddsmithSampler> samplers;
};

CopiedHandles copy_handles(const OddsmithGenerator* generator, OddsmithSampler* const* samplers,
                           std::size_t count) {
  CopiedHandles copies;
  if (generator != nullptr) copies.generator = *generator;
  present(samplers, "the list of samplers", count);
  for (std::size_t i = 0; i < count; ++i) copies.samplers.push_back(*present(samplers[i], "a sampler"));
  return copies;
}

template <class Handles, class Visit>
void for_each_part(Handles& handles, Visit visit) {
  if (handles.generator) std::visit(visit, handles.generator->held);
  for (auto& sampler : handles.samplers) std::visit(visit, sampler.held);
}

}  // namespace
}  // namespace c

template <>
void detail::append_state(std::string& text, const c::CopiedHandles& part) {
  c::for_each_part(part, [&](const auto& held) { append_state(text, held); });
}

template <>
bool detail::read_state(std::string_view& text, c::CopiedHandles& part) {
  bool fits = true;
  c::for_each_part(part, [&](auto& held) { fits = fits && read_state(text, held); });
  return fits;
}

}  // namespace oddsmith

using namespace oddsmith::c;

int64_t oddsmith_save(const OddsmithGenerator* generator, OddsmithSampler* const* samplers, size_t count,
                      char* text, size_t capacity) {
  return guarded<int64_t>(-1, [&] {
    present(text, "the buffer", capacity);
    const std::string saved = oddsmith::sampling::save(copy_handles(generator, samplers, count));
    const size_t bytes = saved.size() + 1;
    if (bytes <= capacity) std::memcpy(text, saved.c_str(), bytes);
    return static_cast<int64_t>(bytes);
  });
}

int oddsmith_restore(OddsmithGenerator* generator, OddsmithSampler* const* samplers, size_t count,
                     const char* text) {
  return status_of([&] {
    CopiedHandles copies = copy_handles(generator, samplers, count);
    throw_if(oddsmith::sampling::restore(present(text, "the text"), copies));
    if (copies.generator) *generator = *copies.generator;
    for (size_t i = 0; i < count; ++i) *samplers[i] = std::move(copies.samplers[i]);
  });
}
