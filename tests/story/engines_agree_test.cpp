// The vector engine against the scalar player, bit for bit.
#include "oddsmith/io/world_file.h"
#include "oddsmith/story/quicktest.h"
#include "oddsmith/story/scalar/player.h"
#include "oddsmith/story/scalar/tallies.h"
#include "oddsmith/story/threadtest.h"
#include "oddsmith/story/vector/wavefront.h"
#include "tests/story/generated_world.h"
#include "tests/support/each_target.h"

namespace oddsmith::story {
namespace {

void expect_same_tallies(const ThreadTally& actual, const ThreadTally& expected) {
  EXPECT_EQ(actual.events, expected.events);
  EXPECT_EQ(actual.offered, expected.offered);
  EXPECT_TRUE(actual.faults == expected.faults);
  EXPECT_TRUE(actual.measures == expected.measures);
  EXPECT_TRUE(actual == expected);
}

void expect_same_threads(const Story& story, std::uint64_t seed, parallel::Range threads) {
  const ThreadTally expected = scalar::threadtest(story, seed, threads);
  std::map<std::uint64_t, std::vector<Event>> expected_events;
  scalar::Player player(story, seed);
  for (std::uint64_t thread = threads.begin; thread < threads.end; ++thread) {
    player.meet_context(thread);
    std::size_t events = 0;
    for (Turn turn = player.open(); !scalar::outcome_after(story, turn, events++);
         turn = player.play(*turn.next)) {
      expected_events[thread].push_back(*turn.next);
    }
  }
  test::on_each_target([&] {
    for (const std::size_t fewest_to_share : {SIZE_MAX, std::size_t{1}}) {
      const vector::CompiledStory compiled(story, {.fewest_to_share = fewest_to_share});
      // With so few seats, waves are parked and refilled all the time.
      vector::Wavefront wavefront(story, compiled, seed, fewest_to_share == 1 ? threads.size() : 24);
      std::map<std::uint64_t, std::vector<Event>> events;
      wavefront.observer = [&](std::uint64_t thread, const Event& event) { events[thread].push_back(event); };
      ThreadTally actual = story.empty_tally();
      const parallel::Control control;
      parallel::Chunks chunks(threads, 6, control);
      wavefront.play(chunks, control, [&](ThreadTally&& played) { actual.merge(std::move(played)); });
      expect_same_tallies(actual, expected);
      EXPECT_TRUE(events == expected_events);
    }
  });
}

TEST(EnginesAgree, OnEveryEventOfEveryThread) {
  for (std::uint64_t seed = 0; seed < test::world_count(200) && !HasFailure(); ++seed) {
    const std::string text = test::generated_world(seed, {.storylets = seed >= 120});
    SCOPED_TRACE(text);
    const Story story(io::parse_world(text, "generated"),
                      {.given = {"w1 += k"},
                       .measures = {"w0", "w1 * count(v1, subject, any) + uniform(0, 1)"},
                       .max_events = seed % 2 == 0 ? 40U : 5U});
    const std::uint64_t first = seed % 3 == 0 ? (1ULL << 32) - 30 : 0;
    expect_same_threads(story, seed, {first, first + 77});
  }
}

// Its choice changes with any bit of the sight.
struct Whim final : threads::Strategy, threads::Chooser {
  std::unique_ptr<threads::Chooser> chooser() const override { return std::make_unique<Whim>(); }

