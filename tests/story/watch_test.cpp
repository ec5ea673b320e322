#include "oddsmith/story/watch.h"

#include "oddsmith/story/scalar/player.h"
#include "tests/story/generated_world.h"
#include "tests/story/worlds.h"
#include "tests/support/each_target.h"

namespace oddsmith::story {
namespace {

double whole_value(const scalar::Player& player, Expr term, const scalar::Frame& frame) {
  term.precision = {formula::Precision::Width::wide};
  return player.situation().value({term}, Use::inclination, frame).value();
}

void see_trial(RoleInPlay& seen, const Role& role, const Trial& trial, scalar::Player& player) {
  if (trial.reactor == no_actor) {
    ++seen.counts.back();
    return;
  }
  ++seen.counts[trial.chosen ? trial.offers[*trial.chosen].choice : role.options.size()];
  const scalar::Frame view = player.frame(Phase::event).for_reactor(trial.reactor, role);
  for (std::size_t i = 0; const Expr& term : terms_of(role)) {
    for (int target = 0; target < player.situation().world().cast_size(); ++target) {
      if (is_for_each_target(term) ? target != trial.reactor : target == 0)
        seen.terms[i].add(whole_value(player, term, view.for_target(target)));
    }
    ++i;
  }
}

// What the plain player sees, a step at a time.
Watch watched_by_player(const Story& story, Watch seen, std::uint64_t threads) {
  scalar::Player player(story, 5);
  for (; seen.threads < threads; ++seen.threads) {
    player.meet_context(seen.threads);
    std::size_t events = 0;
    Turn turn = player.open();
    while (!scalar::outcome_after(story, turn, events)) {
      turn = player.play(*turn.next);
      ++events;
      for (RoleInPlay& role : seen.roles) {
        if (role.role.verb == turn.event.verb && role.role.role < std::ssize(turn.roles))
          see_trial(role, role.role.in(story.world), turn.roles[role.role.role], player);
      }
    }
    const auto end = std::ranges::find(seen.ends, *scalar::outcome_after(story, turn, events),
                                       &threads::EndValues::End::outcome);
    for (std::size_t i = 0; end != seen.ends.end() && i < seen.end_terms.size(); ++i)
      end->terms[i].add(whole_value(player, seen.end_terms[i], player.frame(Phase::measure)));
  }
  return seen;
}

TEST(Watch, SeesWhatTheScalarPlayerSees) {
  constexpr std::uint64_t threads = 50;
  std::uint64_t tries = 0;
  for (std::uint64_t seed = 0; seed < 30 && !HasFailure(); ++seed) {
    const std::string text = test::generated_world(seed);
    SCOPED_TRACE(text);
    const Story story = story_of(text, {.max_events = 12});
    Watch empty = Watch::of_ends(story.world, threadtest(story, 5, {0, threads}));
    empty.roles = Watch::of_roles(story, roles_to_test(story_of(text, {.theoretical = true}), {})).roles;
    const Watch expected = watched_by_player(story, empty, threads);
    test::on_each_target([&] {
      const Watch actual = *watch(story, empty, 5, {threads, false});
      for (std::size_t i = 0; i < actual.roles.size(); ++i) {
        EXPECT_EQ(actual.roles[i].counts, expected.roles[i].counts);
        EXPECT_TRUE(actual.roles[i].terms == expected.roles[i].terms);
        tries += actual.roles[i].tries();
      }
      for (std::size_t i = 0; i < actual.ends.size(); ++i)
        EXPECT_TRUE(actual.ends[i].terms == expected.ends[i].terms);
    });
  }
  EXPECT_GT(tries, 1000U);
}

TEST(Watch, SplitsAVariableByEnding) {
  const Story story = story_of(abc + R"(
[variables]
luck = { range = [0, 1] }
unread = { range = [4, 6] }
[[verbs.go.roles]]
options = [{ verb = "a", inclination = "luck" }, { verb = "b", inclination = "0.25" }]
)");
  const Watch seen = *watch(story, Watch::of_ends(story.world, threadtest(story, 1, {0, 1000})), 1, {});
  EXPECT_EQ(seen.threads, threads::WatchLimit().threads);
  EXPECT_NEAR(seen.ends[0].terms[0].mean(), 0.625, 0.004);
  EXPECT_NEAR(seen.ends[1].terms[0].mean(), 0.125, 0.003);
  EXPECT_NEAR(seen.ends[1].terms[1].deviation(), 1 / std::sqrt(3), 0.01);
}

TEST(Watch, TakesFewerThreadsIfTheyAreLong) {
  const Story story = story_of(abc + "[[verbs.go.roles]]\noptions = [{ verb = 'go' }]");
  const Watch empty = Watch::of_roles(story, {{3, 0}});
  const Watch seen = *watch(story, empty, 1, {});
  EXPECT_EQ(seen.threads, 4000U);
  EXPECT_EQ(seen.roles[0].tries(), 4'000'000U);
  EXPECT_EQ(watch(story, empty, 1, {5000, false})->threads, 5000U);
}

}  // namespace
}  // namespace oddsmith::story
