// Where chance alone keeps a count or a mean.
#pragma once

#include <cstdint>

#include "oddsmith/stats/interval.h"

namespace oddsmith::report::html {

struct FairBand {
  double observed = 0;
  double expected = 0;
  stats::Interval usual = {};  // holds this one value in at least 19 fair logs of 20
  stats::Interval limit = {};  // holds all the chart's values at once, as often

  bool is_odd() const { return observed < limit.low || observed > limit.high; }
  // With each number replaced by (number - shift) * scale.
  FairBand rescaled(double shift, double scale) const;
};

// From the binomial's exact quantiles. The chart has so many `values`.
FairBand count_band(std::uint64_t count, std::uint64_t trials, double chance, std::size_t values);
FairBand mean_band(double mean, double expected, double standard_error, std::size_t values);

}  // namespace oddsmith::report::html
