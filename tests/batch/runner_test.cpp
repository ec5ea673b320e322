#include <gmock/gmock.h>

#include "oddsmith/batch/merge.h"
#include "oddsmith/batch/request.h"
#include "oddsmith/os/files.h"
#include "tests/support/memory_host.h"
#include "tests/support/program.h"

namespace oddsmith::batch {
namespace {

using testing::HasSubstr;
using State = report::ShardStatus::State;

class BatchRunner : public testing::Test {
 protected:
  std::unique_ptr<Folder> open(std::uint64_t shards) {
    scratch_.write("tavern.toml", os::read_file(test::source_path("examples/tavern.toml"), 1 << 20));
    const std::string job = scratch_.write("job.toml",
                                           "[[runs]]\ncommand = 'threadtest'\nworld = 'tavern.toml'\nsamples "
                                           "= 3000\nmax_events = 50\nexpect = 'threadkiller<1%'\n");
    return JobRequest{job, scratch_.path("out"), shards}.open(
        {.open = os::open_file, .note = [this](const std::string& note) { notes_ += note; }});
  }

  static void expect_the_plain_result(Folder& folder) {
    const auto request =
        test::request_with<run::ThreadtestRequest>({{"WORLD", test::source_path("examples/tavern.toml")},
                                                    {"--samples", "3000"},
                                                    {"--max-events", "50"},
                                                    {"--expect", "threadkiller<1%"}});
    std::vector<report::Json> merged;
    EXPECT_TRUE(merge_shards(folder, {}, [&](const report::Json& run, bool failed) {
      merged.push_back(run.at("result"));
      EXPECT_TRUE(failed);
    }));
    EXPECT_EQ(merged, std::vector(1, report::result_json(run::perform(request, {os::open_file}))));
  }

  test::ScratchFolder scratch_;
  std::string notes_;
};

TEST_F(BatchRunner, ShardsInAnyOrderMergeToThePlainResult) {
  const auto folder = open(7);
  for (const std::uint64_t index : {6, 0, 3, 1, 5, 2}) EXPECT_TRUE(run_shard(*folder, index, {}));
  EXPECT_THAT(test::error_of([&] { merge_shards(*folder, {}, nullptr); }).message(),
              HasSubstr("4-of-7.shard"));
  EXPECT_THROW(run_shard(*folder, 7, {}), Error);
  EXPECT_TRUE(run_shard(*folder, 4, {}));
  expect_the_plain_result(*folder);
}

TEST_F(BatchRunner, ACancelledShardGoesOnFromItsSave) {
  const auto folder = open(1);
  // The first slice is one thread, and this cancels the second.
  std::atomic<bool> cancel = false;
  int slices = 0;
  EXPECT_FALSE(
      run_shard(*folder, 0, {1, &cancel, [&](std::uint64_t, std::uint64_t) { cancel = ++slices > 1; }}));
  EXPECT_EQ(folder->survey().shards[0].state, State::stopped);
  EXPECT_EQ(folder->load(0)->pieces[0].done, 1);
  EXPECT_TRUE(run_shard(*folder, 0, {}));
  EXPECT_THAT(notes_, HasSubstr("shard 0 resumes"));
  expect_the_plain_result(*folder);
}

TEST_F(BatchRunner, AnotherShardsFileIsKeptAsideAndPlayedAgain) {
  const auto folder = open(2);
  run_shard(*folder, 0, {});
  os::copy_file(folder->shard_path(0), folder->shard_path(1));
  EXPECT_EQ(folder->survey().shards[1].state, State::refused);
  EXPECT_TRUE(run_shard(*folder, 1, {}));
  EXPECT_EQ(scratch_.read("out/shards/1-of-2.shard.refused"), scratch_.read("out/shards/0-of-2.shard"));
  expect_the_plain_result(*folder);
}

TEST_F(BatchRunner, AFolderKeepsToItsShardsAndItsInputs) {
  open(2);
  EXPECT_THAT(test::error_of([&] { open(3); }).message(), HasSubstr("is cut into 2 shards, not 3"));
  scratch_.write("out/inputs/0-tavern.toml", "[verbs.a]");
  EXPECT_THAT(test::error_of([&] { run_shard(*open(0), 0, {}); }).message(), HasSubstr("no longer the file"));
}

}  // namespace
}  // namespace oddsmith::batch
