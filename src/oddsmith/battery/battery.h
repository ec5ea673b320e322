// Tests a stream of random words in rounds of growing size, until it fails or the budget is spent.
// The result depends on the stream and the request alone, not on the cores or the SIMD target.
//
//   const battery::Result result = battery::run_battery(battery::find_generator("pcg32").open(1));
//   if (result.verdict == battery::Verdict::fail) std::puts(result.worst().meaning.c_str());
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "oddsmith/battery/source.h"
#include "oddsmith/parallel/driver.h"

namespace oddsmith::battery {

inline constexpr std::uint64_t default_max_bytes = std::uint64_t{256} << 20;
inline constexpr double fail_below = 1e-9;
inline constexpr double suspicious_below = 1e-3;

struct Request {
  std::uint64_t max_bytes = default_max_bytes;
  std::uint64_t seed = 1;  // picks the run of seeds to compare, for a source that has with_seed
};

enum class Verdict { pass, suspicious, fail };
enum class Ending { budget, failure, end_of_input, cancelled };

constexpr Verdict verdict_for(double p_adjusted) {
  if (p_adjusted < fail_below) return Verdict::fail;
  return p_adjusted < suspicious_below ? Verdict::suspicious : Verdict::pass;
}

struct TestResult {
  std::string name;
  double p = 1;           // corrected for the places in which this test looked
  double p_adjusted = 1;  // and for the number of tests and rounds
  std::string where;      // the place with the least p, such as "bit 13"
  std::string meaning;    // what a failure would mean for a game
};

struct SkippedTest {
  std::string name;
  std::uint64_t bytes_needed = 0;
};

struct Result {
  Shape shape;
  Verdict verdict = Verdict::pass;
  double p = 1;             // the least p_adjusted
  std::uint64_t bytes = 0;  // tested
  Ending ending = Ending::budget;
  std::vector<TestResult> tests;  // as of the last round; empty only if cancelled in the first
  std::vector<SkippedTest> skipped;
  std::vector<std::string> hints;  // signs that a failing input is not what the shape says

  // The test with the least p, but a flaw in the stream comes before one in the seeding.
  const TestResult& worst() const;
  // Whether the test of consecutive seeds is the only one that fails.
  bool only_seeding_fails() const;
  // How far from 1/2 the chance of one bit can be and still pass, about half the time.
  double unseen_bias() const;
};

// Throws Error for an impossible shape, or if there are too few bytes for any test.
Result run_battery(const Source& source, const Request& request = {}, const parallel::Control& control = {});

}  // namespace oddsmith::battery