  std::size_t choose(const threads::Sight& sight) override {
    std::uint64_t hash = sight.thread;
    const auto mix = [&hash](std::uint64_t bits) {
      hash = (std::rotl(hash, 17) + bits) * 0x9e3779b97f4a7c15;
    };
    const auto mix_all = [&mix](std::span<const float> values) {
      for (const float value : values) mix(std::bit_cast<std::uint32_t>(value + 0.0F));
    };
    mix_all({&sight.luck, 1});
    mix_all(sight.values);
    for (const threads::Prospect& prospect : sight.prospects) {
      mix(prospect.option), mix(prospect.target), mix(prospect.point);
      mix_all(prospect.values);
    }
    return (hash >> 32) % sight.prospects.size();
  }
};

TEST(EnginesAgree, OnAllThatAStrategyIsShown) {
  for (std::uint64_t seed = 0; seed < test::world_count(60) && !HasFailure(); ++seed) {
    const std::string text = test::generated_world(seed, {.storylets = seed % 3 != 0});
    SCOPED_TRACE(text);
    const Story story(test::with_players(io::parse_world(text, "generated"), seed),
                      {.measures = {"w0"}, .max_events = 20});
    const auto steered = story.with_strategy(std::make_shared<Whim>());
    expect_same_threads(dynamic_cast<const Story&>(*steered), seed, {0, 50});
  }
}

TEST(EnginesAgree, WhereHistoryIsSearchedAndStartsAreLazy) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    const Story story(io::parse_world(test::generated_world(seed, {.verbs = 25, .actors = 30}), "generated"),
                      {.max_events = 40});
    EXPECT_TRUE(vector::Layout(story).has_log);
    expect_same_threads(story, seed, {0, 30});
  }
}

TEST(EnginesAgree, WhereEffectsSetWhatNothingReads) {
  const Story story(io::parse_world(R"(
bags.cards = [0, 1, 1]
[variables]
idle = {}
feeds_idle = {}
feeds_fault = {}
faulty = {}
burnt = {}
card = {}
feeds_mood = {}
mood = {}
[verbs.a]
scene = true
effects = ['idle += feeds_idle', 'feeds_idle = idle / 2', 'feeds_fault -= 0.3', 'faulty = sqrt(feeds_fault)',
           'burnt = draw(cards)', 'card = draw(cards)', 'mood += feeds_mood', 'feeds_mood = card - 0.6']
roles = [{ name = 'r', options = [{ verb = 'a', inclination = 'mood' }, { verb = 'b', inclination = '0' }] }]
[verbs.b]
ending = true
)",
                                    "idle"),
                    {.max_events = 20});
  const vector::Layout layout(story);
  for (const auto& [name, is_kept] : std::map<std::string, bool>{
           {"idle", false}, {"feeds_idle", false}, {"feeds_fault", true}, {"feeds_mood", true}}) {
    EXPECT_EQ(layout.slots[*story.world.names.variables.find(name)].storage != vector::Slot::Storage::none,
              is_kept)
        << name;
  }
  expect_same_threads(story, 1, {0, 200});
}

TEST(EnginesAgree, OverManyBatchesAndJobs) {
  const Story story(io::parse_world(test::generated_world(3, {.actors = 3}), "generated"),
                    {.measures = {"w0"}, .max_events = 4});
  const ThreadTally expected = scalar::threadtest(story, 9, {0, 9001});
  for (const unsigned jobs : {1U, 2U})
    expect_same_tallies(threadtest(story, 9, {0, 9001}, {.jobs = jobs}), expected);
  ThreadTally pieces = threadtest(story, 9, {5003, 9001});
  pieces.merge(threadtest(story, 9, {0, 5003}));
  expect_same_tallies(pieces, expected);
}

TEST(EnginesAgree, OnEveryPie) {
  for (std::uint64_t seed = 0; seed < test::world_count(200) && !HasFailure(); ++seed) {
    const std::string text = test::generated_world(seed, {.storylets = seed >= 120});
    SCOPED_TRACE(text);
    const Story story(io::parse_world(text, "generated"), {.from = "v0", .theoretical = seed % 2 == 0});
    const parallel::Range samples = {seed % 3 << 32, (seed % 3 << 32) + (seed % 25 == 2 ? 4200 : 37)};
    const std::vector<RoleRef> roles =
        roles_to_test(story, {story.theoretical && seed >= 120 && seed % 4 == 0 ? "director" : "v0"});
    std::vector<RoleTally> expected;
    expected.reserve(roles.size());
    for (const RoleRef role : roles) {
      expected.push_back(scalar::quicktest(story, role, pins_of(story, role), seed, samples));
    }
    test::on_each_target([&] {
      const std::vector<RoleTally> actual = quicktest(story, roles, true, seed, samples);
      EXPECT_EQ(actual[0].counts, expected[0].counts);
      EXPECT_TRUE(actual == expected);
    });
  }
}

}  // namespace
}  // namespace oddsmith::story
