#include "oddsmith/report/story/compare.h"

#include <gmock/gmock.h>

#include "tests/support/memory_host.h"

namespace oddsmith::run::comparing {
namespace {

using report::Json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Flags = std::vector<std::pair<std::string, std::string>>;

CompareResult compared(const std::string& before, const std::string& after, Flags flags = {},
                       const std::string& suffix = "") {
  flags.insert(flags.begin(), {{"OLD", "old" + suffix}, {"NEW", "new" + suffix}, {"--samples", "10k"}});
  return perform(test::request_with<CompareRequest>(flags),
                 test::memory_host({{"old" + suffix, before}, {"new" + suffix, after}}));
}

// "ending tails proof"
std::vector<std::string> named(const Json& list) {
  std::vector<std::string> names;
  for (const Json& each : list) {
    names.push_back(each.value("kind", "") + " " + each.value("name", "") +
                    (each.contains("basis") ? " " + each.value("basis", "") : ""));
  }
  return names;
}

std::vector<std::string> failures(const CompareResult& result) {
  const std::vector<std::string> names = named(report::compare_json(result)["failures"]);
  EXPECT_EQ(result.status, names.empty() ? Status::done : Status::failed);
  return names;
}

// A toss goes to the first verb whose condition holds, or else to tails. `u` is beyond the exact odds.
std::string toss(const Flags& ways, const std::string& more = "") {
  std::string options;
  for (int rank = 9; const auto& [verb, when] : ways)
    options += fmt::format("{{ verb = '{}', when = '{}', inclination = {} }}, ", verb, when, rank--);
  return fmt::format(R"toml(
[variables]
u = {{ range = [0, 1] }}
v = {{ range = [0, 1] }}
gold = {{ range = [0, 100], start = 0 }}
[contexts.start]
verb = "toss"
[verbs]
toss.roles.options = [{}{{ verb = "tails", inclination = 0 }}]
heads = {{ ending = true, effects = ["gold = 10"] }}
tails.ending = true
pit = {{}}
spin.roles.options = [{{ verb = "spin" }}]
whirl.roles.options = [{{ verb = "whirl" }}]
{})toml",
                     options, more);
}

const std::string detour = R"ink(VAR gold = 0
-> road
== road
~ gold += RANDOM(1, 6)
+ [Go on] -> road
+ {gold > 3} [Rest] -> inn
* [Dig] -> pit
== inn
-> END
== pit
{gold > 4: -> END}
)ink";

