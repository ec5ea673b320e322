#include <fmt/format.h>

#include <set>

#include "tests/ink/generated_story.h"
#include "tests/routes/quests.h"
#include "tests/story/generated_world.h"
#include "tests/support/program.h"

namespace oddsmith::routes {
namespace {

TEST(InkRoutes, FollowChoicesAndEveryKindOfDraw) {
  EXPECT_EQ(length_of(find_in_ink("-> goal")), 0);
  EXPECT_EQ(length_of(find_in_ink("- (top)\n* [a] -> top\n* [b] -> top\n+ {top > 2} [c] -> goal")), 3);
  EXPECT_EQ(length_of(find_in_ink("{RANDOM(1, 2000000000) == 1234567: -> goal}\n-> END")), 0);
  EXPECT_EQ(length_of(find_in_ink("LIST L = a, b, c\n{LIST_RANDOM(LIST_ALL(L)) == c: -> goal}\n-> END")), 0);
  EXPECT_EQ(length_of(find_in_ink("{~Rain|Sun|Fog}\n* [a]\n- {~a|b|c|-> goal}\n-> END")), 1);
}

TEST(InkRoutes, KeepToTheShippedEnginesSeeds) {
  const ink::Story story = ink::story_of(
      "{~Rain|Sun}\n* [a]\n* [b]\n- {RANDOM(1, 6) == 6: -> six}\n-> END\n"
      "== six\n{RANDOM(1, 1000000) == 5: -> goal}\n-> END\n== goal\n-> END");
  const ink::Story shipped = story.with_setup({.is_shipped = true});
  EXPECT_EQ(length_of(find(story, "goal")), 1);
  EXPECT_EQ(length_of(find(shipped, "six")), 1);
  expect_proof(find(shipped, "goal"), Proof::Kind::exhausted);
}

// A counter that no end of states can be listed for, so that only the text can prove anything.
const std::string endless = "VAR n = 0\nVAR x = 0\n- (top)\n~ n += RANDOM(1, 9)\n{n * n == 2: -> END}\n";

TEST(InkRoutes, ProveFromTheText) {
  expect_proof(find_in_ink(endless + "+ [a] -> top"), Proof::Kind::no_way_in);
  const Finding locked = find_in_ink(endless + "+ [a]\n~ x = 2\n-> top\n+ {x == 3 && n > 5} [b] -> goal");
  expect_proof(locked, Proof::Kind::condition);
  EXPECT_EQ(locked.proof.conditions.at(0).condition.text, "(x == 3) && (n > 5)");
  EXPECT_EQ(locked.proof.conditions.at(0).condition.location.line, 9U);
  // The key is behind its own door.
  expect_proof(find_in_ink(endless + "+ [a] -> top\n+ {x} [b]\n~ x++\n-> goal"), Proof::Kind::condition);
  expect_proof(find_in_ink(endless + "+ [a] -> top\n+ [b]\n{later: -> goal}\n-> later\n== later\n-> END"),
               Proof::Kind::condition);
}

TEST(InkRoutes, SeeEachWayThatAValueCanChangeFirst) {
  for (const char* source : {
           "~ raise(x)\n{x: -> goal}\n-> END\n== function raise(ref y)\n~ y++",
           "-> set ->\n{x: -> goal}\n-> END\n== set\n* [a]\n~ x = 1\n->->",
           "<- set\n{x: -> goal}\n-> END\n== set\n~ x = 1\n-> DONE",
           "<- offer\n~ x = 1\n-> DONE\n== offer\n* [a]\nSo.\n{x: -> goal}\n-> END",
           "* [a]\nSo.\n{x: -> goal}\n-> END\n* {set()} [b] -> END\n== function set\n~ x = 1\n~ return 0",
           "<- outer\n~ x = 1\n-> DONE\n== outer\n-> inner ->\n{x: -> goal}\n-> END\n== inner\n* [a] ->->",
           "-> room ->\n~ x = 1\n-> DONE\n== room\n<- leave\n{x: -> goal}\n-> END\n== leave\n->->",
           "VAR next = -> one\n-> next\n== one\n~ next = -> goal\n-> next",
           "-> away ->\n-> END\n== away\n->-> goal",
           "-> via(-> goal)\n== via(-> next)\n-> next",
           "* A {set()} start [b] c\n{x: -> goal}\n-> END\n== function set\n~ x = 1",
       })
    EXPECT_EQ(find_in_ink(std::string("VAR x = 0\n") + source).status, Status::reached) << source;
}

TEST(InkRoutes, AGuessOrALimitProvesNothing) {
  const ink::Story story = ink::story_of("EXTERNAL luck()\n{luck() > 2: -> goal}\n-> END\n== goal\n-> END");
  EXPECT_EQ(find(story, "goal").status, Status::unknown);
  EXPECT_EQ(find(story, "goal").obstacle, Finding::Obstacle::guesses);
  EXPECT_EQ(length_of(find(story.with_setup({.constants = {{"luck", 3, "3"}}}), "goal")), 0);

  const ink::Story slow =
      ink::story_of("VAR n = 0\n- (top)\n~ n++\n{n < 30000: -> top}\n-> goal\n== goal\n-> END");
  EXPECT_EQ(find(slow, "goal").obstacle, Finding::Obstacle::max_steps);
  EXPECT_EQ(length_of(find(slow.with_setup({.max_steps = 40'000}), "goal")), 0);

  const ink::Story deep = ink::story_of("- (top)\n{top > 9: -> goal}\n+ [a] -> top\n== goal\n-> END");
  EXPECT_EQ(find(deep.with_setup({.max_choices = 8}), "goal").obstacle, Finding::Obstacle::only_longer);
  EXPECT_EQ(length_of(find(deep.with_setup({.max_choices = 9}), "goal")), 9);
}

TEST(InkRoutes, ReadAFunctionThatIsOnlyAFormula) {
  const std::string asks = endless + "+ [a] -> top\n+ {n > 5 && rich(n)} [b] -> goal\n== function rich(y)\n";
  expect_proof(find_in_ink(asks + "~ return x > 2 && y"), Proof::Kind::condition);
  EXPECT_EQ(length_of(find_in_ink(asks + "~ return y > 2")), 1);
  EXPECT_EQ(length_of(find_in_ink(asks + "{y > 7:\n~ return 1\n}\n~ return x")), 1);
  const ink::Story story =
      ink::story_of("EXTERNAL f()\n{f(): -> goal}\n-> END\n== function f\n~ return 0\n== goal\n-> END");
  EXPECT_EQ(length_of(find(story.with_setup({.constants = {{"f", 1, "1"}}}), "goal")), 0);
}

TEST(InkRoutes, GatherManyThings) {
  constexpr int things = 24;
  std::string all, choices;
  for (int i = 0; i < things; ++i) {
    all += fmt::format("{}t{}", i == 0 ? "" : ", ", i);
    choices += fmt::format("+ [take {0}]\n~ held += t{0}\n+ [drop {0}]\n~ held -= t{0}\n", i);
  }
  EXPECT_EQ(length_of(find_in_ink(fmt::format(
                "LIST held = {0}\n- (top)\n{1}+ {{held ? ({0})}} [go] -> goal\n- -> top", all, choices))),
            things + 1);
}

TEST(InkRoutes, LeadToEndingsStitchesAndLines) {
  const ink::Story story = ink::story_of(
      "INCLUDE sub/more.ink\n* [a] -> hall\n* [b] -> nap\n== nap\n-> DONE\n== function f\n~ return 1\n",
      {{"sub/more.ink", "== hall\n* [c] -> stairs\n* {false} [d] -> END\n\n= stairs\n{f()} steps.\n-> END"}});
  std::set<std::string> endings;
  for (const Finding& finding : reach(story, {}).targets)
    endings.insert(fmt::format("{} {}", finding.target.name, length_of(finding)));
  EXPECT_THAT(endings, testing::ElementsAre("hall -1", "hall.stairs 2", "nap 1"));
  EXPECT_EQ(length_of(find(story, "hall")), 1);
  EXPECT_EQ(length_of(find(story, "more.ink:5")), 2);
  EXPECT_EQ(length_of(find(story, "main.ink:7")), 2);
  expect_proof(find(story, "sub/more.ink:3"), Proof::Kind::condition);
  for (const char* name : {"more.ink:4", "f", "hal", "none.ink:1"})
    EXPECT_THROW(find(story, name), Error) << name;
}

// Every knot and every line.
Quest whole_quest(const ink::Story& story, std::uint64_t work) {
  Quest quest = {.has_every_place = true, .work = work};
  for (const ink::Instruction& instruction : story.script().code) {
    const Location& at = story.script().sources[instruction.spot].location;
    if (instruction.op == ink::Op::line) quest.names.push_back(fmt::format("{}:{}", at.file, at.line));
  }
  return quest;
}

TEST(InkRoutes, FindWhatThreadsDoOnGeneratedStories) {
  int seen = 0, missed = 0, impossible = 0;
  for (std::uint32_t seed = 0; seed < test::world_count(24) && !HasFailure(); ++seed) {
    const std::string source =
        ink::generated_story(seed, seed % 2 == 0 ? ink::StorySize::small : ink::StorySize::large).source;
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, source));
    const ink::Story story =
        ink::story_of(source).with_setup({.max_choices = 30, .max_steps = 2000, .is_shipped = seed % 7 == 0});
    const threads::ScriptTally tally = story.play(1, {0, 500}, {.jobs = 1}).script;
    for (const Finding& finding : reach(story, whole_quest(story, 1'000'000)).targets) {
      impossible += finding.status == Status::impossible ? 1 : 0;
      if ((finding.target.kind == Target::Kind::line ? tally.reached : tally.entered)[finding.target.id] == 0)
        continue;
      EXPECT_NE(finding.status, Status::impossible) << finding.target.name;
      ++seen;
      missed += finding.status == Status::unknown ? 1 : 0;
    }
  }
  EXPECT_GT(seen, 500);
  EXPECT_GT(impossible, 100);
  // It has a five-hundredth of the usual work, for hundreds of targets.
  EXPECT_LE(missed, seen / 4);
}

TEST(InkRoutes, AgreeWithExactOnGeneratedStories) {
  int compared = 0;
  for (std::uint32_t seed = 0; seed < test::world_count(60) && !HasFailure(); ++seed) {
    const std::string source = ink::generated_story(seed, ink::StorySize::small).source;
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, source));
    const ink::Story story = ink::story_of(source);
    std::set<int> endings;
    try {
      const threads::Solution solution = story.solve(2000, {.jobs = 1}).value();
      for (const threads::Fate& fate : solution.fates) {
        if (fate.outcome.kind == threads::Outcome::Kind::ending) endings.insert(fate.outcome.verb);
      }
    } catch (const Error&) {
      continue;
    }
    for (const Finding& finding : reach(story, {.work = 3'000'000}).targets) {
      EXPECT_EQ(finding.status == Status::reached, endings.contains(finding.target.id))
          << finding.target.name;
      ++compared;
    }
  }
  EXPECT_GT(compared, 30);
}

TEST(InkRoutes, ReachEachKnotOfTheInterceptButOne) {
  const auto path = test::shared_data_path("ink/stories/intercept/TheIntercept.ink");
  if (!path) GTEST_SKIP() << "no shared data";
  for (const Finding& finding : reach(ink::story_at(*path), {.has_every_place = true}).targets) {
    EXPECT_EQ(finding.status,
              finding.target.name == "here_at_bletchley_diversion" ? Status::impossible : Status::reached)
        << finding.target.name;
  }
}

}  // namespace
}  // namespace oddsmith::routes
