#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <regex>

#include "tests/cli/run_json.h"

namespace oddsmith::test {
namespace {

using Arguments = std::vector<std::string>;
using testing::HasSubstr;

// As TOML and JSON spell it, and as it is.
constexpr const char* escaped_name = R"(\u001b[2J\u007f\u009b\u202e\u2066\u200f\u061c\u2028\r\nFORGED)";
constexpr const char* raw_name = "\x1b[2J\x7f\u009b\u202e\u2066\u200f\u061c\u2028\r\nFORGED";  // NOLINT

// Every name that can hold any character has an @ in it.
constexpr const char* marked_world = R"toml(title = "t@"
[constants]
k = 0.5
[variables]
mood = { per = "actor", range = [-1, 1] }
liking = { per = "pair" }
heat = { range = [0, 1], start = 0 }
[actors."ann"]
tags = ["tag"]
[actors."bob"]
[verbs."meet@"]
effects = ["mood[subject] =\n k", "heat = 1 / heat", "liking[subject, object] = 0"]
[[verbs."meet@".roles]]
name = "nobody@"
who = "mood[self] >\n 2"
options = [{ verb = "end@" }]
[[verbs."meet@".roles]]
name = "guest@"
choose = "softmax"
options = [
  { name = "stay@", verb = "loop@", inclination = "mood[self]\n * k" },
  { verb = "stall@", among = "true", inclination = "liking[self, target] + happened('meet@')" },
  { verb = "end@", inclination = "mood[ann]" },
  { verb = "unseen@", when = "mood[bob] > 2" },
]
[verbs."loop@"]
[[verbs."loop@".roles]]
options = [{ verb = "loop@" }]
[verbs."stall@"]
[[verbs."stall@".roles]]
name = "role@"
options = [{ verb = "end@", when = "mood[ann]\n > 2" }]
[verbs."unseen@"]
ending = true
scene = { when = "mood[bob] > 2" }
[verbs."end@"]
ending = true
[contexts."first@"]
verb = "meet@"
history = [["meet@", "ann", "bob"]]
)toml";

constexpr const char* marked_project = R"({"storyworld_title": "t@", "storyworld_author": "a@",
  "sweepweave_version": "v@", "spools": [{"id": "s@"}], "encounters": [
  {"id": "e@", "title": "t@", "connected_spools": ["s@", "x@"], "options": [{"id": "o@", "text_script": "o@",
    "visibility_script": {"pointer_type": "Bounded Number Pointer", "character": "c@", "keyring": ["k@"]},
    "reactions": [{"id": "r@", "consequence_id": "n@"}, {"id": "q@", "text_script": "q@"}]}]}]})";

std::string named(const std::string& text, const char* name = escaped_name) {
  return std::regex_replace(text, std::regex("@"), name);
}

class Terminal : public testing::Test {
 public:
  std::string write(const std::string& name, const std::string& text) const {
    return folder.write(named(name, raw_name), text);
  }

  // Runs it, and returns its exit status.
  static int expect_harmless(const Arguments& arguments) {
    const Finished run = run_oddsmith(arguments);
    const std::string shown = run.out + run.err;
    const std::regex harm(
        "[\x01-\x09\x0b-\x1f\x7f]|\xc2[\x80-\x9f]|\xe2\x80[\x8e\x8f\xa8-\xae]|\xe2\x81\xa6|\xd8\x9c|"
        "\nFORGED");
    std::smatch found;
    EXPECT_FALSE(std::regex_search(shown, found, harm))
        << arguments[0] << " printed "
        << testing::PrintToString(shown.substr(shown.rfind('\n', found.position() - 1) + 1, 200));
    EXPECT_THAT(shown, HasSubstr("FORGED")) << arguments[0];
    return run.status;
  }

  static void expect_harmless_report(const Arguments& arguments) {
    EXPECT_LE(expect_harmless(arguments), 1) << testing::PrintToString(arguments);
    Arguments with_json = arguments;
    with_json.emplace_back("--json");
    expect_harmless(with_json);
  }

  ScratchFolder folder;
};

