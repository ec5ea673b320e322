// The story commands on ink.
#include <gmock/gmock.h>

#include "tests/cli/run_json.h"

namespace oddsmith::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// Half of the readers go home. Of the others, `luck` in ten find gold and the rest a dead end.
constexpr std::string_view cave_source = R"(VAR luck = 3
-> mouth
== mouth
You stand at a <cave> & wait.
* [Enter] -> hall
* [Leave] -> home
== hall
{RANDOM(1, 10) <= luck: -> gold}
It is dark.
== gold
Gold!
-> END
== home
Home again.
-> END
== attic
Nobody comes here.
-> END
)";

nlohmann::json row_named(const nlohmann::json& rows, std::string_view name) {
  for (const nlohmann::json& row : rows)
    if (row.at("name") == name) return row;
  return {{"count", 0}, {"share", 0}, {"probability", 0}};
}

class InkCommand : public testing::Test {
 public:
  static std::string printed(const std::vector<std::string>& arguments) {
    const Finished run = run_oddsmith(arguments);
    EXPECT_EQ(run.status, 0) << run.err;
    return run.out;
  }

  ScratchFolder folder;
  std::string cave = folder.write("cave.ink", cave_source);
};

TEST_F(InkCommand, ThreadtestNamesTheDeadEndAndWhatIsNeverReached) {
  EXPECT_THAT(
      printed({"threadtest", cave, "--samples", "1000"}),
      AllOf(HasSubstr("of threads die in hall"), HasSubstr("ran out of content"), HasSubstr("(cave.ink:9)"),
            HasSubstr("Knots never entered: attic"), HasSubstr("never reached: 17 to 18")));
}

