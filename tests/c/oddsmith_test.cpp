#include "oddsmith/c/oddsmith.h"

#include <gtest/gtest.h>

#include <cmath>
#include <memory>
#include <thread>

#include "oddsmith/sampling/sampling.h"

namespace oddsmith::sampling {
namespace {

struct Free {
  void operator()(OddsmithGenerator* generator) const { oddsmith_free_generator(generator); }
  void operator()(OddsmithSampler* sampler) const { oddsmith_free_sampler(sampler); }
};
using OwnedGenerator = std::unique_ptr<OddsmithGenerator, Free>;
using OwnedSampler = std::unique_ptr<OddsmithSampler, Free>;

constexpr double weights[] = {70, 25, 5};
constexpr std::uint32_t counts[] = {3, 2, 1};
constexpr std::size_t draws = 200;

std::string saved_text(const OddsmithGenerator* generator, const std::vector<OddsmithSampler*>& samplers) {
  std::string text(oddsmith_save(generator, samplers.data(), samplers.size(), nullptr, 0), '?');
  oddsmith_save(generator, samplers.data(), samplers.size(), text.data(), text.size());
  EXPECT_EQ(text.back(), '\0');
  text.pop_back();
  return text;
}

template <class Sampler, class Generator = Xoshiro256StarStar>
void expect_same(OddsmithSampler* made, Result<Sampler> twin,
                 OddsmithGenerator* made_generator = oddsmith_xoshiro256ss(7),
                 Generator random = Generator(7)) {
  const OwnedSampler sampler(made);
  const OwnedGenerator generator(made_generator);
  ASSERT_NE(made, nullptr) << oddsmith_error();
  std::vector<std::int64_t> got(draws);
  ASSERT_EQ(oddsmith_draw_integers(made, made_generator, got.data(), draws), 0);
  got.push_back(oddsmith_draw(made, made_generator));
  std::vector<std::int64_t> expected(draws + 1);
  for (std::int64_t& draw : expected) draw = static_cast<std::int64_t>(twin->draw(random));
  EXPECT_EQ(got, expected);
  EXPECT_EQ(saved_text(made_generator, {made}), save(random, *twin));
}

TEST(CInterface, DrawsAndSavesAsTheHeadersDo) {
  expect_same(oddsmith_weighted(weights, 3, 2), Weighted::make(weights, 2));
  expect_same(oddsmith_dynamic_weighted(weights, 3), DynamicWeighted::make(weights));
  expect_same(oddsmith_urn(weights, 3), Urn::make(weights));
  expect_same(oddsmith_bag(counts, 3, 0), Bag::make(counts));
  expect_same(oddsmith_bag(counts, 3, 1), Bag::make(counts, Refill::no_repeat));
  expect_same(oddsmith_reroll(weights, 3, 1, 3, 2), Reroll::make(weights, {1, 3}, 2));
  expect_same(oddsmith_prd(0.25), Prd::make(0.25));
  expect_same(oddsmith_pity(0.01, 5, 0.1, 9), Pity::make({0.01, 5, 0.1, 9}));
  expect_same(oddsmith_accumulator(0.3), Accumulator::make(0.3));
  expect_same(oddsmith_mean_of_rolls(0.6, 3), MeanOfRolls::make(0.6, 3));
  expect_same(oddsmith_dice("4d6kh3-20"), Dice::make("4d6kh3-20"));
  expect_same(oddsmith_tempered_dice("3d6", 4), TemperedDice::make("3d6", 4));
  expect_same(oddsmith_bag(counts, 3, 0), Bag::make(counts), oddsmith_pcg32(7), Pcg32(7));
  expect_same(oddsmith_bag(counts, 3, 0), Bag::make(counts), oddsmith_philox(7, 9), PhiloxGenerator(7, 9));
}

// Each step below continues one stream, on both sides.
TEST(CInterface, DrawsTheRealsAndPointsOfTheHeaders) {
  const OwnedGenerator generator(oddsmith_xoshiro256ss(7));
  Xoshiro256StarStar random(7);
  EXPECT_EQ(oddsmith_unit_double(generator.get()), unit_double(random));
  EXPECT_EQ(oddsmith_uniform_between(generator.get(), -500, 500), uniform_between(random, -500, 500));

  std::vector<double> got(2 * draws);
  const auto expect_reals = [&](OddsmithSampler* made, const NormalRules& rules) {
    ASSERT_EQ(oddsmith_draw_reals(OwnedSampler(made).get(), generator.get(), got.data(), got.size()), 0);
    for (const double draw : got) ASSERT_EQ(draw, Normal::make(rules, 2)->draw(random));
  };
  expect_reals(oddsmith_normal(170, 8, -HUGE_VAL, HUGE_VAL, 2), {170, 8});
  expect_reals(oddsmith_normal(170, 8, 165, 180, 2), {170, 8, 165, 180});

  const auto expect_points = [&](int status, auto next) {
    ASSERT_EQ(status, 0) << oddsmith_error();
    for (std::size_t i = 0; i < draws; ++i) {
      const Point point = next();
      ASSERT_EQ(std::pair(got[2 * i], got[2 * i + 1]), std::pair(point.x, point.y));
    }
  };
  const auto draw_points = [&](OddsmithSampler* made) {
    return oddsmith_draw_points(OwnedSampler(made).get(), generator.get(), got.data(), draws);
  };
  expect_points(draw_points(oddsmith_jittered_points(3, 5)),
                [&, cells = *JitteredPoints::make(3, 5)]() mutable { return cells.draw(random); });
  expect_points(draw_points(oddsmith_r2_points(nullptr)), [r2 = R2Points()]() mutable { return r2.next(); });
  expect_points(draw_points(oddsmith_r2_points(generator.get())),
                [r2 = R2Points::shifted(random)]() mutable { return r2.next(); });
  const std::vector<Point> disk = *poisson_disk_of(random, draws, {30, 17});
  expect_points(oddsmith_poisson_disk_of(generator.get(), 30, 17, got.data(), draws),
                [point = disk.begin()]() mutable { return *point++; });
}

TEST(CInterface, ChangesAndReadsTheSamplersThatAllowIt) {
  const OwnedGenerator generator(oddsmith_xoshiro256ss(1));
  const OwnedSampler dynamic(oddsmith_dynamic_weighted(weights, 2));
  ASSERT_EQ(oddsmith_set_weight(dynamic.get(), 0, 0), 0);
  for (int i = 0; i < 20; ++i) EXPECT_EQ(oddsmith_draw(dynamic.get(), generator.get()), 1);

  const OwnedSampler pity(oddsmith_pity(0, 2, 0.25, 0));
  EXPECT_EQ(oddsmith_draw(pity.get(), generator.get()), 0);
  EXPECT_EQ(oddsmith_next_chance(pity.get()), 0.25);

  constexpr std::uint32_t alike[] = {3};
  for (OddsmithSampler* made :
       {oddsmith_urn(weights, 3), oddsmith_bag(alike, 1, 0), oddsmith_accumulator(0.3)}) {
    const OwnedSampler sampler(made);
    const std::string fresh = saved_text(nullptr, {made});
    oddsmith_draw(made, generator.get());
    EXPECT_NE(saved_text(nullptr, {made}), fresh);
    EXPECT_EQ(oddsmith_refill(made), 0);
    EXPECT_EQ(saved_text(nullptr, {made}), fresh);
  }
}

TEST(CInterface, RestoresEveryPartOrNone) {
  Xoshiro256StarStar random(3);
  auto bag = *Bag::make(counts);
  auto critical = *Prd::make(0.05);
  bag.draw(random);
  critical.draw(random);
  const std::string text = save(random, bag, critical);

  const OwnedGenerator generator(oddsmith_xoshiro256ss(1));
  const OwnedSampler first(oddsmith_bag(counts, 3, 0));
  const OwnedSampler second(oddsmith_prd(0.05));
  const std::vector<OddsmithSampler*> samplers = {first.get(), second.get()};
  const std::string before = saved_text(generator.get(), samplers);
  EXPECT_EQ(oddsmith_restore(generator.get(), samplers.data(), 1, text.c_str()), -1);
  EXPECT_EQ(oddsmith_restore(generator.get(), samplers.data(), 2, text.substr(0, 40).c_str()), -1);
  EXPECT_STREQ(oddsmith_error(), "the saved state is damaged");
  EXPECT_EQ(saved_text(generator.get(), samplers), before);

  EXPECT_EQ(oddsmith_restore(generator.get(), samplers.data(), 2, text.c_str()), 0);
  EXPECT_EQ(saved_text(generator.get(), samplers), text);

  std::string one_byte_short(text.size(), '?');
  EXPECT_EQ(oddsmith_save(generator.get(), samplers.data(), 2, one_byte_short.data(), text.size()),
            static_cast<std::int64_t>(text.size() + 1));
  EXPECT_EQ(one_byte_short, std::string(text.size(), '?'));
}

void expect_refused(bool failed, std::string_view cause) {
  EXPECT_TRUE(failed) << cause;
  EXPECT_NE(std::string_view(oddsmith_error()).find(cause), std::string_view::npos) << oddsmith_error();
}

TEST(CInterface, RefusesWithTheCause) {
  constexpr double negative[] = {1, -3};
  expect_refused(oddsmith_weighted(negative, 2, 1) == nullptr, "item 1: the weight -3 is negative");
  expect_refused(oddsmith_weighted(nullptr, 0, 1) == nullptr, "there are no items");
  expect_refused(oddsmith_urn(nullptr, 2) == nullptr, "the list of items is NULL");
  expect_refused(oddsmith_urn(weights, SIZE_MAX) == nullptr, "more than 2,147,483,647 items");
  expect_refused(oddsmith_dice(nullptr) == nullptr, "the notation is NULL");
  expect_refused(oddsmith_prd(std::nan("")) == nullptr, "is not from 0 to 1");

  const OwnedGenerator generator(oddsmith_xoshiro256ss(1));
  const OwnedSampler normal(oddsmith_normal(0, 1, -1, 1, 1));
  OddsmithSampler* const missing = nullptr;
  double xy[2] = {};
  expect_refused(oddsmith_draw(nullptr, generator.get()) == ODDSMITH_NO_DRAW, "the sampler is NULL");
  expect_refused(oddsmith_draw(normal.get(), generator.get()) == ODDSMITH_NO_DRAW, "oddsmith_draw_reals");
  expect_refused(oddsmith_draw_reals(normal.get(), generator.get(), nullptr, 1) == -1, "the draws is NULL");
  expect_refused(oddsmith_uniform_between(generator.get(), 2, 1) == ODDSMITH_NO_DRAW, "2 is above 1");
  expect_refused(std::isnan(oddsmith_unit_double(nullptr)), "the generator is NULL");
  expect_refused(oddsmith_poisson_disk_of(generator.get(), -1, 1, xy, 1) == -1, "the side -1");
  expect_refused(oddsmith_set_weight(normal.get(), 0, 1) == -1, "only a dynamic");
  expect_refused(oddsmith_refill(normal.get()) == -1, "only a bag");
  expect_refused(std::isnan(oddsmith_next_chance(normal.get())), "only a pity");
  expect_refused(oddsmith_save(nullptr, &missing, 1, nullptr, 0) == -1, "a sampler is NULL");
  expect_refused(oddsmith_restore(generator.get(), nullptr, 0, nullptr) == -1, "the text is NULL");
  EXPECT_EQ(saved_text(generator.get(), {}), save(Xoshiro256StarStar(1)));
}

TEST(CInterface, KeepsAnErrorForEachThread) {
  ASSERT_EQ(oddsmith_dice(nullptr), nullptr);
  std::thread([] { expect_refused(oddsmith_prd(2) == nullptr, "the rate 2"); }).join();
  EXPECT_STREQ(oddsmith_error(), "the notation is NULL");
}

}  // namespace
}  // namespace oddsmith::sampling
