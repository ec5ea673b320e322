#include "oddsmith/parallel/driver.h"

#include <gtest/gtest.h>

#include <stdexcept>

namespace oddsmith::parallel {
namespace {

std::pair<std::uint64_t, Range> sum_of(Range work, const Control& control,
                                       std::atomic<bool>* cancel = nullptr) {
  const auto add = [cancel](std::uint64_t& sum, Range chunk) {
    for (std::uint64_t i = chunk.begin; i < chunk.end; ++i) sum += i;
    if (cancel != nullptr && chunk.begin > 500) *cancel = true;
  };
  return reduce(work, 7, control, std::uint64_t{0}, add, [](auto& total, auto part) { total += part; });
}

TEST(Driver, VisitsEachItemOnceWithAnyNumberOfJobs) {
  for (const unsigned jobs : {0U, 1U, 2U, 64U}) {
    EXPECT_EQ(sum_of({10, 1001}, {.jobs = jobs}), std::pair(std::uint64_t{500500 - 45}, Range{10, 1001}));
  }
}

TEST(Driver, ACancelledRunHasDoneAPrefix) {
  std::atomic<bool> cancel{false};
  const auto [sum, done] = sum_of({0, 1ULL << 60}, {.cancel = &cancel}, &cancel);
  EXPECT_LT(done.end, 1ULL << 60);
  EXPECT_EQ(sum, done.end * (done.end - 1) / 2);
}

TEST(Driver, ChunksReachTheEndOfTheNumberRange) {
  const Range work{~0ULL - 10, ~0ULL};
  std::atomic<std::uint64_t> items{0};
  EXPECT_EQ(for_each_chunk(work, 4, {}, [&](Range chunk) { items += chunk.size(); }), work);
  EXPECT_EQ(items, 10U);
}

TEST(Driver, AnExceptionStopsEveryWorker) {
  const auto body = [](Range chunk) {
    if (chunk.begin == 3) throw std::invalid_argument("three");
  };
  EXPECT_THROW(for_each_chunk({0, 1ULL << 60}, 1, {}, body), std::invalid_argument);
}

}  // namespace
}  // namespace oddsmith::parallel