TEST_F(InkCommand, ThreadtestGivesKnotsAndLinesAsJson) {
  const nlohmann::json result = run_json({"threadtest", cave, "--samples", "20k"});
  for (const auto& [name, share] : {std::pair("mouth", 1.0), {"hall", 0.5}, {"gold", 0.15}, {"attic", 0.0}}) {
    const nlohmann::json knot = row_named(result["knots"], name);
    EXPECT_NEAR(knot.at("share"), share, 0.015) << name;
    EXPECT_NEAR(knot.at("count"), share * 20'000, 300) << name;
    EXPECT_LE(knot.at("ci")[0], knot.at("share"));
    EXPECT_GE(knot.at("ci")[1], knot.at("share"));
  }
  EXPECT_EQ(result["coverage"]["lines"],
            nlohmann::json::parse(R"([{"file": "cave.ink", "lines": [17, 18]}])"));
  EXPECT_EQ(row_named(result["outcomes"], "hall").at("errors").at(0).at("line"), 9);
}

TEST_F(InkCommand, ThePageShowsTheSourceEscaped) {
  printed({"threadtest", cave, "--samples", "100", "--html", folder.path("page.html")});
  EXPECT_THAT(folder.read("page.html"),
              AllOf(HasSubstr("You stand at a &lt;cave&gt; &amp; wait."), Not(HasSubstr("<cave>"))));
}

TEST_F(InkCommand, ReplayMakesTheGivenChoices) {
  EXPECT_THAT(printed({"replay", cave, "--choose", "2"}),
              AllOf(HasSubstr("You stand at a <cave> & wait."), HasSubstr("> 2. Leave"),
                    HasSubstr("Home again."), HasSubstr("Ending: home")));
  EXPECT_EQ(run_json({"replay", cave, "--choose", "1", "--set", "luck=10"})["outcome"]["name"], "gold");
  EXPECT_THAT(refusal({"replay", cave, "--choose", "3"}), HasSubstr("offers 2"));
}

TEST_F(InkCommand, ExactGivesTheOddsOnPaper) {
  const nlohmann::json outcomes = run_json({"exact", cave})["outcomes"];
  EXPECT_NEAR(row_named(outcomes, "home")["probability"], 0.5, 1e-9);
  EXPECT_NEAR(row_named(outcomes, "hall")["probability"], 0.35, 1e-9);
  EXPECT_NEAR(row_named(outcomes, "gold")["probability"], 0.15, 1e-9);
}

TEST_F(InkCommand, TuneFindsAWholeNumber) {
  const nlohmann::json tuned =
      run_json({"tune", cave, "--vary", "luck=0:10", "--target", "ending:gold=35%", "--samples", "20k"});
  EXPECT_EQ(tuned["constants"].dump(), R"({"luck":7})");
}

TEST_F(InkCommand, SetTakesEveryType) {
  const std::string story = folder.write("types.ink", R"(LIST Kit = rope, lamp
VAR whole = 0
CONST part = 0.5
VAR flag = false
VAR word = "a"
VAR to = -> near
{whole} {part} {flag} {word} {Kit}
-> to
== near
-> END
== far
-> END
)");
  EXPECT_THAT(printed({"replay", story, "--set", "whole=-3", "--set", "part=1.25", "--set", "flag=true",
                       "--set", "word=\"b c\"", "--set", "Kit=(rope, lamp)", "--set", "to=-> far"}),
              AllOf(HasSubstr("\n-3 1.25 true b c rope, lamp\n"), HasSubstr("Ending: far")));
  EXPECT_THAT(refusal({"threadtest", cave, "--set", "lock=1"}), HasSubstr("did you mean 'luck'?"));
}

TEST_F(InkCommand, SweepPlaysEachValue) {
  const nlohmann::json runs =
      run_json({"threadtest", cave, "--sweep", "luck=0,10", "--samples", "1000"})["runs"];
  EXPECT_EQ(row_named(runs.at(0)["result"]["outcomes"], "gold")["count"], 0);
  EXPECT_NEAR(row_named(runs.at(1)["result"]["outcomes"], "gold")["share"], 0.5, 0.06);
}

TEST_F(InkCommand, MeasureTakesAnInkExpression) {
  const nlohmann::json result =
      run_json({"threadtest", cave, "--measure", "luck * 2 + hall", "--samples", "20k"});
  EXPECT_NEAR(result["measures"].at(0)["mean"], 6.5, 0.015);
}

TEST_F(InkCommand, FromStartsAtAKnot) {
  const nlohmann::json result = run_json({"threadtest", cave, "--from", "hall", "--samples", "20k"});
  EXPECT_NEAR(row_named(result["outcomes"], "gold")["share"], 0.3, 0.015);
  EXPECT_THAT(refusal({"threadtest", cave, "--from", "hal"}), HasSubstr("did you mean 'hall'?"));
}

TEST_F(InkCommand, ExpectSetsTheStatus) {
  const auto status = [&](const std::string& claim) {
    return run_oddsmith({"threadtest", cave, "--samples", "10k", "--expect", claim}).status;
  };
  EXPECT_EQ(status("ending:home>45%"), 0);
  EXPECT_EQ(status("threadkiller<1%"), 1);
}

// None of System.Random's seeds from 0 to 99 gives 7 here.
TEST_F(InkCommand, ShippedChanceCanMissARareEvent) {
  const std::string story = folder.write(
      "rare.ink", "{RANDOM(1, 1000) == 7: -> rare | -> usual}\n== rare\n-> END\n== usual\n-> END\n");
  const nlohmann::json shipped = run_json({"threadtest", story, "--samples", "100k", "--chance", "shipped"});
  EXPECT_EQ(row_named(shipped["outcomes"], "usual")["count"], 100'000);
  EXPECT_THAT(printed({"threadtest", story}), AllOf(HasSubstr("on paper  as shipped"),
                                                    testing::ContainsRegex("ending:rare +0\\.10% +0\\.00%")));
}

TEST_F(InkCommand, TheGuessForAnExternalComesFirst) {
  const std::string story = folder.write(
      "shop.ink", "EXTERNAL rich()\n{rich(): -> shop | -> street}\n== shop\n-> END\n== street\n-> END\n");
  const std::string text = printed({"threadtest", story, "--samples", "100"});
  EXPECT_THAT(text.substr(0, text.find("How the threads end")),
              AllOf(HasSubstr("rich is an EXTERNAL"), HasSubstr("depend on it: ending:shop, ending:street")));
  const nlohmann::json given = run_json({"threadtest", story, "--samples", "100", "--set", "rich=1"});
  EXPECT_EQ(row_named(given["outcomes"], "shop")["count"], 100);
  EXPECT_EQ(given["guesses"], nlohmann::json::array());
}

TEST_F(InkCommand, AnyCoresGiveTheSameBytes) {
  const auto on = [&](const std::string& jobs) {
    return printed({"threadtest", cave, "--samples", "200k", "--json", "--jobs", jobs});
  };
  EXPECT_EQ(on("1"), on("2"));
}

TEST_F(InkCommand, ShardsOfAJobWithAnIncludeEqualThePlainCommand) {
  const std::string story = folder.write("main.ink", "INCLUDE cave.ink\n");
  const std::string job = folder.write("job.toml", R"(seed = 7
[[runs]]
name = "cave"
command = "threadtest"
world = "main.ink"
samples = 30001
)");
  for (const char* shard : {"2/3", "0/3", "1/3"})
    printed({"batch", "run", job, "--out", folder.path("out"), "--shard", shard});
  EXPECT_EQ(run_json({"batch", "merge", folder.path("out")})["runs"].at(0)["result"],
            run_json({"threadtest", story, "--samples", "30001", "--seed", "7"}));
}

}  // namespace
}  // namespace oddsmith::test
