#include <numeric>
#include <random>

#include "tests/cli/batch_jobs.h"

namespace oddsmith::test {
namespace {

using BatchResults = BatchJob;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(BatchResults, AreEachCommandsOwnJson) {
  const std::string text = local_json();
  const auto merged = nlohmann::ordered_json::parse(text);
  EXPECT_EQ(merged.dump(2) + "\n", text);
  const auto expect_run = [&](std::size_t run, const char* constants, std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--seed", "7", "--json"});
    EXPECT_EQ(merged["runs"].at(run)["constants"].dump(), constants);
    EXPECT_EQ(merged["runs"].at(run)["result"].dump(2) + "\n", output_of(arguments));
  };
  expect_run(1, R"({"tiring":0.25})",
             {"threadtest", path("tavern.toml"), "--samples", "3001", "--max-events", "40", "--watch", "100",
              "--measure", "tension", "--measure=-anger[subject] / 3", "--set", "tiring=0.25"});
  expect_run(2, "{}",
             {"quicktest", "--option", "fight=0.7*anger", "--option", "flee=fear", "--samples", "20001"});
  expect_run(3, "{}", {"rng", "test", "pcg32", "--max-bytes", "16K"});
  expect_run(4, "{}",
             {"table", "sweep", "--shift", "3,4", "--hot", "1", "--explode", "250", "--samples", "200",
              "--generations", "100"});
}

TEST_F(BatchResults, AreTheSameFromOneFiveOrAThousandShardsInAnyOrder) {
  const std::string expected = local_json();
  std::mt19937 random(1);
  for (const int count : {1, 5, 1000}) {
    const std::string out = fmt::format("of-{}", count);
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, random);
    // A process each for twenty of them; one more takes all that are left.
    order.resize(std::min(count, 20));
    for (const int index : order) {
      output_of(run_arguments(out, {"--shard", fmt::format("{}/{}", index, count), "--simd",
                                    index % 2 == 0 ? "auto" : "scalar"}));
    }
    if (count > 20) output_of({"batch", "run", path(out)});
    EXPECT_EQ(merged_json(out), expected) << count;
  }
}

TEST_F(BatchResults, SweepEveryCombinationInOrderWithTheWorldsConstantsBeforeFlags) {
  folder.write("tavern.toml",
               folder.read("tavern.toml")
                   .replace(folder.read("tavern.toml").find("tiring = 0\n"), 0, "temperature = 1\n"));
  folder.write("job.toml", R"([[runs]]
    command = "quicktest"
    world = "tavern.toml"
    samples = 10
    no_pins = true
    watch = 0
    sweep = { temperature = [2, 3], seed = [5, 6] })");
  std::vector<std::string> seen;
  const auto merged = nlohmann::json::parse(local_json());
  for (const auto& run : merged["runs"]) {
    seen.push_back(fmt::format("{} {}", run["result"]["constants"]["temperature"].get<double>(),
                               run["result"]["seed"].get<int>()));
  }
  EXPECT_THAT(seen, testing::ElementsAre("2 5", "2 6", "3 5", "3 6"));
}

TEST_F(BatchResults, NameAFileAsTheJobDoesAndFailOnlyAtTheMerge) {
  folder.write("zeros.bin", std::string(1 << 17, '\0'));
  folder.write("job.toml", "[[runs]]\ncommand = 'rng test'\nfile = 'zeros.bin'");
  output_of(run_arguments("out", {"--shard", "0/1"}));
  const auto result = run_json({"batch", "merge", path("out")}, "", 1)["runs"][0]["result"];
  EXPECT_EQ(result["source"], "zeros.bin");
  EXPECT_EQ(result["verdict"], "fail");
}

TEST_F(BatchResults, MakeATidyTableInWhichNamesStayText) {
  folder.write("job.toml", R"toml([[runs]]
    name = '=cmd("a", $(b))'
    command = "quicktest"
    option = ["stay=value", "go=0"]
    samples = 4
    sweep = { value = [-1] })toml");
  output_of(run_arguments("out"));
  const std::string csv = folder.read("out/results.csv");
  EXPECT_THAT(csv, StartsWith("run,name,command,sweep.value,role,term,level,shift,hot,explode,kind,item,"
                              "count,samples,value,low,high\n"
                              R"csv(0,"'=cmd(""a"", $(b))",quicktest,-1,)csv"));
  EXPECT_THAT(csv, HasSubstr(",,,,,,option,go,4,4,1.0,0.51"));  // Wilson's bound is 4 / (4 + 1.96²)
  EXPECT_EQ(output_of({"batch", "merge", path("out"), "--csv", "-"}), csv);
}

TEST_F(BatchResults, HaveRowsAndASummaryForEveryCommand) {
  EXPECT_THAT(output_of(run_arguments("out")), AllOf(StartsWith("5 runs\n"), HasSubstr("tiring=0.25"),
                                                     HasSubstr("pcg32: pass"), HasSubstr("best is shift")));
  const auto runs = nlohmann::json::parse(folder.read("out/results.json"))["runs"];
  const auto& outcome = runs[1]["result"]["outcomes"][0];
  const auto& setting = runs[4]["result"]["settings"][0];
  EXPECT_THAT(
      folder.read("out/results.csv"),
      AllOf(HasSubstr(fmt::format("\n1,brawls,threadtest,0.25,,,,,,,{},{},{},3001,{},",
                                  outcome["kind"].get<std::string>(), outcome["name"].get<std::string>(),
                                  outcome["count"].dump(), outcome["share"].dump())),
            HasSubstr(",anger,max,,,,pinned,fight,"),
            HasSubstr("\n3,pcg32,\"rng test\",,,,,,,,verdict,pass,,16384,"),
            HasSubstr(fmt::format(",{},1,250,fate,lives,{},200,", setting["shift"].dump(),
                                  setting["outcomes"][0]["count"].dump()))));
}

TEST_F(BatchResults, CallAThreadkillerOneInTheSummary) {
  folder.write("job.toml",
               "[[runs]]\ncommand = 'threadtest'\nworld = 'tavern.toml'\nfrom = 'sulk'\nsamples = 9");
  EXPECT_THAT(output_of(run_arguments("out")), HasSubstr("threadkiller sulk 100.00%"));
}

TEST_F(BatchResults, CountAsMergedOnlyOnceBothFilesAreWritten) {
  output_of(run_arguments("out", {"--shard", "0/1"}));
  std::filesystem::create_directories(path("out/results.csv"));
  EXPECT_THAT(refusal(run_arguments("out")), HasSubstr("cannot write"));
  EXPECT_EQ(status_of("out")["merged"], false);
  EXPECT_THAT(output_of({"batch", "submit", path("out"), "--dry-run"}), StartsWith("# JOB1: the merge"));
  std::filesystem::remove(path("out/results.csv"));
  output_of({"batch", "merge", path("out")});
  EXPECT_THAT(output_of({"batch", "status", path("out")}),
              HasSubstr("Merged into " + path("out/results.json")));
}

// The folder was written by the first release: shard 0 is complete, and shard 1 was stopped part way.
TEST_F(BatchResults, KeepComingFromAFolderOfFormatOne) {
  std::filesystem::copy(source_path("tests/cli/batch_format_1"), path("old"),
                        std::filesystem::copy_options::recursive);
  const auto shards = status_of("old")["shards"];
  // Its stories are to be played again, but its other runs stand.
  EXPECT_EQ(shards[0]["state"], "stopped");
  EXPECT_GT(shards[0]["progress"], 0);
  EXPECT_EQ(shards[1]["state"], "stopped");
  folder.write("job.toml", folder.read("old/inputs/job.toml"));
  folder.write("tavern.toml", folder.read("old/inputs/0-tavern.toml"));
  auto old = run_json(run_arguments("old"))["runs"], fresh = run_json(run_arguments("new"))["runs"];
  // The battery may have gained tests since.
  EXPECT_EQ(old[0]["result"]["verdict"], "pass");
  EXPECT_EQ(old[0]["result"]["bytes"], 16384);
  old.erase(0);
  fresh.erase(0);
  EXPECT_EQ(old, fresh);
  EXPECT_TRUE(std::filesystem::exists(path("old/shards/0-of-2.shard.earlier")));
}

// Its worlds play otherwise today, and one of them would be refused.
TEST_F(BatchResults, OfAFolderThatAnEarlierStreamVersionFinishedAreItsOwn) {
  std::filesystem::copy(source_path("tests/cli/batch_stream_1"), path("old"),
                        std::filesystem::copy_options::recursive);
  const Finished merge = run_oddsmith({"batch", "merge", path("old"), "--json", "--html", path("old.html")});
  ASSERT_EQ(merge.status, 0) << merge.err;
  EXPECT_THAT(merge.err, HasSubstr("an earlier Oddsmith played these stories"));
  const auto runs = nlohmann::json::parse(merge.out)["runs"];
  for (std::size_t run = 0; const char* kind : {"threadkiller", "loopybooby", "ending"}) {
    const auto outcome = runs[run++]["result"]["outcomes"][0];
    EXPECT_EQ(outcome["kind"], kind);
    EXPECT_EQ(outcome["count"], 100);
  }
  EXPECT_NEAR(runs[0]["result"]["measures"][0]["mean"], 2.9999993, 1e-7);
  // It stores no percentiles, but every thread had the same value.
  EXPECT_NEAR(runs[0]["result"]["measures"][0]["percentiles"]["90"], 2.9999993, 1e-7);
  EXPECT_EQ(runs[3]["result"]["samples"], 5000);
}

}  // namespace
}  // namespace oddsmith::test
