#include "oddsmith/io/world_file.h"

#include <gmock/gmock.h>

#include "oddsmith/os/files.h"
#include "tests/support/program.h"

namespace oddsmith::io {
namespace {

std::string world_mistake(const std::string& text) {
  try {
    parse_world(text, "w.toml");
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "";
}

TEST(WorldFile, KeepsTheOrderOfTheFile) {
  const story::World world = parse_world(
      "[verbs.zed]\n[[verbs.mid.roles]]\noptions = [{ verb = 'zed' }]\n[verbs.abe]\n"
      "[actors]\nyan = {}\nbo.tags = 'x'\n[verbs.mid]",
      "w.toml");
  EXPECT_THAT(world.names.verbs.all(), testing::ElementsAre("zed", "mid", "abe"));
  EXPECT_THAT(world.names.actors.all(), testing::ElementsAre("yan", "bo"));
}

TEST(WorldFile, AFormulasMistakeHasFileLineAndPlace) {
  EXPECT_EQ(
      world_mistake(
          "[variables]\nanger = {}\n[verbs.go]\neffects = [\n  'anger = 1',\n  'anger = angre + 1',\n]"),
      "w.toml:6: in verbs.go.effects: unknown name 'angre'; did you mean 'anger'?\n"
      "    anger = angre + 1\n"
      "            ^^^^^");
}

TEST(WorldFile, NamesTheLineAndCauseOfEachMistake) {
  const std::string role = "[[verbs.go.roles]]\n", options = "options = [{ verb = 'go' }]\n",
                    variable = "[verbs.go]\n[variables]\n";
  const std::pair<std::string, const char*> cases[] = {
      {"", "w.toml:1: the file is empty"},
      {"title = 'x'", "no verbs"},
      {"format = 2\nnovelty = 1", "w.toml:1: in format: this Oddsmith reads format 1"},
      {"[verbs.go]\nending = tr", "w.toml:2:"},
      {"[verb.go]", "did you mean 'verbs'"},
      {"[verbs.go]\n\nendign = true", "w.toml:3: in verbs.go: unknown key 'endign'; did you mean 'ending'?"},
      {"[verbs.go]\nending = 'yes'", "expected true or false"},
      {role + "options = [{ verb = 'og' }]", "did you mean 'go'"},
      {role + "options = [{ when = 'true' }]", "'verb' is missing"},
      {role + "options = [{ verb = 'go' }, { verb = 'go' }]", "two options are called 'go'"},
      {role + "options = [{ verb = 'go', name = 'nobody' }]", "another name"},
      {role + options + role + options, "w.toml:3: in verbs.go.roles: two roles"},
      {role + "choose = 'softmx'", "did you mean 'softmax'"},
      {role, "a role needs options"},
      {variable + "x = { range = [1, 0] }", "w.toml:3: in variables.x.range: the range [1, 0] is reversed"},
      {variable + "x = { range = [0, inf] }", "needs a start"},
      {variable + "x = { range = [0, nan] }", "not nan"},
      {variable + "x = { range = [0, 1e99] }", "32-bit"},
      {variable + "x = { type = 'integer', range = [0, 2.5] }", "whole numbers"},
      {variable + "x = 0.5", "x = { start = 0 }"},
      {variable + "x = { start = 'y' }\ny = {}", "only earlier variables"},
      {variable + "x = { start = 'events' }", "no history"},
      {variable + "self = {}", "meaning of its own"},
      {variable + "'a b' = {}", "cannot be a name"},
      {variable + "x = {}\n[actors.x]", "'x' is taken"},
      {variable + "mood = { per = 'actor' }\n[actors.ann]\nmodo = 1", "did you mean 'mood'"},
      {variable + "kin = { per = 'pair' }\n[actors.ann]\nkin = { anne = 1 }", "did you mean 'ann'"},
      {"[verbs.go]\n[bags]\nb = []", "at least one token"},
      {"[verbs.go]\n[contexts.c]\nhistory = ['go', 'subject', 'object']", "[verb, subject, object]"},
      {"[verbs.go]\n[contexts.c]\nsubject = 'self != object'", "there is no 'object'"}};
  for (const auto& [text, cause] : cases) EXPECT_THAT(world_mistake(text), testing::HasSubstr(cause)) << text;
}

TEST(WorldFile, LimitsTheDotsInAKeyButNotInText) {
  std::string deep, dots(100, '.');
  for (int i = 0; i < 100'000; ++i) deep += "'#'.";
  EXPECT_THAT(world_mistake("title = '''a''''\n[" + deep + "b]"),
              testing::StartsWith("w.toml:2: over the limit"));
  EXPECT_EQ(parse_world("title = \"\\\"" + dots + "\" # " + dots + "\n[verbs.go]", "w.toml").title,
            '"' + dots);
}

TEST(WorldFile, EveryCutOffTavernIsReadOrRefusedWithItsLine) {
  const std::string text = os::read_file(test::source_path("examples/tavern.toml"), max_world_bytes);
  for (std::size_t length = 0; length < text.size(); length += 7) {
    const std::string mistake = world_mistake(text.substr(0, length));
    EXPECT_TRUE(mistake.empty() ? length > text.find("[verbs.flee]") : mistake.starts_with("w.toml:"))
        << length << mistake;
  }
}

}  // namespace
}  // namespace oddsmith::io
