#include "tests/cli/batch_jobs.h"

namespace oddsmith::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;

constexpr int cannot_start_here = 77;
constexpr const char* awkward_name = "it's a \"b\" $(touch ran) `touch ran` 100%j;\nEND\n#";

class BatchCluster : public BatchJob {
 protected:
  static std::string script(std::string_view name) {
    return source_path(fmt::format("tests/cli/cluster/{}", name));
  }
};

TEST_F(BatchCluster, SlurmGivesTheBytesOfALocalRun) {
  const std::string expected = local_json(), out = awkward_name;
  const Finished run = run_program({script("isolated"), script("with_slurm"), path("slurm"),
                                    script("use_slurm"), oddsmith_path(), path(""), out});
  if (run.status == cannot_start_here) GTEST_SKIP() << "Slurm cannot be started here: " << run.err;
  ASSERT_EQ(run.status, 0) << run.err;

  EXPECT_THAT(folder.read("first.txt"), HasSubstr("Submitted shards 0-7 as job"));
  EXPECT_EQ(folder.read("first.json"), expected);
  EXPECT_EQ(folder.read("back\\slash%j/results.json"), expected);
  EXPECT_THAT(folder.read("srun.txt"), HasSubstr("shard 2 of 3 is complete (1 core)"));
  EXPECT_EQ(merged_json("by-srun"), expected);
  EXPECT_EQ(merged_json("by-array"), expected);

  EXPECT_THAT(folder.read("second.txt"), MatchesRegex("Submitted shard 2 as job [0-9]+\nSubmitted shard 7 as "
                                                      "job [0-9]+\nSubmitted the merge as job [0-9]+\n"));
  EXPECT_EQ(folder.read("third.txt"), "");
  EXPECT_EQ(folder.read(out + "/results.json"), expected);
  EXPECT_FALSE(std::filesystem::exists(path("ran")) || std::filesystem::exists(path(out + "/ran")));
}

TEST_F(BatchCluster, MpirunGivesTheBytesOfALocalRun) {
  const Finished run = run_under({script("isolated"), "mpirun", "--allow-run-as-root", "--oversubscribe",
                                  "--mca", "oob_tcp_if_include", "lo", "-np", "4"},
                                 run_arguments("out", {"--shard", "auto"}));
  constexpr int not_installed = 127;
  if (run.status == cannot_start_here || run.status == not_installed)
    GTEST_SKIP() << "mpirun cannot be started here: " << run.err;
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(status_of("out")["shards"].size(), 4);
  EXPECT_EQ(merged_json("out"), local_json());
}

TEST_F(BatchCluster, KubernetesGivesARankButNoCount) {
  const auto pod = [&](int index, const char* shard) {
    return run_under({"env", "-i", fmt::format("JOB_COMPLETION_INDEX={}", index)},
                     run_arguments("out", {"--shard", shard}));
  };
  EXPECT_THAT(pod(1, "auto").err, HasSubstr("--shard auto/N"));
  EXPECT_THAT(pod(1, "auto/2").err, HasSubstr("shard 1 of 2 is complete"));
  EXPECT_THAT(pod(0, "auto").err, HasSubstr("shard 0 of 2 is complete"));
  EXPECT_THAT(pod(2, "auto").err, HasSubstr("no shard 2 of 2"));
}

TEST_F(BatchCluster, ADryRunWritesNothingAndIsBashInWhichNamesStayText) {
  const std::string text =
      output_of({"batch", "submit", job, "--out", path(awkward_name), "--shards", "2500", "--account",
                 awkward_name, "--sbatch=--mem=2G", "--cpus", "4", "--dry-run"});
  EXPECT_FALSE(std::filesystem::exists(path(awkward_name)));
  EXPECT_THAT(text, AllOf(HasSubstr("--array=0-999\n"), HasSubstr("--array=0-499\n"),
                          HasSubstr("--cpus-per-task=4\n"),
                          HasSubstr("--dependency=afterok:JOB1,afterok:JOB2,afterok:JOB3")));

  // Stand-ins that print their arguments, where sbatch also runs the script as task 5.
  const std::string stand_ins = R"sh(cd "$1"; SLURM_ARRAY_TASK_ID=5
    exec() { printf '[%s]' "$@"; }
    sbatch() { printf '<%s>' "$@"; source /dev/stdin; }
    source ./printed)sh";
  folder.write("printed", text);
  const Finished run = run_program({"env", "PATH=", "/bin/bash", "-c", stand_ins, "bash", path("")});
  EXPECT_EQ(run.err, "");
  EXPECT_THAT(run.out, AllOf(HasSubstr(fmt::format("<--account={}><--mem=2G>", awkward_name)),
                             HasSubstr(fmt::format("[batch][run][{}]", path(awkward_name))),
                             HasSubstr("[--shard][2005/2500]"), Not(HasSubstr("[3005/"))));
}

TEST_F(BatchCluster, TheArrayAndItsNameCannotBeReplaced) {
  for (const char* option : {"--sbatch=--job-name=mine", "--sbatch=-Jmine", "--sbatch=--array=0-9%2"}) {
    EXPECT_THAT(refusal({"batch", "submit", job, "--out", path("out"), "--shards", "2", "--dry-run", option}),
                HasSubstr("--sbatch: the "));
  }
}

TEST_F(BatchCluster, SaysWhenThereIsNoSbatch) {
  const Finished run =
      run_under({"env", "PATH=" + path("")}, {"batch", "submit", job, "--out", path("out"), "--shards", "2"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("cannot run sbatch"));
}

}  // namespace
}  // namespace oddsmith::test
