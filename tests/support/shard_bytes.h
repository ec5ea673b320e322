// A shard's file in memory.
#pragma once

#include "oddsmith/batch/shard.h"

namespace oddsmith::test {

struct WholeShard {
  batch::Shard shard;
  std::vector<std::string> tallies;
};

inline os::ReadAt parts_of(std::string_view bytes) {
  return [bytes](std::uint64_t offset, std::size_t size) {
    return std::string(bytes.substr(std::min<std::uint64_t>(offset, bytes.size()), size));
  };
}

inline WholeShard parse_shard(std::string_view bytes) {
  WholeShard whole;
  whole.shard = batch::read_shard(
      parts_of(bytes), [&](std::size_t, std::string_view tally) { whole.tallies.emplace_back(tally); });
  return whole;
}

inline std::string shard_bytes(const WholeShard& whole) {
  std::string bytes;
  batch::write_shard(
      whole.shard, [&](std::size_t place) { return whole.tallies.at(place); },
      [&](std::string_view part) { bytes += part; });
  return bytes;
}

}  // namespace oddsmith::test
