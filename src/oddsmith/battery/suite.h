// The tests of the battery, and what each means.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "oddsmith/battery/battery.h"
#include "oddsmith/battery/probe.h"

namespace oddsmith::battery {

inline constexpr std::string_view seeding_test = "consecutive seeds";

struct Test {
  std::string_view name;
  std::string_view meaning;
  // Adds the probes that suit a sample of this size, which has at least `least_words`.
  Plan plan;
  std::size_t least_words = 0;
  // If not 0, the test is at its full strength on so many bytes, and later rounds keep that result.
  std::size_t enough_bytes = 0;
  // Whether to read the start of the stream as words of 32 and 64 bits too, in case it was made of those.
  bool tries_other_words = false;
};

// In the order of the report. Of equal p-values the earliest is blamed, so the plainest flaws come first.
std::vector<Test> suite(const Source& source, const Request& request);

}  // namespace oddsmith::battery
