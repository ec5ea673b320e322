#include <thread>

#include "oddsmith/parallel/driver.h"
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

  Finished with_slurm(std::string_view name, const std::string& more = "") const {
    return run_program({script("isolated"), script("with_slurm"), path("slurm"), script(name),
                        oddsmith_path(), path(""), more});
  }

  std::string logs_of(const std::string& out) const {
    std::string text;
    for (const auto& log : std::filesystem::directory_iterator(path(out + "/logs")))
      text += folder.read(out + "/logs/" + log.path().filename().string());
    return text;
  }

  // With bash scripts in place of Slurm's programs.
  Finished submit_to(const std::string& sbatch, const std::string& squeue,
                     const std::vector<std::string>& more) const {
    for (const auto& [name, body] : {std::pair("sbatch", sbatch), std::pair("squeue", squeue)})
      std::filesystem::permissions(folder.write(name, "#!/bin/bash\ncd \"${0%/*}\"\n" + body),
                                   std::filesystem::perms::owner_all);
    std::vector<std::string> arguments = {"batch", "submit", job, "--out", path("out"), "--shards", "2"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return run_under({"env", fmt::format("PATH={}:/usr/bin:/bin", path(""))}, arguments);
  }
};

TEST_F(BatchCluster, SlurmGivesTheBytesOfALocalRun) {
  const std::string expected = local_json(), out = awkward_name;
  const Finished run = with_slurm("use_slurm", out);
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

TEST_F(BatchCluster, KeepsToItsCoresAndToASitesLimits) {
  const Finished run = with_slurm("meet_limits");
  if (run.status == cannot_start_here) GTEST_SKIP() << "Slurm cannot be started here: " << run.err;
  ASSERT_EQ(run.status, 0) << run.err;

  const std::string expected = local_json();
  const auto cores = [](unsigned given) {
    return fmt::format("complete ({} core", std::min(given, parallel::available_cores()));
  };
  const unsigned of_node = std::min(4U, std::thread::hardware_concurrency());
  EXPECT_THAT(folder.read("uneven.txt"),
              AllOf(HasSubstr("shard 1 of 3 is " + cores(std::max(of_node / 2, 1U))),
                    HasSubstr("shard 2 of 3 is " + cores(of_node))));
  EXPECT_THAT(logs_of("from-step"), HasSubstr(cores(2)));
  EXPECT_EQ(status_of("array")["shards"].size(), 2);
  EXPECT_EQ(merged_json("array"), expected);

  EXPECT_EQ(folder.read("throttled/results.json"), expected);
  EXPECT_THAT(folder.read("running.txt"), MatchesRegex("([01]\n)+"));
  EXPECT_THAT(folder.read("full.txt"), HasSubstr("sleeping and retrying"));
}

TEST_F(BatchCluster, AShardWhoseNodeIsLostGoesOnFromItsSaveOnAnother) {
  folder.write("job.toml",
               "[[runs]]\ncommand = 'threadtest'\nworld = 'tavern.toml'\nsamples = 15e6\nwatch = 0");
  const Finished run = with_slurm("lose_a_node");
  if (run.status == cannot_start_here) GTEST_SKIP() << "Slurm cannot be started here: " << run.err;
  ASSERT_EQ(run.status, 0) << run.err;

  EXPECT_EQ(nlohmann::json::parse(folder.read("status.json"))["shards"][1]["state"], "running");
  EXPECT_THAT(logs_of("out"), HasSubstr("shard 1 resumes at"));
  EXPECT_EQ(folder.read("out/results.json"), local_json());
}

// Slurm needs a database for several clusters, so these scripts play its part.
TEST_F(BatchCluster, FindsItsJobsOnAnotherCluster) {
  const std::string sbatch =
      R"sh(echo "$*" >>calls; sed -n 's/^#SBATCH --job-name=\(.*\)/\1 0 7/p' >>queue; echo '7;north')sh";
  const std::string squeue =
      R"sh(if [[ $* == *--clusters=north ]]; then echo 'CLUSTER: north'; cat queue; fi)sh";
  EXPECT_THAT(submit_to(sbatch, squeue, {"--sbatch=-Mnorth,south"}).out,
              HasSubstr("shards 0-1 as job 7 on north"));

  std::filesystem::remove(path("calls"));
  const Finished again = submit_to(sbatch, squeue, {});
  EXPECT_THAT(again.err, HasSubstr("1 shard already in the queue"));
  EXPECT_THAT(again.out, HasSubstr("Submitted shard 1 as"));
  EXPECT_THAT(folder.read("calls"), MatchesRegex("([^\n]* --clusters=north[^\n]*\n){2}"));
  EXPECT_THAT(submit_to(sbatch, squeue, {"--sbatch=--clusters=south"}).err,
              HasSubstr("still has jobs on the cluster north"));
}

TEST_F(BatchCluster, SaysWhyAFullQueueRefusesIt) {
  const Finished run = submit_to(
      "echo 'sbatch: error: Slurm temporarily unable to accept job, sleeping and retrying' >&2; exit 1", "",
      {});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, AllOf(HasSubstr("MaxJobCount"), HasSubstr("Submit again later")));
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