std::string edited(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

// The plain players, a thread at a time.
void expect_pairs_as_replayed(const CompareResult& result) {
  std::map<std::string, threads::Both<threads::Sighting>> only;
  threads::Sighting richer;
  double gain = 0;
  for (std::uint64_t thread = 0; thread < result.samples; ++thread) {
    threads::Both<std::string> ends;
    threads::Both<double> gold = {};
    for (const threads::Side side : threads::both_sides) {
      const threads::Transcript played = result.sides[side].story->replay(result.seed, thread);
      ends[side] =
          std::string(kind_name(played.outcome.kind)) + outcome_name(result.outline(side), played.outcome);
      gold[side] = played.measures.at(0).value;
    }
    for (const threads::Side side : threads::both_sides) {
      if (ends[0] != ends[1]) only[ends[side]][side].add(thread);
    }
    if (gold[0] != gold[1]) richer.add(thread);
    gain += gold[1] - gold[0];
  }
  EXPECT_GE(only.size(), 3U);
  for (const threads::PairedOutcome& outcome : result.pairing.outcomes) {
    for (const threads::Side side : threads::both_sides)
      EXPECT_EQ(outcome.only[side].sighting, only[std::string(kind_name(outcome.kind)) + outcome.name][side]);
  }
  EXPECT_EQ(result.measures.at(0).changed, richer);
  EXPECT_NEAR(result.measures[0].change.value().value, gain / static_cast<double>(result.samples), 1e-12);
}

TEST(Compare, PairsEachThreadAsReplayShowsIt) {
  const Flags flags = {{"--measure", "gold"}, {"--max-events", "4"}, {"--seed", "5"}};
  expect_pairs_as_replayed(compared(toss({{"heads", "u < 0.5"}, {"spin", "v < 0.1"}}),
                                    toss({{"pit", "v < 0.05"}, {"heads", "u < 0.6"}}), flags));
  expect_pairs_as_replayed(compared(detour, edited(detour, "gold > 3", "gold > 5"), flags, ".ink"));
}

TEST(Compare, NoEditIsNoChange) {
  const std::string world = toss({{"heads", "u < 0.5"}, {"spin", "v < 0.1"}, {"pit", "v > 0.9999"}});
  const Json json = report::compare_json(compared(world, "\n\n" + world, {{"--measure", "gold + u"}}));
  EXPECT_EQ(json["changed"]["count"], 0);
  ASSERT_GE(json["outcomes"].size(), 3U);
  for (const Json& outcome : json["outcomes"]) EXPECT_EQ(outcome["change"], 0);
  EXPECT_EQ(json["measures"][0]["change"], 0);
  for (const char* list : {"failures", "now_reachable", "now_unreachable", "unsure", "added", "removed"})
    EXPECT_THAT(named(json[list]), IsEmpty()) << list;
}

TEST(Compare, IntervalsCoverASmallEditAndAreFarNarrowerThanTwoRuns) {
  const CompareResult result =
      compared(toss({{"heads", "u < 0.5"}}), toss({{"heads", "u < 0.502"}}), {{"--measure", "gold"}});
  constexpr int trials = 300;
  int shares = 0, means = 0;
  for (int seed = 0; seed < trials; ++seed) {
    // Four threads differ, on average.
    const threads::Pairing pairing = threads::play_pairs(
        {result.sides[0].story.get(), result.sides[1].story.get()}, seed, {0, 2000}, {.jobs = 1});
    const auto heads = std::ranges::find(pairing.outcomes, "heads", &threads::PairedOutcome::name);
    const stats::Interval share = pairing.change(*heads).interval();
    const stats::Interval mean =
        pairing.measures[0]
            .values.change(pairing.tallies[0].measures[0], {0, 10}, pairing.tallies[1].measures[0], {0, 10})
            .interval();
    shares += share.low <= 0.002 && 0.002 <= share.high ? 1 : 0;
    means += mean.low <= 0.02 && 0.02 <= mean.high ? 1 : 0;
    EXPECT_LT(share.high - share.low, 2 * 1.96 * std::sqrt(0.5 / 2000) / 5);
  }
  EXPECT_GE(shares, 0.95 * trials);
  EXPECT_GE(means, 0.95 * trials);
}

TEST(Compare, APlainHarmFailsEvenWithFewSamplesAndItsCureDoesNot) {
  const auto world = [](const std::string& verb, const std::string& when) {
    return toss({{verb, when}, {"heads", "u < 0.5"}});
  };
  for (const auto& [verb, failure] :
       Flags{{"pit", "threadkiller pit sample"}, {"spin", "loop spin sample"}}) {
    EXPECT_THAT(failures(compared(world(verb, "v > 2"), world(verb, "v < 0.05"), {{"--samples", "100"}})),
                ElementsAre(failure));
    const CompareResult cure = compared(world(verb, "v < 0.05"), world(verb, "v > 2"));
    EXPECT_THAT(failures(cure), IsEmpty());
    EXPECT_THAT(named(report::compare_json(cure)["now_unreachable"]), testing::Contains(failure));
  }
  EXPECT_THAT(
      failures(compared(toss({{"heads", "u < 0.05"}}), toss({{"heads", "u > 2"}}), {{"--samples", "100"}})),
      ElementsAre("ending heads proof"));
  const Json death = report::compare_json(compared(toss({}), toss({{"pit", "v < 0.5"}})))["failures"].at(0);
  EXPECT_EQ(death["why"][0]["reason"], "pit has no roles and is not an ending");
}

TEST(Compare, WhatIsRareOnBothSidesRaisesNoAlarm) {
  // The odds are the same, but other threads have them.
  const auto world = [](const std::string& draw) {
    return toss({{"pit", draw + " < 1e-4"}, {"spin", draw + " < 2e-4"}, {"heads", draw + " < 3e-4"}});
  };
  int searches = 0;
  for (int seed = 0; seed < 20; ++seed) {
    const CompareResult result = compared(world("u"), world("v"), {{"--seed", std::to_string(seed)}});
    EXPECT_THAT(failures(result), IsEmpty());
    searches += result.shifts.threads > result.samples ? 1 : 0;
  }
  EXPECT_GE(searches, 5);
}

TEST(Compare, FurtherThreadsSettleWhatIsRareAndTheRestIsSaidAndPasses) {
  const auto with_deaths = [](const std::string& share, const std::string& samples) {
    return compared(toss({{"pit", "u > 2"}}), toss({{"pit", "u < " + share}}),
                    {{"--samples", samples}, {"--max-states", "0"}});
  };
  EXPECT_THAT(failures(with_deaths("1e-4", "100k")), ElementsAre("threadkiller pit sample"));
  const CompareResult rarer = with_deaths("1.5e-6", "3M");
  EXPECT_THAT(failures(rarer), IsEmpty());
  EXPECT_THAT(named(report::compare_json(rarer)["unsure"]), testing::Contains("threadkiller pit unsure"));
  EXPECT_THAT(report::compare_text(rarer), HasSubstr("1 too rare to tell"));
}

TEST(Compare, TheExactOddsSettleWhatNoThreadMeets) {
  const auto world = [](const std::string& verb, const std::string& chance) {
    return toss({{verb, "chance(" + chance + ")"}});
  };
  const CompareResult hidden = compared(world("pit", "0"), world("pit", "1e-12"));
  EXPECT_THAT(failures(hidden), ElementsAre("threadkiller pit proof"));
  EXPECT_THAT(report::compare_text(hidden), HasSubstr("1 in 1e+12"));
  EXPECT_THAT(failures(compared(world("pit", "0"), world("pit", "1e-12"), {{"--max-states", "0"}})),
              IsEmpty());
  EXPECT_THAT(failures(compared(world("spin", "0"), world("spin", "1e-12"))), ElementsAre("loop spin proof"));
  EXPECT_THAT(failures(compared(world("heads", "1e-12"), world("heads", "0"))),
              ElementsAre("ending heads proof"));
  // A few hundred times rarer is not lost, and from nearly never to often is new.
  const CompareResult rarer = compared(world("heads", "0.004"), world("heads", "1e-5"));
  EXPECT_THAT(failures(rarer), IsEmpty());
  EXPECT_EQ(report::compare_json(rarer)["outcomes"][1]["new"], 0);
  EXPECT_THAT(failures(compared(world("pit", "1e-12"), world("pit", "0.3"))),
              ElementsAre("threadkiller pit sample"));
}

TEST(Compare, AnEndingThatIsDeletedOrCutOffIsLostHoweverRare) {
  const std::string secret = "secret.ending = true", before = toss({{"secret", "u < 1e-12"}}, secret);
  EXPECT_THAT(failures(compared(before, toss({}, secret))), ElementsAre("ending secret proof"));
  const CompareResult deleted = compared(before, toss({{"heads", "u < 0.5"}}));
  EXPECT_THAT(failures(deleted), ElementsAre("ending secret file"));
  const Json json = report::compare_json(deleted);
  EXPECT_THAT(named(json["removed"]),
              ElementsAre("ending secret", "verb secret", "option toss/reactor/secret"));
  EXPECT_THAT(named(json["added"]), ElementsAre("option toss/reactor/heads"));
  EXPECT_THAT(named(json["now_reachable"]), testing::Contains("ending heads proof"));
}

TEST(Compare, ALoopIsNewEvenBesideAnOldOne) {
  const std::string before = toss({{"spin", "u < 0.1"}, {"whirl", "u > 2"}});
  EXPECT_THAT(failures(compared(before, toss({{"spin", "u < 0.1"}, {"whirl", "u > 0.9"}}))),
              ElementsAre("loop whirl sample"));
  EXPECT_THAT(failures(compared(before, toss({{"spin", "u < 0.3"}}))), IsEmpty());

  const std::string roaming = "-> a\n== a\n+ [x] -> a\n+ [y] -> b\n== b\n+ [x] -> a\n+ [y] -> b\n";
  const Flags brief = {{"--max-events", "200"}, {"--samples", "500"}};
  EXPECT_THAT(failures(compared(roaming, roaming + "+ [z] -> c\n== c\n+ [x] -> a\n", brief, ".ink")),
              IsEmpty());
  EXPECT_THAT(failures(compared(roaming, edited(roaming, "== b\n+ [x] -> a\n", "== b\n"), brief, ".ink")),
              ElementsAre("loop b sample"));
  EXPECT_THAT(failures(compared(roaming, roaming + "+ [z] -> c\n== c\nAgain.\n-> c\n", brief, ".ink")),
              ElementsAre("loop c file"));
}

TEST(Compare, ALoopThatIsNeverLeftIsNewBesideThreadsThatOnlyRanLong) {
  const std::string deck = R"toml(variables.stuck = { type = "flag", start = "chance(0)" }
director.choose = "weighted"
verbs.card.scene.desirability = 9
verbs.win = { ending = true, scene = { when = "not stuck", desirability = 1 } })toml";
  const std::string trap = edited(deck, "chance(0)", "chance(0.5)");
  const Flags brief = {{"--max-events", "20"}};
  EXPECT_THAT(failures(compared(deck, trap, brief)), ElementsAre("loop card proof"));
  EXPECT_THAT(failures(compared(trap, trap, brief)), IsEmpty());
  EXPECT_THAT(failures(compared(trap, deck, brief)), IsEmpty());
}

