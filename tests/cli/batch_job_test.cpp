#include "tests/cli/batch_jobs.h"

namespace oddsmith::test {
namespace {

using BatchJobFile = BatchJob;
using testing::HasSubstr;

TEST_F(BatchJobFile, MistakesHaveALineAndACauseAndWriteNothing) {
  const std::string run = "[[runs]]\ncommand = 'threadtest'\nworld = 'tavern.toml'\n";
  const std::string ten = "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]";
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"", ":1: the job has no runs"},
      {"format = 2", ":1: in format: this Oddsmith reads format 1"},
      {"samples = 5", ":1: in samples: a job has only"},
      {"seed = -1\n" + run, ":1: in seed: '-1' is not a whole number"},
      {"[[runs]]\nname = 'a'", ":1: in runs: 'command' is missing"},
      {"[[runs]]\ncommand = 'audit'", ":1: a job cannot hold 'audit'"},
      {"[[runs]]\ncommand = 'threadtest'", ":1: run 'threadtest' needs 'world'"},
      {"[[runs]]\ncommand = 'threadtest'\nworld = 'absent.toml'", ":3: in world: cannot open"},
      {"[[runs]]\ncommand = 'rng test'\nfile = '/dev/zero'", ":3: in file: '/dev/zero' is not a plain file"},
      {"[[runs]]\ncommand = 'rng test'\nstdin = true", ":3: in stdin: --stdin is refused"},
      {"[[runs]]\ncommand = 'quicktest'\nno_pins = 'no'", ":3: in no_pins: expected true or false"},
      {run + "precision = '1%'", ":4: in precision: --precision is refused"},
      {run + "sweep = { precision = [0.1] }", ":4: in precision: --precision is refused"},
      {run + "sweep = 'tiring=0,1'", ":4: in runs.sweep: a job's sweep is a table"},
      {run + "sweep = { tiring = [] }", ":4: in runs.sweep.tiring: there are no values"},
      {run + "sweep = { tirng = [1] }",
       ":1: in run 'threadtest' {\"tirng\":1}: unknown constant 'tirng'; did you mean"},
      {run + "sweep = { tiring = ['high'] }", ":4: in tiring: 'high' is not a number"},
      {run + "sweep = { tiring = '0,0.1' }", ":4: in runs.sweep.tiring: expected a list such as"},
      {run + "sweep = { seed = '1:100' }", ":4: in runs.sweep.seed: expected a list such as"},
      {run + "sweep = { tiring = '0:1:0' }", ":4: in runs.sweep.tiring: a range rises through"},
      {run + "sweep = { tiring = '1:0:-0.5' }", ":4: in runs.sweep.tiring: a range rises through"},
      {run + "sweep = { max_events = [5], max-events = [6] }", ":4: in max-events: this key is swept twice"},
      {run + "tiring = 0.1", ":4: in tiring: unknown key 'tiring'"},
      {"[[runs]]\ncommand = 'rng test'\nname = 'sfc64'\nmax_bytes = 8", ":1: in run 'sfc64': a budget of"},
      {"[[runs]]\ncommand = 'rng test'\nfile = 'tavern.toml'\nword = 12",
       ":1: in run 'rng test': a word has"},
      {"[[runs]]\ncommand = 'threadtest'\nworld = 'unmet.toml'", ":1: in run 'threadtest': "},
      {run + "sample = 5", ":4: in sample: unknown key 'sample'; did you mean 'samples'?"},
      {run + "samples = 1.5", ":4: in samples: '1.5' is not a whole number"},
      {run + "samples = [1, 2]", ":4: in samples: expected one value"},
      {run + "max_events = 5\nmax-events = 6", ":5: in runs.max-events: this key is given twice"},
      {run + fmt::format("sweep = {{ a = {0}, b = {0}, c = {0}, d = {0}, e = {0}, f = {0} }}", ten),
       ":1: in runs: the job is over the limit of 100000 runs"},
  };
  folder.write("unmet.toml", "[verbs.a]\n[contexts.c]\nverb = 'a'\nrequire = 'false'");
  for (const auto& [text, message] : mistakes) {
    folder.write("job.toml", text);
    EXPECT_THAT(refusal(run_arguments("out")), HasSubstr("job.toml" + message));
    EXPECT_FALSE(std::filesystem::exists(path("out")));
  }
}

