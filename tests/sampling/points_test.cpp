#include <gmock/gmock.h>

#include "oddsmith/sampling/sampling.h"

namespace oddsmith::sampling {
namespace {

TEST(JitteredPoints, PutFourInEachOf64Cells) {
  auto cells = *JitteredPoints::make(8, 8);
  Sfc64 random(1);
  std::vector<int> counts(64);
  for (int i = 0; i < 256; ++i) {
    const Point point = cells.draw(random);
    ++counts.at(static_cast<int>(point.y * 8) * 8 + static_cast<int>(point.x * 8));
  }
  EXPECT_THAT(counts, testing::Each(4));
}

TEST(R2Points, KeepThePublishedStepsAtAnyIndex) {
  R2Points points;
  for (int leap = 0; leap < 3; ++leap, points.skip(1'000'000'000'000)) {
    const Point first = points.next();
    const Point second = points.next();
    EXPECT_NEAR(std::fmod(second.x - first.x + 1, 1), 0.7548776662466927, 5e-16);
    EXPECT_NEAR(std::fmod(second.y - first.y + 1, 1), 0.5698402909980532, 5e-16);
  }
}

TEST(PoissonDisk, KeepsItsDistanceAndFillsTheArea) {
  Sfc64 random(1);
  const std::vector<Point> points = *poisson_disk(random, 0.7, {30, 11});
  EXPECT_GT(points.size(), 0.6 * 30 * 11 / (0.7 * 0.7));
  for (std::size_t i = 0; i < points.size(); ++i) {
    ASSERT_TRUE(points[i].x >= 0 && points[i].x < 30 && points[i].y >= 0 && points[i].y < 11);
    for (std::size_t j = 0; j < i; ++j)
      ASSERT_GE(std::hypot(points[i].x - points[j].x, points[i].y - points[j].y), 0.7);
  }
  for (const std::size_t count : {0, 1, 2, 3, 500}) EXPECT_EQ(poisson_disk_of(random, count)->size(), count);
  EXPECT_FALSE(poisson_disk(random, 1e-9));
}

}  // namespace
}  // namespace oddsmith::sampling
