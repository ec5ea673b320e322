// The reader of shard files, and of the tallies in them. No mutation would get past the checksum, so an
// input's first line may say that the rest is a shard's body, or the tally of one command. The tallies are
// for the runs of the stored job in tests/cli/batch_format_1.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "oddsmith/batch/battery_work.h"
#include "oddsmith/batch/digest.h"
#include "oddsmith/batch/quicktest_work.h"
#include "oddsmith/batch/shard.h"
#include "oddsmith/batch/sweep_work.h"
#include "oddsmith/batch/threadtest_work.h"
#include "oddsmith/battery/generators.h"
#include "oddsmith/io/world_file.h"
#include "tests/fuzz/targets.h"
#include "tests/support/program.h"

namespace oddsmith::fuzz {
namespace {

void read_shard(std::string_view bytes) {
  const std::string written = batch::shard_bytes(batch::parse_shard(bytes));
  require(batch::shard_bytes(batch::parse_shard(written)) == written, "a shard reads back as it was written");
}

void merge_tally(batch::Work&& work, std::string_view tally) {
  work.play({}, {.jobs = 1});
  work.merge(tally);
  work.merge(tally);
  require(work.json().is_object(), "what merges has a report");
}

story::Story stored_story(const story::Setup& setup) {
  static const story::World world =
      io::read_world(test::source_path("tests/cli/batch_format_1/inputs/0-tavern.toml"));
  return {world, setup};
}

}  // namespace

void try_shard(std::string_view bytes) {
  const std::string_view kind = bytes.substr(0, bytes.find('\n') + 1), rest = bytes.substr(kind.size());
  const batch::StoryPlan plan = {.seed = 7, .samples = 1'000'000'000, .watching = {.threads = 0}};
  if (kind == "body\n") {
    read_shard(fmt::format("oddsmith shard {} {} {}\n{}", batch::shard_format, rest.size(),
                           batch::digest(rest), rest));
  } else if (kind == "rng test\n") {
    merge_tally(batch::BatteryWork("pcg32", battery::find_generator("pcg32").open(plan.seed), {}), rest);
  } else if (kind == "quicktest\n") {
    merge_tally(batch::QuicktestWork(stored_story({.theoretical = true}), {"flirt"}, true, plan), rest);
  } else if (kind == "table sweep\n") {
    table::SweepRequest request;
    request.rules = table::rule_grid({3, 4}, {1}, {250});
    merge_tally(batch::SweepWork(request, plan.samples), rest);
  } else if (kind == "threadtest\n") {
    const story::Setup setup = {
        .constants = {{"tiring", 0.05F}}, .measures = {"anger[subject]"}, .max_events = 40};
    merge_tally(batch::ThreadtestWork(stored_story(setup), {}, plan), rest);
  } else {
    read_shard(bytes);
  }
}

}  // namespace oddsmith::fuzz