TEST_F(Terminal, StoriesCannotSteerIt) {
  const std::string world = write("w@.toml", named(marked_world)),
                    project = write("p@.json", named(marked_project));
  for (const std::string& story : {world, project}) {
    expect_harmless_report({"threadtest", story, "--samples", "999", "--max-events", "9"});
    expect_harmless_report({"quicktest", story, "--samples", "999"});
    for (const char* thread : {"0", "1", "2", "3", "4", "5"})
      expect_harmless_report({"replay", story, "--thread", thread, "--max-events", "9"});
    for (const char* flag : {"--html", "--dot"})
      EXPECT_EQ(expect_harmless({"threadtest", story, "--samples", "99", flag, "-"}), 0);
  }
  for (const char* command : {"threadtest", "quicktest"})
    expect_harmless_report({command, world, "--samples", "99", "--sweep", "k=0,1"});
  expect_harmless_report({"tune", world, "--samples", "99", "--vary", "k=0:1", "--target", "loopybooby<90%"});
  expect_harmless_report({"exact", project});
  expect_harmless({"exact", world});
  EXPECT_EQ(expect_harmless({"import", project}), 0);
}

TEST_F(Terminal, TablesLogsAndJobsCannotSteerIt) {
  const std::string loot = write("l@.csv", named("item,\"weight@\"\n\"sword@\",3\nshield,1\n", raw_name));
  for (const char* command : {"odds", "sample"})
    expect_harmless_report({command, "weighted", "--table", loot});
  EXPECT_EQ(expect_harmless({"sample", "bag", "--table", loot, "--lines"}), 0);

  std::string rolls = "player,roll\n";
  for (int i = 0; i < 120; ++i) rolls += fmt::format("\"p{}@\",{}\n", i % 2, i % 2 == 0 ? 6 : 1 + i / 2 % 6);
  expect_harmless_report(
      {"audit", write("r@.csv", named(rolls, raw_name)), "--by", "player", "--samples", "9"});

  write("w@.toml", named(marked_world));
  const std::string job = write("j@.toml", named("[[runs]]\nname = \"n@\"\ncommand = 'threadtest'\n"
                                                 "world = \"w@.toml\"\nsamples = 99\n"));
  const std::string out = folder.path(named("out@", raw_name));
  EXPECT_EQ(expect_harmless({"batch", "submit", job, "--out", out, "--shards", "2", "--dry-run"}), 0);
  expect_harmless_report({"batch", "run", job, "--out", out});
  expect_harmless({"batch", "merge", out, "--csv", "-"});
  expect_harmless({"batch", "status", out});
  write("out@/shards/0-of-1.shard", "");
  EXPECT_EQ(expect_harmless({"batch", "merge", out}), 2);
}

TEST_F(Terminal, ErrorsCannotSteerIt) {
  const std::string absent = folder.path(named("absent@", raw_name));
  for (const Arguments& arguments : std::vector<Arguments>{
           {"threadtest", absent},
           {"threadtest", write("key@.toml", named("\"key@\" = 1"))},
           {"threadtest", write("formula.toml", named("[verbs.\"v@\"]\neffects = [\"'x@' = \"]"))},
           {"audit", write("cell.csv", named("roll\n1\n2\n6\n\"4@\"\n3\n", raw_name)), "--dice", "d6"},
           {"table", "run", "--from", write("board.csv", named("1,2\n3,\"@\"\n", raw_name))},
           {"batch", "run", write("job.toml", named("[[runs]]\n\"k@\" = 1\ncommand = 'rng test'")), "--out",
            absent},
           {"threadtest", write("context.toml", named("[verbs.v]\n[contexts.\"c@\"]\nrequire = 'false'"))},
           {"rng", "list", raw_name},
           {"rng", "test", "--seed", raw_name}})
    EXPECT_EQ(expect_harmless(arguments), 2) << arguments[1];
}

TEST_F(Terminal, JsonAndImportedWorldsKeepEveryCharacter) {
  const std::string project = named(marked_project), title = named("t@", raw_name);
  EXPECT_EQ(run_json({"exact", "-"}, project)["title"], title);
  EXPECT_EQ(run_json({"exact", "-"}, run_oddsmith({"import", "-"}, project).out)["title"], title);
}

TEST_F(Terminal, KeepsTheLinesOfAnErrorThatAreItsOwn) {
  EXPECT_THAT(refusal({"quicktest", "--option", "a=1 + * 2"}), HasSubstr("\n    1 + * 2\n        ^\n"));
}

}  // namespace
}  // namespace oddsmith::test
