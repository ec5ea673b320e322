// A shard's file: the line "oddsmith shard FORMAT SIZE DIGEST", then SIZE bytes that are the packed Shard,
// with a tally after each piece. A shard may hold more tallies than fit in memory, so they come and go one at
// a time.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "oddsmith/batch/plan.h"
#include "oddsmith/os/files.h"

namespace oddsmith::batch {

inline constexpr int shard_format = 1;

struct PieceProgress {
  Piece piece;
  std::uint64_t done = 0;  // so many of its first items, whose tally is from run::Work::saved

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

// Tallies go by their piece's place in the shard.
using TallyOf = std::function<std::string(std::size_t place)>;
using TakeTally = std::function<void(std::size_t place, std::string_view tally)>;

void write_shard(const Shard& shard, const TallyOf& tally_of, const os::Sink& sink);
// Throws Error, saying what is wrong with it: "it is cut off, ...".
Shard read_shard(os::ReadAt read, const TakeTally& take = nullptr);
// Likewise, unless `shard` is `blank` with some of its work done, by this Oddsmith or an earlier one.
void check_shard_is(const Shard& shard, const Shard& blank);

// Goes through a shard's file from its start. Each function throws as read_shard does.
class ShardReader {
 public:
  ShardReader(os::ReadAt read, std::size_t bytes_at_once);

  // No two saves have the same.
  const std::string& first_line() const { return first_line_; }
  void check_sum();
  // Comes once, before any piece, and has none.
  Shard heading();
  bool has_piece() const { return pieces_left_ > 0; }
  PieceProgress next_piece();
  // Of that piece.
  std::string tally();

 private:
  std::string_view bytes_at(std::uint64_t offset, std::size_t size);
  template <class... Values>
  void get(Values&... values);

  os::ReadAt read_;
  std::size_t bytes_at_once_;
  std::string held_;
  std::uint64_t held_from_ = 0;
  bool holds_end_ = false;
  std::string first_line_;
  std::uint64_t at_ = 0, end_ = 0, pieces_left_ = 0, tally_size_ = 0;
};

}  // namespace oddsmith::batch
