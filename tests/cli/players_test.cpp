#include <fstream>

#include "tests/cli/batch_jobs.h"
#include "tests/cli/story_json.h"

namespace oddsmith::test::playing {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

// Sneaking wins as often as `luck`, charging 3 times in 10, and leaving never. As written, the thief charges.
constexpr std::string_view heist = R"toml(title = "The heist"
[constants]
luck = 0.8
[variables]
gold = { type = "integer", range = [0, 10], start = 0 }
[contexts.start]
verb = "gate"
[[verbs.gate.roles]]
name = "thief"
player = true
options = [
  { name = "sneak", verb = "alley", inclination = 0 },
  { name = "charge", verb = "yard", inclination = 1 },
  { name = "leave", verb = "home", inclination = 0 },
]
[verbs]
alley.roles.options = [{ verb = "win", when = "chance(luck)", inclination = 1 }, { verb = "caught", inclination = 0 }]
yard.roles.options = [{ verb = "win", when = "chance(0.3)", inclination = 1 }, { verb = "caught", inclination = 0 }]
win = { ending = true, effects = ["gold = 10"] }
home = { ending = true, effects = ["gold = 5"] }
caught.ending = true
crowned.ending = true
)toml";

constexpr std::string_view doors = R"ink(-> hall
== hall
* [Left]
  {RANDOM(1, 4) > 1: -> win}
  -> lose
* [Right] -> cellar
== cellar
Dark. -> lose
== win
-> END
== lose
-> END
)ink";

Words operator+(Words first, const Words& more) {
  first.insert(first.end(), more.begin(), more.end());
  return first;
}

double share_named(const json& result, const std::string& name) {
  for (const json& outcome : result.at("outcomes")) {
    if (outcome["name"] == name) return outcome[outcome.contains("share") ? "share" : "probability"];
  }
  return 0;
}

