// The coupon collector's test (Knuth, TAOCP 3.3.2 E): how many values it takes to see all d of them.
//
//   stats::CouponCollector collector(6, 50);
//   for (const unsigned roll : rolls) collector.add(roll);  // 0 to 5
//   const double p = collector.test(5).p();
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "oddsmith/stats/chi_square.h"

namespace oddsmith::stats {

// The chances that a set takes d, d + 1, ..., longest - 1 values and, last, `longest` or more.
std::vector<double> coupon_length_chances(std::size_t values, std::size_t longest);

// A set ends at `longest` values even if it is not whole, so a stream that lacks a value fails the test
// rather than stalling it.
class CouponCollector {
 public:
  CouponCollector(std::size_t values, std::size_t longest);

  void add(std::size_t value) {
    missing_ -= static_cast<std::size_t>(last_set_of_[value] != set_);
    last_set_of_[value] = set_;
    ++length_;
    if (missing_ == 0 || length_ == longest_) {
      ++lengths_[length_ - last_set_of_.size()];
      ++set_;
      length_ = 0;
      missing_ = last_set_of_.size();
    }
  }

  // Counts of finished sets, in the order of coupon_length_chances.
  std::span<const std::uint64_t> lengths() const { return lengths_; }
  ChiSquare test(double least_expected) const;

 private:
  std::vector<std::uint64_t> last_set_of_;
  std::vector<std::uint64_t> lengths_;
  std::size_t longest_;
  std::size_t missing_;
  std::size_t length_ = 0;
  std::uint64_t set_ = 1;
};

}  // namespace oddsmith::stats
