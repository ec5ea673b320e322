// The battery on several streams, each under one seed or more, with their speeds.
#pragma once

#include "oddsmith/run/battery/stream.h"
#include "oddsmith/run/work.h"

namespace oddsmith::run {

struct RngCompareRequest : WorkRequest {
  std::vector<Stream> streams;
  io::WordOptions defaults;  // those given before any file or command
  battery::Request budget;
  unsigned seeds = 1;

  Options options() override;
  // An item is one stream under one seed. No speed is measured, since a job gives the same bytes every time.
  std::unique_ptr<Work> work(const Host& host) const override;
};

struct SeedRun {
  std::optional<std::uint64_t> seed;  // none if the stream has no seed
  battery::Result result;
};

struct ComparedStream {
  std::string name;
  Stream::Kind kind = Stream::Kind::built_in;
  std::vector<SeedRun> runs;                    // at least one
  std::optional<double> bytes_per_second = {};  // none for a file
  std::optional<io::WordReading> reading = {};  // of the worst run; none for a built-in generator
  std::optional<std::size_t> state_bytes = {};
  std::string_view used_in = {};

  // The earliest failure, but a flaw in the stream before one in the seeding; or else the least p.
  const SeedRun& worst() const;
  std::size_t count(battery::Verdict verdict) const;
  // The least, corrected for the number of seeds.
  double p() const;
  // It fails if any seed does. One suspicious seed in a thousand is chance, and passes.
  battery::Verdict verdict() const;
};

struct RngCompareResult {
  std::vector<ComparedStream> rows;  // if interrupted, those that were finished
  battery::Request budget;
  unsigned seeds = 1;
  Status status = Status::done;  // The table is the answer, so a weak generator in it is no failure.
};

RngCompareResult perform(const RngCompareRequest& request, const Host& host);

}  // namespace oddsmith::run
