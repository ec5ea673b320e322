// What the import of a SweepWeave project repaired. It comes before the odds, which depend on it.
#pragma once

#include "oddsmith/report/html/page.h"

namespace oddsmith::report {

struct Repairs {
  std::string project;
  std::vector<std::string> lines;
};

inline constexpr std::size_t most_repairs_in_a_report = 20;

// Empty if there are none.
std::string repairs_text(const Repairs& repairs, std::size_t most = most_repairs_in_a_report);
html::Finding repairs_finding(const Repairs& repairs);

}  // namespace oddsmith::report
