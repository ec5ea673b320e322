// A job gives what each command gives by itself, however it is cut.
#include "tests/cli/batch_jobs.h"

namespace oddsmith::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

class BatchCommands : public BatchJob {
 protected:
  BatchCommands() {
    for (const char* name : {"vault.toml", "spider.toml", "lighthouse.ink"})
      std::filesystem::copy(source_path(fmt::format("examples/{}", name)), path(name));
    std::string edited = folder.read("tavern.toml");
    folder.write("edited.toml", edited.replace(edited.find("tiring = 0"), 10, "tiring = 0.3"));
  }

  // In the folder, so that it calls files what the job does.
  nlohmann::json plain_json(const std::string& words) const {
    const Finished run = run_program(
        {"bash", "-c", R"(cd "$1" && exec "$0" )" + words + " --json", oddsmith_path(), path("")});
    EXPECT_LE(run.status, 1) << run.err;
    return nlohmann::json::parse(run.out);
  }

  // Of the job's one run. Each shard is a process, the last one first.
  nlohmann::json job_json(const std::string& keys, int status = 0) {
    constexpr int shards = 3;
    folder.write("job.toml", "[[runs]]\nname = 'x'\n" + keys);
    std::filesystem::remove_all(path("out"));
    for (int shard = shards; shard-- > 0;)
      output_of(run_arguments("out", {"--shard", fmt::format("{}/{}", shard, shards)}));
    const Finished merged = run_oddsmith({"batch", "merge", path("out")});
    EXPECT_EQ(merged.status, status) << merged.err;
    summary_ = merged.out;
    csv_ = folder.read("out/results.csv");
    EXPECT_EQ(run_oddsmith({"batch", "merge", path("out"), "--html", path("page.html")}).status, status);
    page_ = folder.read("page.html");
    return nlohmann::json::parse(folder.read("out/results.json"))["runs"][0]["result"];
  }

  std::string summary_, csv_, page_;
};

TEST_F(BatchCommands, InkWithPlayers) {
  EXPECT_EQ(
      job_json("command = 'threadtest'\nworld = 'lighthouse.ink'\nsamples = 1001\nplayer = ['random', "
               "'worst:threadkiller']"),
      plain_json("threadtest lighthouse.ink --samples 1001 --player random --player worst:threadkiller"));
}

TEST_F(BatchCommands, ARareOutcome) {
  const nlohmann::json result =
      job_json("command = 'threadtest'\nworld = 'vault.toml'\nsamples = 2\nrare = 'vault'");
  EXPECT_EQ(result, plain_json("threadtest vault.toml --samples 2 --rare vault"));
  EXPECT_GT(result["rare"]["steps"], 0);
  EXPECT_THAT(summary_, HasSubstr("rare vault "));
  EXPECT_THAT(csv_, ContainsRegex(",rare,vault,[0-9]+,2,[0-9.e-]+,"));
  EXPECT_THAT(page_, HasSubstr("The chance of vault"));
}

TEST_F(BatchCommands, AComparison) {
  EXPECT_EQ(
      job_json("command = 'compare'\nold = 'edited.toml'\nnew = 'tavern.toml'\nsamples = 3001\nmeasure = "
               "['tension', '1 / tension']",
               1),
      plain_json("compare edited.toml tavern.toml --samples 3001 --measure tension --measure '1 / tension'"));
  EXPECT_THAT(summary_, AllOf(HasSubstr("1 failed"), HasSubstr("fails on loop")));
  EXPECT_THAT(csv_, AllOf(HasSubstr(",loopybooby,,,,,old,loopybooby,,3001,0.0,,"),
                          HasSubstr(",measure,,,,,change,tension,")));
  EXPECT_THAT(page_, HasSubstr("fails on loop"));
}

TEST_F(BatchCommands, AComparisonForSeveralPlayers) {
  EXPECT_EQ(
      job_json("command = 'compare'\nold = 'lighthouse.ink'\nnew = 'lighthouse.ink'\nsamples = 500\nplayer = "
               "['random', 'worst:threadkiller']"),
      plain_json(
          "compare lighthouse.ink lighthouse.ink --samples 500 --player random --player worst:threadkiller"));
  EXPECT_THAT(csv_, HasSubstr("0,x,compare,worst:threadkiller,"));
}

TEST_F(BatchCommands, ATuning) {
  EXPECT_EQ(job_json("command = 'tune'\nworld = 'tavern.toml'\nsamples = 2000\nvary = { tiring = '0:1' "
                     "}\ntarget = 'loopybooby<1%'"),
            plain_json("tune tavern.toml --samples 2000 --vary tiring=0:1 --target 'loopybooby<1%'"));
  EXPECT_THAT(csv_, AllOf(HasSubstr(",constant,tiring,"), HasSubstr(",held,loopybooby<1%,")));
  EXPECT_THAT(page_, HasSubstr("meet every target"));
}

TEST_F(BatchCommands, ExactOddsAndRoutes) {
  EXPECT_EQ(job_json("command = 'exact'\nworld = 'spider.toml'\nset = { bagged = 1 }\nmeasure = "
                     "'events'\nexpect = 'ending:death<1%'",
                     1),
            plain_json("exact spider.toml --set bagged=1 --measure events --expect 'ending:death<1%'"));
  EXPECT_THAT(csv_, HasSubstr(",ending,death,,,0.0296630859375,,"));
  EXPECT_EQ(
      job_json("command = 'exact'\nworld = 'lighthouse.ink'\nplayer = ['random', 'worst:threadkiller']"),
      plain_json("exact lighthouse.ink --player random --player worst:threadkiller"));
  EXPECT_EQ(job_json("command = 'reach'\nworld = 'tavern.toml'"), plain_json("reach tavern.toml"));
  EXPECT_THAT(csv_, HasSubstr(",reached,dance,"));
}

TEST_F(BatchCommands, GeneratorsWithoutTheirSpeeds) {
  for (const char* name : {"sfc64", "mt19937"})
    folder.write(fmt::format("{}.bin", name), output_of({"rng", "emit", name, "--bytes", "16K"}));
  nlohmann::json plain = plain_json(
      "rng compare pcg32 randu --word 16 --file sfc64.bin --file mt19937.bin --seeds 3 --max-bytes 16K");
  for (nlohmann::json& generator : plain["generators"]) generator["bytes_per_second"] = nullptr;
  EXPECT_EQ(job_json("command = 'rng compare'\ngenerator = ['pcg32', 'randu']\nfile = ['sfc64.bin', "
                     "'mt19937.bin']\nword = 16\nseeds = 3\nmax_bytes = '16K'"),
            plain);
  EXPECT_THAT(summary_, HasSubstr("1 of 4 did not pass: randu"));
  EXPECT_THAT(csv_, HasSubstr(",randu,,,,,verdict,fail,3,"));
}

TEST_F(BatchCommands, AMistakeInASearchShowsBeforeAnythingIsWritten) {
  for (const char* keys : {"command = 'tune'\nvary = { tirng = '0:1' }\ntarget = 'loopybooby<1%'",
                           "command = 'reach'\nto = 'dence'", "command = 'exact'\nexpect = 'ending:dence<1%'",
                           "command = 'threadtest'\nrare = 'dence'"}) {
    folder.write("job.toml", fmt::format("[[runs]]\nworld = 'tavern.toml'\n{}", keys));
    EXPECT_THAT(refusal(run_arguments("out")), HasSubstr("did you mean"));
    EXPECT_FALSE(std::filesystem::exists(path("out")));
  }
}

}  // namespace
}  // namespace oddsmith::test