std::string read_whole(const std::string& path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

class Players : public testing::Test {
 public:
  std::string edited(const std::string& name, std::string_view from, std::string_view to) const {
    std::string text(heist);
    return folder.write(name, text.replace(text.find(from), from.size(), to));
  }
  static std::string output_of(const Words& arguments) { return BatchJob::output_of(arguments); }

  ScratchFolder folder;
  std::string world = folder.write("heist.toml", heist);
  Words threadtest = {"threadtest", world, "--samples=20k"};
  Words exact = {"exact", world};
};

TEST_F(Players, EachHasTheOddsThatTheyHaveOnPaper) {
  const std::map<std::string, double> wins = {{"written", 0.3},
                                              {"random", 1.1 / 3},
                                              {"best:win", 0.8},
                                              {"worst:win", 0},
                                              {"best:win@50%", 0.4 + 1.1 / 6},
                                              {"best:mean:gold", 0.8}};
  for (const auto& [player, chance] : wins) {
    const json solved = run_json(exact + Words{"--player", player});
    EXPECT_NEAR(share_named(solved, "win"), chance, 1e-6) << player;
    EXPECT_EQ(solved["player"]["name"], player);
    EXPECT_NEAR(share_named(run_json(threadtest + Words{"--player", player}), "win"), chance, 0.015)
        << player;
  }
}

TEST_F(Players, WrittenAddsOnlyItsName) {
  for (const Words& command : {threadtest, exact}) {
    json named = run_json(command + Words{"--player=written"});
    EXPECT_EQ(named["player"], json({{"name", "written"}, {"method", "written"}}));
    named.erase("player");
    EXPECT_EQ(named, run_json(command));
  }
}

TEST_F(Players, TheReportNamesWhatIsAtStake) {
  for (const Words& command : {threadtest, exact}) {
    const json player = run_json(command + Words{"--player=best:win"})["player"];
    EXPECT_EQ(player["method"], "solved");
    EXPECT_NEAR(player["value"], 0.8, 0.015);
    EXPECT_FALSE(player.contains("at_least"));
    const json& choice = player.at("choices").at(0);
    EXPECT_EQ(choice["name"], "gate/thief");
    EXPECT_NEAR(choice["stake"], 0.8 - 1.1 / 3, 1e-6);
    EXPECT_EQ(choice["options"][0]["use"], "always");
    EXPECT_EQ(choice["options"][1]["use"], "never");
    EXPECT_EQ(choice["options"][1]["line"], 13);
    EXPECT_NEAR(choice["options"][1]["cost"], 0.5, 1e-6);
    const std::string page = folder.path("page.html");
    EXPECT_THAT(output_of(command + Words{"--player=best:win", "--html", page}),
                AllOf(HasSubstr("solved exactly"), HasSubstr("43.3 points"), HasSubstr("dominant strategy"),
                      testing::ContainsRegex("gate/thief/charge +50 points +[^ ]*heist.toml:13")));
    EXPECT_THAT(read_whole(page), AllOf(HasSubstr("solved exactly"), HasSubstr("best play never takes")));
  }
}

TEST_F(Players, AnOptionWhoseTargetMattersIsNoDominantStrategy) {
  EXPECT_THAT(output_of({"exact", example_world("ambush"), "--given=potions=0", "--player=best:victory"}),
              AllOf(HasSubstr("depends on the state"), testing::Not(HasSubstr("dominant strategy"))));
}

TEST_F(Players, WhatAPlayerAvoidsIsNotCalledImpossible) {
  std::map<std::string, bool> is_avoided;
  const json solved = run_json(exact + Words{"--player=best:win"});
  for (const json& ending : solved["unseen_endings"]) is_avoided[ending["name"]] = ending["avoided"];
  EXPECT_EQ(is_avoided, (std::map<std::string, bool>{{"home", true}, {"crowned", false}}));
  EXPECT_THAT(output_of(exact + Words{"--player=best:win"}),
              AllOf(testing::ContainsRegex("home +0% +never with this player"),
                    testing::ContainsRegex("crowned +0% +never\n")));
  EXPECT_THAT(output_of(threadtest + Words{"--player=best:win"}), HasSubstr("Coverage by this player"));
  EXPECT_THAT(output_of(threadtest + Words{"--player=random"}), Not(HasSubstr("this player")));
}

TEST_F(Players, InkHasThemToo) {
  const std::string story = folder.write("doors.ink", doors);
  EXPECT_NEAR(share_named(run_json({"exact", story, "--player=best:win"}), "win"), 0.75, 1e-9);
  const json played = run_json({"threadtest", story, "--samples=20k", "--player=best:win"});
  EXPECT_NEAR(share_named(played, "win"), 0.75, 0.015);
  EXPECT_EQ(played["shipped"], nullptr);
  EXPECT_EQ(played["player"]["choices"][0]["options"][1]["label"], "Right");
  EXPECT_EQ(played["player"]["choices"][0]["options"][1]["use"], "never");
  EXPECT_THAT(output_of({"threadtest", story, "--samples=20k", "--player=best:win"}),
              HasSubstr("only where this player went"));
}

TEST_F(Players, SideBySideEachHasTheResultThatTheyHaveAlone) {
  for (const Words& command : {threadtest, exact}) {
    const json both = run_json(command + Words{"--player=random", "--player=best:mean:gold"});
    ASSERT_EQ(both["players"].size(), 2);
    EXPECT_EQ(both["players"][0], run_json(command + Words{"--player=random", "--measure=gold"}));
    EXPECT_EQ(both["players"][1], run_json(command + Words{"--player=best:mean:gold"}));
    const std::string page = folder.path("page.html");
    EXPECT_THAT(output_of(command + Words{"--player=written", "--player=worst:win", "--html", page}),
                AllOf(testing::ContainsRegex(" written +worst:win\n"),
                      testing::ContainsRegex("home +never[^\n]* 100")));
    EXPECT_THAT(read_whole(page), HasSubstr("Side by side"));
  }
}

TEST_F(Players, AClaimMustHoldForEach) {
  for (const Words& command : {threadtest, exact}) {
    const Words both = command + Words{"--player=best:win", "--player=random"};
    run_json(both + Words{"--expect=win>30%"});
    const json failed = run_json(both + Words{"--expect=win>50%"}, "", 1);
    EXPECT_EQ(failed["players"][0]["expectations"][0]["holds"], true);
    EXPECT_EQ(failed["players"][1]["expectations"][0]["holds"], false);
  }
}

TEST_F(Players, AllPlayOnUntilEachIsPrecise) {
  const json both =
      run_json({"threadtest", world, "--player=worst:win", "--player=random", "--precision=1%"});
  EXPECT_EQ(both["partial"], false);
  EXPECT_EQ(both["players"][0]["samples"], both["players"][1]["samples"]);
  for (const json& outcome : both["players"][1]["outcomes"])
    EXPECT_LE(outcome["ci"][1].get<double>() - outcome["ci"][0].get<double>(), 0.01);
}

TEST_F(Players, ASweepFindsThemAgainAtEachValue) {
  for (const Words& command : {threadtest, exact}) {
    const Words both = command + Words{"--player=random", "--player=best:win"};
    const json runs = run_json(both + Words{"--sweep=luck=0.125,0.5"})["runs"];
    EXPECT_EQ(runs[0]["result"], run_json(both + Words{"--set=luck=0.125"}));
    EXPECT_NEAR(share_named(runs[0]["result"]["players"][1], "win"), 0.3, 0.015);
    EXPECT_NEAR(share_named(runs[1]["result"]["players"][1], "win"), 0.5, 0.015);
    EXPECT_THAT(output_of(both + Words{"--sweep=luck=0.125,0.5", "--html", folder.path("page.html")}),
                AllOf(testing::ContainsRegex("0.125 +best:win "), HasSubstr("was solved exactly in 2 runs"),
                      HasSubstr("never takes gate/thief/leave")));
  }
}

void expect_examples_replay(const std::string& world, const Words& flags) {
  const json played = run_json(Words{"threadtest", world, "--samples=2000"} + flags);
  EXPECT_GE(played["outcomes"].size(), 2);
  for (const json& outcome : played["outcomes"]) {
    const json thread = run_json(Words{"replay", world, "--thread", outcome["example"].dump()} + flags);
    EXPECT_EQ(thread["outcome"]["name"], outcome["name"]);
    EXPECT_EQ(thread["player"]["method"], played["player"]["method"]);
  }
}

TEST_F(Players, AReplayIsThatThreadOfTheThreadtest) {
  expect_examples_replay(world, {"--player=random", "--seed=5"});
  expect_examples_replay(world, {"--player=best:win@60%", "--seed=5"});
  EXPECT_THAT(output_of(threadtest + Words{"--player=best:mean:gold > 5"}),
              HasSubstr("replay with --player 'best:mean:gold > 5'\n"));
}

TEST_F(Players, OthersTakeThemOneAfterAnotherEvenFromAPipe) {
  const json replays = run_json({"replay", "-", "--player=worst:win", "--player=best:win"}, heist)["players"];
  EXPECT_EQ(replays[0]["events"][1]["verb"], "home");
  EXPECT_EQ(replays[1]["events"][1]["verb"], "alley");
}

TEST_F(Players, TuneFindsTheBestPlayerAtEachValue) {
  // From where the best player charges, and `luck` seems to do nothing.
  const json tuned = run_json({"tune", world, "--set=luck=0.1", "--vary=luck=0:1", "--target=win=40%",
                               "--samples=50k", "--player=best:win", "--player=random"})["players"];
  EXPECT_NEAR(tuned[0]["constants"]["luck"], 0.4, 0.02);
  EXPECT_EQ(tuned[0]["player"]["value"], tuned[0]["targets"][0]["observed"]);
  EXPECT_NEAR(tuned[1]["constants"]["luck"], 0.9, 0.04);
}

TEST_F(Players, CompareGivesEachStoryItsOwn) {
  const Words compare = {"compare", world, edited("unlucky.toml", "0.8", "0.1"), "--samples=20k"};
  const json best = run_json(compare + Words{"--player=best:win"});
  EXPECT_NEAR(best["old"]["player"]["value"], 0.8, 0.015);
  EXPECT_NEAR(best["new"]["player"]["value"], 0.3, 0.015);
  EXPECT_EQ(best["new"]["solved"], true);
  // Going home now pays best, and that loses the story no ending.
  const json greedy = run_json(compare + Words{"--player=best:mean:gold"});
  EXPECT_EQ(greedy["measures"][0]["new"], 5);
  EXPECT_EQ(greedy["verdict"], "passes");
  EXPECT_THAT(
      output_of(compare + Words{"--player=best:mean:gold", "--player=random"}),
      AllOf(HasSubstr("Endings no longer reached by this player"), HasSubstr("--thread N --player random")));
}

TEST_F(Players, CompareStillFailsForAnEndingThatNoPlayReaches) {
  const std::string shut = edited("shut.toml", R"(verb = "home",)", R"(verb = "home", when = "gold > 0",)");
  for (const char* player : {"best:home", "worst:win"}) {
    const json compared = run_json({"compare", world, shut, "--samples=20k", "--player", player}, "", 1);
    EXPECT_EQ(compared["failures"][0]["name"], "home") << player;
  }
}

TEST_F(Players, AJobHasThemAsAListOrAsASweep) {
  const std::string job = folder.write("job.toml", R"toml([[runs]]
name = "both"
command = "threadtest"
world = "heist.toml"
samples = 20000
player = ["random", "best:win"]

[[runs]]
name = "each"
command = "threadtest"
world = "heist.toml"
samples = 20000
sweep = { player = ["worst:win", "best:win"] }
)toml");
  const std::string out = folder.path("out");
  for (const char* shard : {"2/3", "0/3", "1/3"})
    output_of({"batch", "run", job, "--out", out, "--shard", shard});
  const json runs = run_json({"batch", "merge", out, "--html", folder.path("page.html")})["runs"];
  json plain = run_json(threadtest + Words{"--player=random", "--player=best:win"}).flatten();
  // A job calls the world by the name that it has there.
  for (json& value : plain) value = value == world ? json("heist.toml") : value;
  EXPECT_EQ(runs[0]["result"].flatten(), plain);
  EXPECT_EQ(runs[2]["result"], runs[0]["result"]["players"][1]);
  EXPECT_THAT(output_of({"batch", "merge", out, "--csv=-"}),
              AllOf(testing::StartsWith("run,name,command,player,"),
                    HasSubstr("\n0,both,threadtest,best:win,"), HasSubstr("\n1,each,threadtest,worst:win,")));
}

using LearnedPlayers = Players;

TEST_F(LearnedPlayers, GiveALimitOnTheTrueBest) {
  const Words learning = threadtest + Words{"--learn=0.01"};
  const json each = run_json(learning + Words{"--player=best:win", "--player=worst:caught",
                                              "--player=best:win@50%", "--player=random"})["players"];
  const json& best = each[0]["player"];
  EXPECT_EQ(best["method"], "learned");
  EXPECT_GT(best["practice"], 0);
  EXPECT_NEAR(best["value"], 0.8, 0.015);
  EXPECT_LT(best["at_least"], best["value"]);
  EXPECT_GT(each[1]["player"]["at_most"], each[1]["player"]["value"]);
  EXPECT_FALSE(each[2]["player"].contains("at_least"));
  EXPECT_FALSE(each[3]["player"].contains("learn"));
  EXPECT_THAT(
      output_of(learning + Words{"--player=best:win", "--expect=mean:count(yard)<2"}),
      AllOf(HasSubstr("the true best is at least 7"), HasSubstr("Options that this player never takes"),
            HasSubstr("replay with --player best:win --learn 0.01 --measure 'count(yard)'\n")));
}

TEST_F(LearnedPlayers, AreTheSameInAReplayAndInEveryShard) {
  const std::string ambush = folder.write("ambush.toml", read_whole(example_world("ambush")));
  const Words flags = {"--player=best:victory", "--learn=0.01", "--seed=5"};
  expect_examples_replay(ambush, flags);
  const std::string job = folder.write("job.toml", R"toml([[runs]]
name = "fight"
command = "threadtest"
world = "ambush.toml"
samples = 2000
seed = 5
player = "best:victory"
learn = 0.01
)toml");
  const std::string out = folder.path("out");
  output_of({"batch", "run", job, "--out", out, "--shard=1/3"});
  EXPECT_EQ(run_json({"batch", "run", out})["runs"][0]["result"]["outcomes"],
            run_json(Words{"threadtest", ambush, "--samples=2000"} + flags)["outcomes"]);
}

TEST_F(LearnedPlayers, TuneJudgesOneWhoLearnedAtTheTunedValues) {
  const Words flags = {world, "--player=best:win", "--learn=0.01", "--samples=20k"};
  const json tuned = run_json(Words{"tune", "--vary=luck=0:1", "--target=win=55%+-2%"} + flags);
  EXPECT_NEAR(tuned["constants"]["luck"], 0.55, 0.02);
  const json again =
      run_json(Words{"threadtest", "--seed=2", "--set=luck=" + tuned["constants"]["luck"].dump()} + flags);
  EXPECT_EQ(tuned["player"], again["player"]);
  // Whoever is held sneaks, and so wins less at a lower `luck`. But a player who learns there charges.
  const json missed = run_json(Words{"tune", "--vary=luck=0:1", "--target=win<10%"} + flags, "", 1);
  EXPECT_NEAR(missed["targets"][0]["observed"], 0.3, 0.015);
}

TEST_F(LearnedPlayers, AreNotComparedByTheOddsOfTheBest) {
  const json compared =
      run_json({"compare", world, world, "--samples=2000", "--player=best:win", "--learn=0.01"});
  EXPECT_EQ(compared["new"]["solved"], false);
  EXPECT_EQ(compared["changed"]["count"], 0);
}

TEST_F(Players, MistakesAndIdleFlagsAreNamed) {
  const std::string nobody = edited("nobody.toml", "player = true", "");
  const Words tune = {"tune", world, "--vary=luck=0:1", "--player=random",
                      "--target=option:gate/thief/sneak=30%"};
  const std::vector<std::pair<Words, std::string>> cases = {
      {threadtest + Words{"--player=clever"}, "write written, random"},
      {threadtest + Words{"--player=best:wim"}, "'win'"},
      {threadtest + Words{"--player=random", "--learn=1"}, "--learn has no effect"},
      {threadtest + Words{"--player=best:win", "--learn=0"}, "is not from"},
      {threadtest + Words{"--player=random", "--player=written", "--dot=-"}, "give one --player"},
      {threadtest + Words{"--player=random", "--player=written", "--watch=9"}, "--watch has no effect"},
      {exact + Words{"--player=best:win", "--learn=1"}, "--learn"},
      {{"quicktest", world, "--player=random"}, "--player"},
      {{"replay", nobody, "--player=random"}, "player = true"},
      {{"compare", world, nobody, "--player=best:win"}, "nobody.toml"},
      {tune, "--player has no effect"},
      {tune + Words{"--target=win=50%"}, "overrules"}};
  for (const auto& [arguments, cause] : cases) EXPECT_THAT(refusal(arguments), HasSubstr(cause));
}

}  // namespace
}  // namespace oddsmith::test::playing
