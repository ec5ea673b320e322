#pragma once

#include <span>

#include "oddsmith/battery/compare.h"
#include "oddsmith/report/html/page.h"

namespace oddsmith::report::html {

struct TestedStream {
  std::string name;
  battery::Verdict verdict = battery::Verdict::pass;
  std::uint64_t bytes = 0;
};
// Ranked by verdict, then by how long each held out.
Html endurance_chart(std::vector<TestedStream> streams);

Page generators_page(std::span<const battery::Comparison> rows, const battery::Request& request);

}  // namespace oddsmith::report::html
