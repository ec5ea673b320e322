#include <gmock/gmock.h>

#include <fstream>

#include "oddsmith/batch/commands.h"
#include "oddsmith/batch/job_builder.h"
#include "oddsmith/os/files.h"
#include "oddsmith/run/work_commands.h"
#include "tests/support/memory_host.h"
#include "tests/support/program.h"

namespace oddsmith::batch {
namespace {

using testing::ElementsAre;

std::vector<std::string> typed(const batch::Run& run) {
  std::vector<std::string> words;
  words.reserve(run.arguments.size());
  for (const Argument& argument : run.arguments) words.push_back(argument.flag + " " + argument.value);
  return words;
}

Job example_job(const std::string& text) { return job_of(text, test::source_path("examples/made-up.toml")); }

TEST(JobBuilder, SpellsOutASweepWithTheLastKeyFastest) {
  const Job job = example_job(
      R"(runs = [{ command = "threadtest", samples = 10, world = "tavern.toml", sweep = { tiring = "0:0.2:0.1", seed = [4, 5] } }])");
  ASSERT_EQ(job.runs.size(), 6);
  EXPECT_THAT(typed(job.runs[3]),
              ElementsAre("WORLD tavern.toml", "--set tiring=0.1", "--samples 10", "--seed 5"));
  EXPECT_EQ(job.runs[3].constants.dump(), R"({"tiring":0.1,"seed":5})");
  EXPECT_EQ(job.inputs.size(), 1);
}

TEST(JobBuilder, EveryRowOfEveryTableIsAKeyOrSaysWhyNot) {
  for (const char* command : {"quicktest", "threadtest", "rng test", "table sweep", "compare", "tune",
                              "exact", "reach", "rng compare"}) {
    const auto request = work_request(command);
    for (const run::Option& option : request->options()) {
      if (option.name == "--sweep" || option.name == "--command") continue;  // A job has its own.
      const std::string key = option.name == "NAME" ? "generator" : option.name;
      const std::string value = option.value_name.empty() ? "true" : "1";
      const std::string text = fmt::format("[[runs]]\ncommand = '{}'\n'{}' = {}\n", command, key, value);
      const std::string complaint = test::error_of([&] { example_job(text); }).message();
      EXPECT_THAT(complaint, testing::Not(testing::HasSubstr("unknown key")));
      EXPECT_THAT(complaint, testing::HasSubstr(option.job_refusal));
    }
  }
}

TEST(JobBuilder, ASweptFlagOfTheProgramIsNoConstant) {
  EXPECT_THAT(
      test::error_of([] {
        example_job("[[runs]]\ncommand = 'threadtest'\nworld = 'tavern.toml'\nsweep = { jobs = [1] }");
      }).what(),
      testing::HasSubstr(":4: in jobs: --jobs is refused in a job"));
}

TEST(JobBuilder, GivesTheHashThatFormat1Stored) {
  const test::ScratchFolder folder;
  const std::string stored = test::source_path("tests/cli/batch_format_1/");
  std::ifstream text(stored + "batch.json");
  const Job old = parse_stored_job(text);
  folder.write(old.inputs.at(0).name, os::read_file(stored + "inputs/0-tavern.toml", 1 << 20));
  EXPECT_EQ(job_of(os::read_file(stored + "inputs/job.toml", 1 << 20), folder.path("job.toml")).hash(),
            old.hash());
}

TEST(JobBuilder, AMistakeInAWorldHasItsOwnLineAndThatOfItsRun) {
  const test::ScratchFolder folder;
  const std::string world = folder.write("w.toml", "[verbs.a]\nending = 3\n");
  const Job job = job_of("\n[[runs]]\ncommand = 'threadtest'\nworld = 'w.toml'\n", folder.path("job.toml"));
  const Error error = test::error_of([&] { job.work(0, {os::open_file}); });
  EXPECT_EQ(error.location(), (Location{world, 2}));
  EXPECT_EQ(error.trail().at(0).location, (Location{folder.path("job.toml"), 2}));
}

}  // namespace
}  // namespace oddsmith::batch
