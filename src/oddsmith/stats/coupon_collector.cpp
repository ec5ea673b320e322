#include "oddsmith/stats/coupon_collector.h"

#include <numeric>

#include "oddsmith/base/error.h"

namespace oddsmith::stats {
namespace {

std::size_t coupon_cells(std::size_t values, std::size_t longest) {
  if (values < 2 || longest <= values)
    throw Error("cannot collect {} coupons in at most {} draws", values, longest);
  return longest - values + 1;
}

}  // namespace

// Steps the number of different values seen, which avoids the overflow of Stirling numbers.
std::vector<double> coupon_length_chances(std::size_t values, std::size_t longest) {
  std::vector<double> chances(coupon_cells(values, longest));
  const auto d = static_cast<double>(values);
  std::vector<double> seen(values);
  seen[1] = 1;
  for (std::size_t length = 2; length < longest; ++length) {
    if (length >= values) chances[length - values] = seen.back() / d;
    for (std::size_t k = values - 1; k >= 1; --k) {
      seen[k] = (seen[k] * static_cast<double>(k) + seen[k - 1] * static_cast<double>(values - k + 1)) / d;
    }
  }
  chances.back() = std::accumulate(seen.begin(), seen.end(), 0.0);
  return chances;
}

CouponCollector::CouponCollector(std::size_t values, std::size_t longest)
    : last_set_of_(values), lengths_(coupon_cells(values, longest)), longest_(longest), missing_(values) {}

ChiSquare CouponCollector::test(double least_expected) const {
  return chi_square(lengths_, coupon_length_chances(last_set_of_.size(), longest_), least_expected);
}

}  // namespace oddsmith::stats
