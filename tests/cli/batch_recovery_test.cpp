#include <chrono>
#include <csignal>
#include <future>
#include <random>

#include "tests/cli/batch_jobs.h"

namespace oddsmith::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class BatchRecovery : public BatchJob {
 protected:
  // Makes the job long enough to interrupt. Returns the seconds that it takes here.
  double lengthen_job() {
    std::string text(small_job);
    text.replace(text.find("3001"), 4, "150001");
    text.replace(text.find("20001"), 5, "10000001");
    folder.write("job.toml", text);
    const auto start = std::chrono::steady_clock::now();
    output_of(shard_arguments("whole"));
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

  std::vector<std::string> shard_arguments(std::string_view out, const char* checkpoint = "60") const {
    return run_arguments(out, {"--shard", "0/1", "--checkpoint", checkpoint});
  }

  static Finished signalled(const char* signal, double seconds, const std::vector<std::string>& arguments) {
    return run_under(
        {"timeout", "--foreground", "--preserve-status", "--signal", signal, fmt::format("{:.4f}", seconds)},
        arguments);
  }
};

TEST_F(BatchRecovery, FiftyKillsChangeNothing) {
  double latest = lengthen_job() / 4;
  const std::string expected = merged_json("whole");
  std::mt19937 random(1);
  int kills = 0, resumed = 0;
  const auto wants_kills = [&] { return kills < 50 || (resumed < 10 && kills < 500); };
  for (bool is_complete = false; wants_kills() || !is_complete;) {
    const double moment = 0.001 + std::uniform_real_distribution<double>(0, latest)(random);
    const Finished run = signalled("KILL", wants_kills() ? moment : 100, shard_arguments("out", "0.005"));
    resumed += run.err.find("resumes at") != std::string::npos ? 1 : 0;
    is_complete = run.status == 0;
    // On a machine of any speed, the kills come to fall between the first save and the end.
    if (is_complete) latest /= 2;
    if (!std::filesystem::exists(path("out/shards/0-of-1.shard"))) latest *= 1.2;
    if (is_complete) {
      ASSERT_EQ(merged_json("out"), expected);
      EXPECT_EQ(std::distance(std::filesystem::directory_iterator(path("out/shards")), {}), 1);
      std::filesystem::remove_all(path("out"));
    } else {
      ASSERT_EQ(run.status, 128 + SIGKILL) << run.err;
      ++kills;
    }
  }
  EXPECT_GE(resumed, 10);
}

TEST_F(BatchRecovery, SigtermSavesAndAFullDiskKeepsTheLastSave) {
  folder.write("job.toml", "[[runs]]\ncommand = 'threadtest'\nworld = 'tavern.toml'\nsamples = 1e14");
  // Before the first timed save, if the machine is quick enough to have begun by then.
  const auto has_saved = [&] { return std::filesystem::exists(path("out/shards/0-of-1.shard")); };
  for (double seconds = 0.2; !has_saved(); seconds *= 2) signalled("TERM", seconds, shard_arguments("out"));
  const auto before = status_of("out")["shards"][0];
  EXPECT_EQ(before["state"], "stopped");
  EXPECT_GT(before["progress"], 0);

  const std::string saved = folder.read("out/shards/0-of-1.shard");
  const Finished full = run_under({"prlimit", "--fsize=400"}, shard_arguments("out", "0.01"));
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.err,
              AllOf(HasSubstr("resumes at"), HasSubstr("cannot write " + path("out/shards/0-of-1.shard"))));
  EXPECT_EQ(folder.read("out/shards/0-of-1.shard"), saved);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(path("out/shards")), {}), 1);
  EXPECT_THAT(refusal({"batch", "merge", path("out")}), HasSubstr("shard 0 of 1 is stopped part way"));
}

TEST_F(BatchRecovery, TwoProcessesOnOneShardLoseNothingWithLocksOrWithout) {
  lengthen_job();
  // Nothing can lock a folder, so the second is like a file system that has no locks.
  std::filesystem::create_directories(path("unlocked/.locks"));
  for (const char* out : {"locked", "unlocked"}) {
    auto other = std::async(std::launch::async, [&] { return output_of(shard_arguments(out, "0.01")); });
    output_of(shard_arguments(out, "0.01"));
    other.get();
    EXPECT_EQ(merged_json(out), merged_json("whole"));
  }
}

TEST_F(BatchRecovery, BadShardsAreNamedRefusedAndRunAgain) {
  const std::string expected = output_of(run_arguments("out", {"--shards", "8", "--json"}));
  folder.write("tavern.toml", folder.read("tavern.toml") + "# edited\n");
  output_of(run_arguments("other", {"--shard", "4/8"}));
  const auto name = [](int index) { return fmt::format("out/shards/{}-of-8.shard", index); };
  std::filesystem::remove(path(name(1)));
  std::filesystem::resize_file(path(name(2)), 200);
  std::string bytes = folder.read(name(3));
  bytes[bytes.size() / 2] ^= 4;
  folder.write(name(3), bytes);
  folder.write(name(4), folder.read("other/shards/4-of-8.shard"));
  folder.write(name(5), folder.read(name(0)));
  folder.write("out/shards/0-of-5.shard", "");

  EXPECT_THAT(refusal({"batch", "merge", path("out")}),
              AllOf(HasSubstr("shard 1 of 8 is missing"), HasSubstr(name(2) + ": it is cut off"),
                    HasSubstr(name(3) + ": it is corrupt"),
                    HasSubstr(name(4) + ": it is foreign: it belongs to another job"),
                    HasSubstr(name(5) + ": it is foreign: it holds shard 0"),
                    HasSubstr("0-of-5.shard is not one of this job's")));
  EXPECT_FALSE(std::filesystem::exists(path("out/results.json")));
  EXPECT_EQ(status_of("out")["progress"], 3.0 / 8);

  std::filesystem::remove(path("out/shards/0-of-5.shard"));
  EXPECT_EQ(output_of({"batch", "run", path("out"), "--json"}), expected);
  EXPECT_EQ(folder.read(name(3) + ".refused"), bytes);
}

TEST_F(BatchRecovery, EditsCannotMixResults) {
  output_of(run_arguments("out", {"--shard", "0/2"}));
  EXPECT_THAT(refusal(run_arguments("out", {"--shard", "1/3"})), HasSubstr("is cut into 2 shards, not 3"));
  folder.write("job.toml", "# A comment changes nothing.\n" + std::string(small_job));
  output_of(run_arguments("out", {"--shard", "0/2"}));
  folder.write("job.toml", std::string(small_job) + "seed = 8");
  EXPECT_THAT(refusal(run_arguments("out")), HasSubstr("holds another job"));
  folder.write("tavern.toml", folder.read("tavern.toml") + "\n");
  EXPECT_THAT(refusal(run_arguments("out")), HasSubstr("before tavern.toml changed"));

  folder.write("out/inputs/0-tavern.toml", folder.read("tavern.toml"));
  EXPECT_THAT(refusal({"batch", "run", path("out")}), HasSubstr("0-tavern.toml is no longer the file"));
  std::string stored = folder.read("out/batch.json");
  folder.write("out/batch.json", stored.replace(stored.find("3001"), 4, "3002"));
  EXPECT_THAT(refusal({"batch", "status", path("out")}), HasSubstr("batch.json: it has been edited"));
  folder.write("out/batch.json", R"({"format": 2})");
  EXPECT_THAT(refusal({"batch", "status", path("out")}),
              AllOf(HasSubstr("it has format 2"), testing::Not(HasSubstr("remove"))));
}

}  // namespace
}  // namespace oddsmith::test
