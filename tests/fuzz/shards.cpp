// The reader of shard files, and of the tallies in them. No mutation would get past the checksum, so an
// input's first line may say that the rest is a shard's body, or the tally of one command. The tallies are
// for the runs of the stored job in tests/cli/batch_format_1.
#include <fmt/format.h>

#include "oddsmith/batch/digest.h"
#include "oddsmith/batch/shard.h"
#include "oddsmith/os/files.h"
#include "oddsmith/report/batch/batch.h"
#include "tests/fuzz/targets.h"
#include "tests/support/program.h"
#include "tests/support/shard_bytes.h"

namespace oddsmith::fuzz {
namespace {

void read_shard(std::string_view bytes) {
  const std::string written = test::shard_bytes(test::parse_shard(bytes));
  require(test::shard_bytes(test::parse_shard(written)) == written, "a shard reads back as it was written");
}

void merge_tally(const run::WorkRequest& request, std::string_view tally) {
  const std::unique_ptr<run::Work> work = request.work({os::open_file});
  work->merge(tally);
  work->merge(tally);
  require(report::result_json(work->result({.jobs = 1})).is_object(), "what merges has a report");
}

template <class Request>
Request stored_story_request() {
  Request request;
  request.world = test::source_path("tests/cli/batch_format_1/inputs/0-tavern.toml");
  request.seed = 7;
  request.samples = 1'000'000'000;
  request.watched = 0;
  return request;
}

}  // namespace

void try_shard(std::string_view bytes) {
  const std::string_view kind = bytes.substr(0, bytes.find('\n') + 1), rest = bytes.substr(kind.size());
  if (kind == "body\n") {
    read_shard(fmt::format("oddsmith shard {} {} {}\n{}", batch::shard_format, rest.size(),
                           batch::digest(rest), rest));
  } else if (kind == "rng test\n") {
    run::RngTestRequest request;
    request.generator = "pcg32";
    merge_tally(request, rest);
  } else if (kind == "quicktest\n") {
    auto request = stored_story_request<run::QuicktestRequest>();
    request.roles = {"flirt"};
    merge_tally(request, rest);
  } else if (kind == "table sweep\n") {
    run::TableSweepRequest request;
    request.shifts = {3, 4};
    request.hots = {1};
    request.explodes = {250};
    merge_tally(request, rest);
  } else if (kind == "threadtest\n") {
    auto request = stored_story_request<run::ThreadtestRequest>();
    request.setup = {.constants = {{"tiring", 0.05F}}, .measures = {"anger[subject]"}, .max_events = 40};
    merge_tally(request, rest);
  } else {
    read_shard(bytes);
  }
}

}  // namespace oddsmith::fuzz
