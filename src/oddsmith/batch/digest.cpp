#include "oddsmith/batch/digest.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <array>

#include "oddsmith/os/files.h"

namespace oddsmith::batch {

Digest::Digest() : state_(XXH3_createState(), XXH3_freeState) {
  if (!state_) throw std::bad_alloc();
  XXH3_128bits_reset(state_.get());
}

void Digest::add(std::string_view bytes) { XXH3_128bits_update(state_.get(), bytes.data(), bytes.size()); }

std::string Digest::text() const {
  const XXH128_hash_t hash = XXH3_128bits_digest(state_.get());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string digest(std::string_view bytes) {
  Digest all;
  all.add(bytes);
  return all.text();
}

std::string digest_of_file(const std::string& path) {
  const Input file = os::open_file(path);
  Digest all;
  std::array<char, 1 << 16> buffer{};
  while (const std::size_t got = file.read(buffer.data(), buffer.size())) all.add({buffer.data(), got});
  return all.text();
}

}  // namespace oddsmith::batch