// About one thread in three gives up on this context, but not the first, which the check plays.
TEST_F(BatchJobFile, AMistakeThatShowsLateInPlayNamesItsRunAndKeepsTheRest) {
  folder.write("rare.toml",
               "[variables]\nx = {}\n[verbs.a]\n[contexts.c]\nverb = 'a'\nrequire = 'x > 0.999998'");
  folder.write("job.toml", std::string(small_job) +
                               "[[runs]]\nname = 'rare'\ncommand = 'threadtest'\nworld = 'rare.toml'\n"
                               "samples = 16");
  EXPECT_THAT(refusal(run_arguments("out")), HasSubstr("in run 'rare': "));
  EXPECT_GT(status_of("out")["progress"], 0.8);
}

TEST_F(BatchJobFile, AConstantGivenAsAKeyIsSentToSet) {
  folder.write("job.toml", "[[runs]]\ncommand = 'threadtest'\nworld = 'tavern.toml'\ntiring = 0.1");
  EXPECT_THAT(refusal(run_arguments("out")), HasSubstr("write set = { tiring = ... }"));
}

TEST_F(BatchJobFile, TheWidestWordsPassTheCheck) {
  folder.write("words.bin", output_of({"rng", "emit", "pcg32", "--bytes", "4K"}));
  folder.write("job.toml", "[[runs]]\ncommand = 'rng test'\nfile = 'words.bin'\nword = 64\nbits = 1");
  output_of(run_arguments("out", {"--shard", "0/1"}));
}

TEST_F(BatchJobFile, RangesAndPercentagesAreSweptAsNumbers) {
  folder.write("job.toml", R"([[runs]]
    command = "quicktest"
    option = ["a=k", "b=0"]
    samples = 1
    sweep = { k = "-0.3:0.35:0.1" }
    [[runs]]
    command = "quicktest"
    option = ["a=k", "b=0"]
    samples = 1
    sweep = { k = ["10%"], seed = "20000001:20000002:1" })");
  std::string seen;
  const auto merged = nlohmann::ordered_json::parse(local_json());
  for (const auto& run : merged["runs"]) seen += run["constants"].dump();
  EXPECT_EQ(seen, R"({"k":-0.3}{"k":-0.2}{"k":-0.1}{"k":0.0}{"k":0.1}{"k":0.2}{"k":0.3})"
                  R"({"k":0.1,"seed":20000001}{"k":0.1,"seed":20000002})");
}

TEST_F(BatchJobFile, OtherSpellingsAreTheSameJob) {
  folder.write("job.toml",
               "seed = 3\n[[runs]]\ncommand = 'table sweep'\nshift = '3,4'\nstart-cells = '5:9'\nsamples = "
               "10\ngenerations = 100");
  const std::string expected = local_json();
  folder.write("job.toml",
               "\xEF\xBB\xBF[[Runs]]\r\nGenerations = 1e2\r\nCommand = 'Table_Sweep'\r\nseed = 3\r\nshift = "
               "[3, 4]\r\n--start_cells = '5:9'\r\nsamples = '10'\r\n");
  EXPECT_EQ(local_json(), expected);
}

TEST_F(BatchJobFile, AShardMustBeOneOfTheCount) {
  EXPECT_THAT(refusal(run_arguments("out", {"--shard", "8/8"})), HasSubstr("they go from 0 to 7"));
  EXPECT_THAT(refusal(run_arguments("out", {"--shard", "0/0"})), HasSubstr("cannot be 0 shards"));
  EXPECT_THAT(refusal(run_arguments("out", {"--shard", "0/1e9"})), HasSubstr("over the limit"));
  EXPECT_THAT(run_under({"env", "-i"}, run_arguments("out", {"--shard", "auto"})).err,
              HasSubstr("found no rank"));
  EXPECT_FALSE(std::filesystem::exists(path("out")));
}

}  // namespace
}  // namespace oddsmith::test