TEST(Compare, AFaultIsKnownByItsFormulaAndNotItsLine) {
  const auto world = [](const std::string& effects) {
    return toss({{"mint", "u < 0.5"}}, "mint = { ending = true, effects = [" + effects + "] }");
  };
  const std::string faulty = world("'gold = sqrt(v - 0.1)'");
  EXPECT_THAT(failures(compared(world("'gold = sqrt(v)'"), faulty)),
              ElementsAre(testing::EndsWith("sample")));
  EXPECT_THAT(failures(compared(faulty, "\n\n" + world("'v = v', 'gold = sqrt(v - 0.1)'"))), IsEmpty());
  EXPECT_THAT(failures(compared(faulty, world("'v = v', 'gold = sqrt(v - 0.2)'"))), IsEmpty());
  const Json json =
      report::compare_json(compared(faulty, world("'gold = sqrt(v - 0.1)', 'gold = sqrt(u - 0.1)'")));
  ASSERT_EQ(json["failures"].size(), 1U);
  EXPECT_EQ(json["failures"][0]["formula"], "gold = sqrt(u - 0.1)");
}

TEST(Compare, AFaultThatOneThreadRepeatsIsOneSighting) {
  const auto world = [](const std::string& draw) {
    return toss(
        {{"mint", "u < 2"}},
        fmt::format("mint = {{ effects = ['gold = sqrt({} - 1e-4)'], roles.options = [{{ verb = 'mint', "
                    "when = 'events < 50', inclination = 1 }}, {{ verb = 'tails' }}] }}",
                    draw));
  };
  int searches = 0;
  for (int seed = 0; seed < 12; ++seed) {
    const CompareResult result = compared(world("u"), world("v"), {{"--seed", std::to_string(seed)}});
    EXPECT_THAT(failures(result), IsEmpty());
    searches += result.shifts.threads > result.samples ? 1 : 0;
  }
  EXPECT_GE(searches, 2);
}

