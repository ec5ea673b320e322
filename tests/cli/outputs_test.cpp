#include <map>

#include "tests/cli/batch_jobs.h"

namespace oddsmith::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Outputs : public BatchJob {
 protected:
  // As typed in the scratch folder.
  Finished shell(const std::string& line) const {
    return run_program({"bash", "-c", R"(cd "$1" && PATH=$(dirname "$2"):$PATH && )" + line, "bash", path(""),
                        oddsmith_path()});
  }

  void run(const std::string& line) const {
    const Finished finished = shell(line);
    EXPECT_EQ(finished.status, 0) << line << ": " << finished.err;
  }

  std::map<fs::path, std::string> everything() const {
    std::map<fs::path, std::string> files;
    for (const fs::path& entry : fs::recursive_directory_iterator(path("")))
      files[entry] = fs::is_regular_file(fs::symlink_status(entry))
                         ? folder.read(fs::relative(entry, path("")).string())
                         : "";
    return files;
  }

  void expect_refused(const std::string& arguments, const std::string& words) const {
    const auto before = everything();
    const Finished finished = shell("oddsmith " + arguments);
    EXPECT_EQ(finished.status, 2) << arguments;
    EXPECT_EQ(finished.out, "") << arguments;
    EXPECT_THAT(finished.err, HasSubstr(words)) << arguments;
    EXPECT_TRUE(everything() == before) << arguments << " changed a file";
  }
};

TEST_F(Outputs, NoneIsAnInputHoweverItIsSpelt) {
  run("mkdir sub && ln -s . here && ln -s tavern.toml soft && ln tavern.toml hard && ln -s ../soft sub/link");
  for (const std::string name : {"tavern.toml", "./sub/../tavern.toml", "here/here/tavern.toml", "soft",
                                 "hard", "sub/link", "absent/../here/soft"}) {
    expect_refused("threadtest tavern.toml --dot " + name, name + " would overwrite tavern.toml");
    expect_refused("threadtest - <tavern.toml --html " + name, name + " would overwrite standard input");
    expect_refused("batch run job.toml --out out --csv " + name, name + " would overwrite");
  }
  expect_refused("batch run job.toml --out out --html tavern.toml", "tavern.toml would overwrite");
  expect_refused("batch run job.toml --out out --csv job.toml", "job.toml would overwrite");
}

TEST_F(Outputs, NoneIsAnInputOfAnyCommand) {
  run("oddsmith table run --generations 1 --out board.csv");
  for (const char* name : {"loot.csv", "ferry.json"}) fs::copy(source_path("examples/") + name, path(name));
  expect_refused("table render --from board.csv --gif board.csv", "would overwrite board.csv");
  expect_refused("table run --from board.csv --out board.csv", "would overwrite board.csv");
  expect_refused("odds weighted loot.csv --html loot.csv", "would overwrite loot.csv");
  expect_refused("import ferry.json >>ferry.json", "standard output would overwrite ferry.json");
}

TEST_F(Outputs, NoTwoAreOneFile) {
  run("ln -s r.txt dangling && ln -s . here && touch old && ln old twin");
  for (const std::string name : {"r.txt", "dangling", "here/r.txt"})
    expect_refused("batch run job.toml --out out --csv r.txt --html " + name, name + " are one file");
  expect_refused("threadtest tavern.toml --html old --dot twin", "are one file");
  expect_refused("points plain --html old >>twin", "standard output and --html old are one file");
  run("oddsmith threadtest tavern.toml --samples 9 --html /dev/null --dot /dev/null");
}

TEST_F(Outputs, OnlyOneTakesStandardOutput) {
  for (const char* arguments :
       {"threadtest tavern.toml --html - --dot -", "odds prd 5% --json --html -", "points r2 --csv --html -",
        "sample dice d6 --lines --json", "table render --gif - --json", "table run --live --out -",
        "batch run job.toml --out out --csv - --json"})
    expect_refused(arguments, "both need standard output");
  EXPECT_THAT(shell("oddsmith table run --size 2x1 --out -").out, testing::MatchesRegex("[0-9]+,[0-9]+\n"));
}

