#include "oddsmith/batch/digest.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <array>
#include <memory>

#include "oddsmith/os/files.h"

namespace oddsmith::batch {
namespace {

std::string digest_text(XXH128_hash_t hash) { return fmt::format("{:016x}{:016x}", hash.high64, hash.low64); }

}  // namespace

std::string digest(std::string_view bytes) { return digest_text(XXH3_128bits(bytes.data(), bytes.size())); }

std::string digest_of_file(const std::string& path) {
  const Input file = os::open_file(path);
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
  XXH3_128bits_reset(state.get());
  std::array<char, 1 << 16> buffer{};
  while (const std::size_t got = file.read(buffer.data(), buffer.size()))
    XXH3_128bits_update(state.get(), buffer.data(), got);
  return digest_text(XXH3_128bits_digest(state.get()));
}

}  // namespace oddsmith::batch
