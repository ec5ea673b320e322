// A shard's file: the line "oddsmith shard FORMAT SIZE DIGEST", then SIZE bytes that are the packed Shard.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "oddsmith/batch/plan.h"

namespace oddsmith::batch {

inline constexpr int shard_format = 1;
inline constexpr std::size_t max_shard_bytes = std::size_t{4} << 30;

struct PieceProgress {
  Piece piece;
  std::uint64_t done = 0;  // so many of its first items
  std::string tally = {};  // of those, from run::Work::saved

  bool is_complete() const { return done == piece.items.size(); }
};

struct Shard {
  std::string job_hash;
  std::uint64_t stream_version = 0;
  std::uint64_t index = 0;
  std::uint64_t count = 0;
  std::vector<PieceProgress> pieces = {};

  bool is_complete() const;
  // From 0 to 1, with every piece counting the same.
  double progress() const;
};

std::string shard_bytes(const Shard& shard);
// Throws Error, saying what is wrong with it: "it is cut off, ...".
Shard parse_shard(std::string_view bytes);
// Likewise, unless `shard` is `blank` with some of its work done, by this Oddsmith or an earlier one.
void check_shard_is(const Shard& shard, const Shard& blank);

}  // namespace oddsmith::batch
