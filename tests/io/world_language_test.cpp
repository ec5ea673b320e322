// Mistakes with definitions, groups, names, choices and the director.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "oddsmith/io/world_file.h"

namespace oddsmith::io {
namespace {

// `more` starts on line 7.
std::string complaint_about(const std::string& more) {
  try {
    parse_world(R"(actors = { ada = {}, bo = {} }
variables.hp = { per = "actor" }
variables.victim = { type = "actor" }
variables.mood = { values = ["calm", "war"] }
variables.sea = { values = ["rough", "calm"] }
verbs.end.ending = true
)" + more,
                "w.toml");
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "no complaint";
}

TEST(WorldLanguage, AMistakeGetsItsLineAndItsCause) {
  const auto effect = [](const char* text) { return fmt::format("verbs.go.effects = ['{}']", text); };
  const std::pair<std::string, std::string> mistakes[] = {
      {"define = { a = 'b + 1', b = 'c', c = 'b' }", "circle: b → c → b"},
      {"define.'f(x)' = 'f(x)'", "circle: f → f"},
      {"define.unused = 'hpp[ada]'", "did you mean 'hp'?"},
      {"define.hp = '1'", "'hp' is taken"},
      {"define.'abs(x)' = 'x'", "is a function already"},
      {"define.'f(x, x)' = 'x'", "two parameters"},
      {"define.'f(x' = 'x'", "write it like"},
      {effect("hp[ada] = hurd") + "\ndefine.heard = 1", "did you mean 'heard'?"},
      {effect("hp[ada] = f") + "\ndefine.'f(x, y)' = 1", "write f(x, y)"},
      {effect("hp[ada] = f(1)") + "\ndefine.'f(x)' = 'hp[x]'", "in the definition of 'f': expected an actor"},
      {effect("hp[ada] = f") + "\ndefine.f = 'hp[target]'", "only in an option with 'among'"},
      {effect("hp[ada] = summ(x: hp[x])"), "did you mean 'sum'?"},
      {effect("hp[ada] = sum(hp[ada], 1)"), "write it like sum(x: "},
      {effect("hp[ada] = sum(x: hp[x]) + x"), "unknown name 'x'"},
      {effect("for x hp[x] = 1"), "expected ':'"},
      {effect("for self: hp[self] = 1"), "a meaning of its own"},
      {effect("for x if hp[x]: for y: hp[y] = 1"), "only the last 'for'"},
      {effect("victim = 1"), "expected an actor"},
      {effect("victim += 1"), "expected an actor"},
      {effect("hp[victm] = 1"), "did you mean 'victim'?"},
      {effect("mood = wr"), "did you mean 'war'?"},
      {effect("mood = rough"), "expected one of calm, war, not one of rough, calm"},
      {effect("hp[ada] = mood == ada"), "not an actor"},
      {effect("hp[ada] = calm"), "in several lists"},
      {"verbs.go.scene.when = 'war'", "neither true nor false"},
      {"verbs.go.choices = [{ name = 'a', among = 'victim' }]", "neither true nor false"},
      {effect("hp[ada] = hp[bo] or not victim"), "neither true nor false"},
      {effect("for x if mood: hp[x] = 1"), "neither true nor false"},
      {effect("hp[ada] = count(x: hp[x])"), "write sum(x: "},
      {"verbs.go.scene.cooldown = 'roll(1, 4)'", "draw it once"},
      {"verbs.go.cooldown = 2", "it goes in scene"},
      {"variables.v = { values = ['1', 'boss'] }", "cannot be a number"},
      {"variables.v = { values = ['a', 'a'] }", "twice"},
      {"variables.v = { values = ['hp'] }", "'hp' is taken"},
      {"variables.v = { values = ['a'], range = [0, 1] }", "has no range"},
      {"variables.v = { type = 'actor', start = 'adda' }", "did you mean 'ada'?"},
      {"verbs.go.text = 'Hello {victm}'", "did you mean 'victim'?"},
      {"verbs.go.text = 'Hello {victim'", "no partner"},
      {"verbs.go.text = '{roll(1, 6)}'", "make the draw in an effect"},
      {"verbs.go.scene = { cooldwn = 1 }", "did you mean 'cooldown'?"},
      {"verbs.go.choices = [{ effects = ['mood = war'] }]", "needs a name"},
      {"verbs.go.choices = [{ name = 'a', object = 'ada' }]", "has no object"},
      {"verbs.go.roles = ['tellr']\nroles.teller.options = [{ verb = 'end' }]", "did you mean 'teller'?"},
      {"roles.unused.options = [{ verb = 'ennd' }]", "did you mean 'end'?"},
      {"director.choose = 'weighted'", "nothing to pick"}};
  for (const auto& [text, cause] : mistakes)
    EXPECT_THAT(complaint_about(text),
                testing::AllOf(testing::StartsWith("w.toml:7:"), testing::HasSubstr(cause)))
        << text;
}

TEST(WorldLanguage, RefusesWhatWouldBeHugeWrittenOut) {
  std::string doubling = "define.d0 = 'hp[ada]'\n", passing = "define.'f(a)' = 'a + a'\ndefine.g = '", groups;
  for (int i = 1; i < 60; ++i) {
    doubling += fmt::format("define.d{} = 'd{} + d{}'\n", i, i - 1, i - 1);
    passing += "f(";
    groups += "for x: ";
  }
  for (const std::string& text : {doubling, passing + "1" + std::string(59, ')') + "'",
                                  "verbs.go.effects = ['" + groups + "hp[x] = 1']"})
    EXPECT_THAT(complaint_about(text), testing::HasSubstr("over the limit of 2000000 terms"));
}

}  // namespace
}  // namespace oddsmith::io
