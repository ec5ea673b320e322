#include "oddsmith/batch/shard.h"

#include <algorithm>
#include <sstream>

#include "oddsmith/base/error.h"
#include "oddsmith/batch/digest.h"
#include "oddsmith/run/packing.h"

namespace oddsmith::run {
ODDSMITH_PACKED(parallel::Range, begin, end);
ODDSMITH_PACKED(batch::Piece, run, items);
ODDSMITH_PACKED(batch::PieceProgress, piece, done, tally);
ODDSMITH_PACKED(batch::Shard, job_hash, stream_version, index, count, pieces);
}  // namespace oddsmith::run

namespace oddsmith::batch {
namespace {

constexpr std::string_view shard_mark = "oddsmith shard ";

std::string shard_head(std::string_view body) {
  return fmt::format("{}{} {} {}\n", shard_mark, shard_format, body.size(), digest(body));
}

}  // namespace

bool Shard::is_complete() const { return std::ranges::all_of(pieces, &PieceProgress::is_complete); }

double Shard::progress() const {
  double sum = 0;
  for (const PieceProgress& part : pieces)
    sum += static_cast<double>(part.done) / static_cast<double>(part.piece.items.size());
  return pieces.empty() ? 1 : sum / static_cast<double>(pieces.size());
}

std::string shard_bytes(const Shard& shard) {
  const std::string body = run::pack(shard);
  return shard_head(body) + body;
}

Shard parse_shard(std::string_view bytes) {
  if (!shard_mark.starts_with(bytes.substr(0, shard_mark.size())))
    throw Error("it is corrupt, or not a shard file");
  const std::size_t line_end = bytes.find('\n');
  if (line_end == std::string_view::npos) throw Error("it is cut off in its first line");
  const std::string_view head = bytes.substr(0, line_end + 1), body = bytes.substr(line_end + 1);
  std::istringstream words{std::string(head.substr(shard_mark.size()))};
  int format = 0;
  std::size_t size = 0;
  if (words >> format && format != shard_format)
    throw Error("it has format {}, and this Oddsmith reads {}", format, shard_format);
  if (words >> size && body.size() < size)
    throw Error("it is cut off after {} of {} bytes", bytes.size(), head.size() + size);
  if (head != shard_head(body)) throw Error("it is corrupt: its checksum does not match");
  return run::unpack<Shard>(body);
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
