#include "oddsmith/stats/search.h"

#include <gtest/gtest.h>

namespace oddsmith::stats {
namespace {

Point search_for(const std::vector<Interval>& goals, const Point& start,
                 const std::function<Scores(const Point&)>& score) {
  return search({std::vector<Interval>(start.size(), {0, 10}), goals, start, 100'000'000,
                 [&](const std::vector<Point>& points, std::uint64_t /*samples*/) {
                   std::vector<Scores> scores(points.size());
                   std::ranges::transform(points, scores.begin(), score);
                   return scores;
                 }});
}

double ramp(double x, double width) { return std::clamp(x / width, 0.0, 1.0); }

TEST(Search, SolvesCoupledEquations) {
  const Point found = search_for({{6, 6}, {5, 5}, {3, 3}}, {9, 9, 9}, [](const Point& x) {
    return Scores{x[0] * x[1], x[0] + x[1], 5 * (x[0] - x[1]) + 2 * x[2] * x[2]};
  });
  EXPECT_NEAR(found[0], 2, 0.002);
  EXPECT_NEAR(found[1], 3, 0.002);
  EXPECT_NEAR(found[2], 2, 0.002);
}

TEST(Search, FindsANarrowStepBetweenPlateaus) {
  const Point found = search_for({{1, 1}}, {0}, [](const Point& x) {
    return Scores{x[0] < 3.31 ? 0.0 : x[0] < 3.33 ? 1.0 : 3.0};
  });
  EXPECT_NEAR(found[0], 3.32, 0.0101);
}

TEST(Search, CrossesPlateausOnSeveralAxes) {
  const Point found = search_for({{0.3, 0.3}, {0.2, 0.2}, {0.1, 0.1}}, {0, 0, 0}, [](const Point& x) {
    const double a = ramp(x[0] - 7.1, 0.02), b = ramp(x[1] - 2.3, 0.02), c = ramp(x[2] - 4.9, 0.02);
    return Scores{a, (1 - a) * b, (1 - a) * (1 - b) * c};
  });
  EXPECT_NEAR(found[0], 7.1 + 0.3 / 50, 1e-4);
  EXPECT_NEAR(found[1], 2.3 + 0.2 / 0.7 / 50, 1e-4);
  EXPECT_NEAR(found[2], 4.9 + 0.1 / 0.5 / 50, 1e-4);
}

// On few samples the plateau seems to meet the goal.
TEST(Search, LeavesAPlateauThatJustMisses) {
  const Point found = search({{{0, 10}},
                              {{1.004, 1.004}},
                              {1},
                              1'000'000,
                              [](const std::vector<Point>& points, std::uint64_t samples) {
                                std::vector<Scores> scores(points.size());
                                std::ranges::transform(points, scores.begin(), [&](const Point& x) {
                                  return Scores{(samples < 1'000'000 ? 1.004 : 1) + ramp(x[0] - 7, 1)};
                                });
                                return scores;
                              }});
  EXPECT_NEAR(found[0], 7.004, 0.0011);
}

TEST(Search, FindsNarrowPeaksNearZeroAndWithinAJump) {
  for (const auto& [foot, beyond] : {std::pair(0.002, 0.0), std::pair(6.123, 0.2)}) {
    const auto height = [foot = foot, beyond = beyond](const Point& x) {
      return Scores{ramp(x[0] - foot, 0.002) - (1 - beyond) * ramp(x[0] - foot - 0.002, 0.002)};
    };
    EXPECT_NEAR(height(search_for({{0.7, 0.7}}, {9}, height))[0], 0.7, 0.001) << foot;
  }
}

// Each score is flat but for a thin band, and no axis leads from one band along the other.
TEST(Search, FindsWhereTwoBandsCross) {
  const Point found = search_for({{0.5, 0.5}, {0.5, 0.5}}, {0, 0}, [](const Point& x) {
    return Scores{ramp(x[0] + x[1] - 9.95, 0.1), ramp(x[0] - x[1] - 5.95, 0.1)};
  });
  EXPECT_NEAR(found[0], 8, 0.001);
  EXPECT_NEAR(found[1], 2, 0.001);
}

TEST(Search, GivesAWholeNumberForACount) {
  const Point found = search_for({{3, 3}, {1.25, 1.25}}, {0, 0},
                                 [](const Point& x) { return Scores{std::floor(x[0]), x[1]}; });
  EXPECT_EQ(found, (Point{3, 1.25}));
}

TEST(Search, KeepsAStartThatWillDoAndOtherwiseLeavesRoom) {
  const auto identity = [](const Point& x) { return x; };
  EXPECT_EQ(search_for({{4, 8}}, {4.321}, identity), Point{4.321});
  EXPECT_EQ(search_for({{4, 8}}, {1}, identity), Point{6});
}

TEST(Search, ComesNearestToWhatCannotBeReachedAndAvoidsWhatCannotBeScored) {
  EXPECT_EQ(search_for({{50, 50}}, {1}, [](const Point& x) { return x[0] < 5 ? Scores{} : x; }), Point{10});
}

}  // namespace
}  // namespace oddsmith::stats
