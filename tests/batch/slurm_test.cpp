#include <gmock/gmock.h>

#include "oddsmith/batch/shell.h"
#include "oddsmith/batch/slurm.h"
#include "oddsmith/os/process.h"

namespace oddsmith::batch {
namespace {

using testing::HasSubstr;

// sbatch puts the first job on the cluster `chosen`.
std::vector<Submission> submissions(const std::vector<std::uint64_t>& unfinished, const SlurmQueue& queue,
                                    std::uint64_t at_once = 0, const std::string& chosen = "") {
  std::vector<Submission> all;
  submit_shards(
      {.program = "/bin/oddsmith", .folder = "/out", .shards = 25, .array_size = 10, .at_once = at_once},
      unfinished, queue, [&](const Submission& one) {
        all.push_back(one);
        return SlurmJob{std::to_string(100 + all.size()), chosen};
      });
  return all;
}

TEST(BatchSlurm, SubmitsWhatIsMissingInArraysAndAMergeThatWaitsForAll) {
  const std::vector<Submission> all = submissions({1, 2, 3, 9, 21, 22}, {.shards = {2}, .arrays = {"77"}});
  ASSERT_EQ(all.size(), 3);
  EXPECT_THAT(all[0].script, HasSubstr("--array=1,3,9\n"));
  EXPECT_THAT(all[1].script,
              testing::AllOf(HasSubstr("--array=1-2\n"), HasSubstr("$((20 + SLURM_ARRAY_TASK_ID))/25")));
  EXPECT_EQ(all[2].arguments.back(), "--dependency=afterok:101,afterok:102,afterany:77");
  EXPECT_TRUE(submissions({2}, {.shards = {2}, .arrays = {}, .has_merge = true}).empty());
}

TEST(BatchSlurm, ALimitOnRunningShardsHoldsAcrossArrays) {
  const std::vector<Submission> all = submissions({1, 2, 11, 21}, {.shards = {3}, .arrays = {"77"}}, 5);
  ASSERT_EQ(all.size(), 4);
  EXPECT_THAT(all[0].script, HasSubstr("--array=1-2%5\n"));
  EXPECT_EQ(all[0].arguments.back(), "--dependency=afterany:77");
  EXPECT_EQ(all[1].arguments.back(), "--dependency=afterany:101");
  EXPECT_EQ(all[2].arguments.back(), "--dependency=afterany:102");
  EXPECT_EQ(all[3].arguments.back(), "--dependency=afterok:101,afterok:102,afterok:103,afterany:77");
}

TEST(BatchSlurm, KeepsTheUsersDependencyBesideItsOwn) {
  std::vector<std::string> last;
  submit_shards({"/bin/oddsmith", "/out", 2, 1, 1, 1, {"-d", "afterok:5", "--cluster-constraint=x"}}, {0, 1},
                {}, [&](const Submission& one) {
                  last.push_back(one.arguments.back());
                  return SlurmJob{std::to_string(100 + last.size())};
                });
  EXPECT_EQ(last.at(1), "--dependency=afterany:101,afterok:5");
  EXPECT_EQ(sbatch_value({"-Ma", "--clusters", "b,c", "--cluster-constraint=x"}, "-M", "--cluster"), "b,c");
}

TEST(BatchSlurm, AllJobsGoToTheClusterOfTheFirst) {
  const std::vector<Submission> all = submissions({1, 11}, {}, 0, "north");
  EXPECT_THAT(all.at(0).arguments, testing::Not(testing::Contains("--clusters=north")));
  EXPECT_THAT(all.at(1).arguments, testing::Contains("--clusters=north"));
  EXPECT_THAT(all.at(2).arguments, testing::Contains("--clusters=north"));
}

TEST(BatchSlurm, BashReadsAWordBackAsItWas) {
  for (const std::string word : {"plain", "", "it's", "two\nlines", "$HOME `date` \\ \"*\"", "\033[31m"})
    EXPECT_EQ(os::process_output({"bash", "-c", "printf %s " + shell_word(word)}), word);
}

}  // namespace
}  // namespace oddsmith::batch