TEST_F(Outputs, NoneIsPartOfABatchFolder) {
  run("ln -s out ahead");
  for (const std::string part :
       {"out/batch.json", "ahead/results.json", "out/shards/0-of-1.shard", "out/logs"})
    expect_refused("batch run job.toml --out out --csv " + part, part + " is part of the batch folder");
  run("oddsmith batch run job.toml --out out && ln out/shards/0-of-1.shard hard");
  for (const std::string part : {"out/batch.json", "out/shards/0-of-1.shard", "ahead/inputs/job.toml",
                                 "out/shards/new", "out/.locks", "out/results.json"}) {
    for (const char* command : {"batch merge out --csv ", "batch merge out --html ", "table run --out "})
      expect_refused(command + part, part + " is part of the batch folder");
  }
  expect_refused("batch merge out --html out/results.csv", "is part of the batch folder");
  expect_refused("batch run job.toml --out other --csv out/results.csv", "is part of the batch folder");
  expect_refused("batch run job.toml --out out/shards/inner", "is part of the batch folder");
  expect_refused("firmware build --out out/logs", "is part of the batch folder");
  for (const std::string name : {"job.toml", "tavern.toml", "hard"}) {
    expect_refused("batch merge out --csv " + name, name + " would overwrite a file of the job");
    expect_refused("batch run out --html " + name, name + " would overwrite a file of the job");
  }
  run("echo '# edited' | tee -a tavern.toml >>job.toml && cp job.toml renamed.toml");
  for (const std::string name : {"tavern.toml", "job.toml", "renamed.toml"})
    expect_refused("batch merge out --csv " + name, name + " would overwrite a file of the job");
}

TEST_F(Outputs, AFolderIsNewEmptyOrTheCommandsOwn) {
  run("mkdir -p inputs shards empty mine && touch results.csv inputs/job.toml shards/a.tmp mine/table.hex");
  for (const std::string name : {".", "absent/..", "mine", "tavern.toml"}) {
    for (const char* command :
         {"batch run job.toml", "batch submit job.toml --shards 2 --dry-run", "firmware build"})
      expect_refused(fmt::format("{} --out {}", command, name), name);
  }
  run("echo {} >mine/batch.json");
  expect_refused("batch run job.toml --out mine", "give --out a new or empty folder");

  run("oddsmith batch run job.toml --out empty && touch empty/shards/notes.tmp && rm empty/batch.json");
  run("sed s/3001/3002/ job.toml >other.toml");
  expect_refused("batch run other.toml --out empty", "not this job's");
  run("oddsmith batch run job.toml --out empty && test -e empty/shards/notes.tmp");
}

TEST_F(Outputs, OneThatCannotBeWrittenIsRefusedBeforeTheWork) {
  run("ln -s absent/page dangling && ln -s circle circle");
  for (const char* command :
       {"batch run job.toml --out out --csv ", "table render --gif ", "table run --out "}) {
    for (const std::string name : {"absent/file", "dangling", "job.toml/file"})
      expect_refused(command + name, "cannot write");
    for (const std::string name : {".", "absent/"}) expect_refused(command + name, "is a folder");
    expect_refused(command + std::string("circle"), "circle");
  }
  expect_refused("batch run job.toml --out a/b --csv a", "is a folder");
  expect_refused("batch run job.toml --out job.toml/out", "cannot write --out job.toml/out");
  expect_refused("threadtest tavern.toml --html --json", "--html: needs a name");
}

TEST_F(Outputs, ACommandReplacesItsOwnEarlierOutput) {
  run("ln -s page.html link");
  for (int time = 0; time < 2; ++time) {
    run("oddsmith batch run job.toml --out a/out --csv a/out/results.csv --html a/out/page.html");
    run("oddsmith batch merge a/out --csv a/table.csv --html link");
    run("! command -v avr-g++ || oddsmith firmware build --size 4x4");
  }
  EXPECT_EQ(folder.read("a/table.csv"), folder.read("a/out/results.csv"));
  EXPECT_THAT(folder.read("page.html"), testing::StartsWith("<!doctype html>"));
}

}  // namespace
}  // namespace oddsmith::test