TEST(Compare, AFlagThatOneSideLacksAppliesToTheOtherOrNamesTheFile) {
  const std::string before = toss({{"heads", "u < 0.5"}});
  const std::string after =
      toss({{"heads", "u < bias"}}, "[constants]\nbias = 0.5\n[contexts.late]\nverb = 'toss'");
  const CompareResult result = compared(
      before, after,
      {{"--set", "bias=1"}, {"--measure", "1 / (bias - gold / 10 + (u < 0.5))"}, {"--measure", "gold"}});
  EXPECT_THAT(result.notes,
              ElementsAre(HasSubstr("old has no constant 'bias'"), HasSubstr("old cannot measure")));
  const Json json = report::compare_json(result);
  EXPECT_THAT(named(json["failures"]), ElementsAre("ending tails sample"));
  EXPECT_EQ(json["measures"][0]["old"], nullptr);
  EXPECT_EQ(json["measures"][0]["new"], 1);
  EXPECT_EQ(json["measures"][0]["change"], nullptr);
  EXPECT_EQ(json["measures"][1]["summaries"]["old"]["percentiles"]["25"], 0);
  EXPECT_EQ(json["measures"][1]["summaries"]["new"]["percentiles"]["25"], 10);
  EXPECT_NEAR(json["measures"][1]["change"].get<double>(), 5, 0.2);

  const auto message = [&](const Flags& flags) -> std::string {
    return test::error_of([&] { compared(before, after, flags); }).what();
  };
  EXPECT_THAT(message({{"--context", "late"}}), testing::StartsWith("old: unknown context"));
  EXPECT_THAT(message({{"--set", "bais=1"}}), HasSubstr("unknown constant 'bais'"));
  EXPECT_THAT(message({{"--measure", "glod"}}), HasSubstr("did you mean 'gold'"));
  EXPECT_THAT(message({{"--max-steps", "9"}}), HasSubstr("only for ink"));
}

