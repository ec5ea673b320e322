#include "oddsmith/batch/shard.h"

#include <algorithm>
#include <sstream>

#include "oddsmith/base/error.h"
#include "oddsmith/batch/digest.h"
#include "oddsmith/run/packing.h"

namespace oddsmith::run {
ODDSMITH_PACKED(parallel::Range, begin, end);
ODDSMITH_PACKED(batch::Piece, run, items);
ODDSMITH_PACKED(batch::PieceProgress, piece, done);
}  // namespace oddsmith::run

namespace oddsmith::batch {
namespace {

constexpr std::string_view shard_mark = "oddsmith shard ";

constexpr std::size_t large_part = 1U << 20;

std::string shard_first_line(std::uint64_t size, const Digest& body) {
  return fmt::format("{}{} {} {}\n", shard_mark, shard_format, size, body.text());
}

template <class... Values>
std::string packed_in_turn(const Values&... values) {
  run::Packer packer;
  (packer.put(values), ...);
  return std::move(packer.bytes);
}

}  // namespace

bool Shard::is_complete() const { return std::ranges::all_of(pieces, &PieceProgress::is_complete); }

double Shard::progress() const {
  double sum = 0;
  for (const PieceProgress& part : pieces)
    sum += static_cast<double>(part.done) / static_cast<double>(part.piece.items.size());
  return pieces.empty() ? 1 : sum / static_cast<double>(pieces.size());
}

void write_shard(const Shard& shard, const TallyOf& tally_of, const os::Sink& sink) {
  const auto send_body = [&](const os::Sink& to) {
    to(packed_in_turn(shard.job_hash, shard.stream_version, shard.index, shard.count, shard.pieces.size()));
    for (std::size_t i = 0; i < shard.pieces.size(); ++i)
      to(packed_in_turn(shard.pieces[i], shard.pieces[i].done > 0 ? tally_of(i) : ""));
  };
  Digest body;
  std::uint64_t size = 0;
  send_body([&](std::string_view part) {
    body.add(part);
    size += part.size();
  });
  sink(shard_first_line(size, body));
  send_body(sink);
}

Shard read_shard(os::ReadAt read, const TakeTally& take) {
  ShardReader reader(std::move(read), large_part);
  reader.check_sum();
  Shard shard = reader.heading();
  while (reader.has_piece()) {
    shard.pieces.push_back(reader.next_piece());
    if (take) take(shard.pieces.size() - 1, reader.tally());
  }
  return shard;
}

ShardReader::ShardReader(os::ReadAt read, std::size_t bytes_at_once)
    : read_(std::move(read)), bytes_at_once_(bytes_at_once) {
  constexpr std::size_t longest_line = 128;
  const std::string_view start = bytes_at(0, longest_line);
  const std::size_t line_end = start.find('\n');
  if (!shard_mark.starts_with(start.substr(0, shard_mark.size())) ||
      (line_end == start.npos && start.size() == longest_line))
    throw Error("it is corrupt, or not a shard file");
  if (line_end == start.npos) throw Error("it is cut off in its first line");
  first_line_ = start.substr(0, line_end + 1);
  std::istringstream words(first_line_.substr(shard_mark.size()));
  if (int format = 0; words >> format && format != shard_format)
    throw Error("it has format {}, and this Oddsmith reads {}", format, shard_format);
  words >> end_;
  at_ = first_line_.size();
  end_ += at_;
}

void ShardReader::check_sum() {
  Digest body;
  std::uint64_t size = first_line_.size();
  for (std::string_view part; !(part = bytes_at(size, bytes_at_once_)).empty(); size += part.size())
    body.add(part);
  if (size < end_) throw Error("it is cut off after {} of {} bytes", size, end_);
  if (first_line_ != shard_first_line(size - first_line_.size(), body))
    throw Error("it is corrupt: its checksum does not match");
}

std::string_view ShardReader::bytes_at(std::uint64_t offset, std::size_t size) {
  const std::uint64_t held_to = held_from_ + held_.size();
  if (offset < held_from_ || offset > held_to || (offset + size > held_to && !holds_end_)) {
    const std::size_t wanted = std::max(size, bytes_at_once_);
    held_ = read_(offset, wanted);
    held_from_ = offset;
    holds_end_ = held_.size() < wanted;
  }
  return std::string_view(held_).substr(offset - held_from_, size);
}

template <class... Values>
void ShardReader::get(Values&... values) {
  constexpr std::size_t most_bytes = 100;
  const std::string_view bytes = bytes_at(at_, most_bytes);
  run::Unpacker unpacker(bytes);
  (unpacker.get(values), ...);
  at_ += bytes.size() - unpacker.bytes_left();
}

Shard ShardReader::heading() {
  Shard shard;
  get(shard.job_hash, shard.stream_version, shard.index, shard.count, pieces_left_);
  run::Unpacker::expect(has_piece() || at_ == end_);
  return shard;
}

PieceProgress ShardReader::next_piece() {
  PieceProgress part;
  get(part, tally_size_);
  run::Unpacker::expect(at_ <= end_ &&
                        (--pieces_left_ > 0 ? tally_size_ <= end_ - at_ : tally_size_ == end_ - at_));
  at_ += tally_size_;
  return part;
}

// A large one is not held, since a merge has a reader for each shard.
std::string ShardReader::tally() {
  const std::uint64_t start = at_ - tally_size_;
  return tally_size_ > bytes_at_once_ ? read_(start, tally_size_) : std::string(bytes_at(start, tally_size_));
}

void check_shard_is(const Shard& shard, const Shard& blank) {
  if (shard.job_hash != blank.job_hash)
    throw Error("it is foreign: it belongs to another job, or to other inputs");
  if (shard.index != blank.index || shard.count != blank.count)
    throw Error("it is foreign: it holds shard {} of {}", shard.index, shard.count);
  if (shard.stream_version > blank.stream_version)
    throw Error("it was drawn from random stream version {}, and this Oddsmith has {}", shard.stream_version,
                blank.stream_version);
  run::Unpacker::expect(
      std::ranges::equal(shard.pieces, blank.pieces, [](const PieceProgress& a, const PieceProgress& b) {
        return a.piece == b.piece && a.done <= a.piece.items.size();
      }));
}

}  // namespace oddsmith::batch