TEST(Compare, AMeasureThatHoldsANameIsComparedNameByName) {
  const auto world = [](const std::string& values, const std::string& share) {
    return edited(edited(toss({{"heads", "u < " + share}}), "gold = 10", "realm = war"), "[contexts.start]",
                  "realm = { values = [" + values + "], start = 'peace' }\n[contexts.start]");
  };
  const Json json = report::compare_json(compared(world("'peace', 'war'", "0.5"),
                                                  world("'war', 'peace', 'civil war'", "0.7"),
                                                  {{"--measure", "realm"}}))["measures"];
  EXPECT_THAT(named(json), ElementsAre(" realm == 'war'", " realm == 'peace'", " realm == 'civil war'"));
  EXPECT_NEAR(json[0]["change"].get<double>(), 0.2, 0.02);
  EXPECT_NEAR(json[1]["change"].get<double>(), -0.2, 0.02);
  EXPECT_EQ(json[2]["new"], 0);
}

TEST(Compare, AnInterruptedRunHasTheSameThreadsOfBoth) {
  std::atomic<bool> cancel = false;
  Host host =
      test::memory_host({{"old", toss({{"heads", "u < 0.5"}})}, {"new", toss({{"heads", "u < 0.6"}})}});
  const auto request_for = [](const std::string& samples) {
    return test::request_with<CompareRequest>({{"OLD", "old"}, {"NEW", "new"}, {"--samples", samples}});
  };
  const Host patient = host;
  host.control = [&] {
    return parallel::Control{1, &cancel, [&](std::uint64_t done, std::uint64_t) { cancel = done > 100'000; }};
  };
  const CompareResult result = perform(request_for("1e12"), host);
  EXPECT_EQ(result.status, Status::interrupted);
  ASSERT_GT(result.pairing.threads(), 0U);
  EXPECT_EQ(report::compare_json(result)["outcomes"],
            report::compare_json(
                perform(request_for(std::to_string(result.pairing.threads())), patient))["outcomes"]);

  const CompareResult nothing = perform(request_for("100"), host);
  EXPECT_EQ(report::compare_json(nothing)["verdict"], "undecided");
  EXPECT_THAT(report::compare_text(nothing), HasSubstr("Partial"));
}

}  // namespace
}  // namespace oddsmith::run::comparing
