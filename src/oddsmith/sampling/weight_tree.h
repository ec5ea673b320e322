// The binary tree of sums behind DynamicWeighted and Urn. A sum is always recomputed from its two children,
// never adjusted, so the tree depends only on the weights that it holds now and cannot drift.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "oddsmith/random/strict.h"
#include "oddsmith/random/uniform.h"

namespace oddsmith::detail {

class WeightTree {
 public:
  explicit WeightTree(std::vector<double> weights) : weights_(std::move(weights)) {
    while (leaves_ < weights_.size()) leaves_ *= 2;
    sums_.resize(2 * leaves_);
    for (const double weight : weights_) drawable_ += weight > 0;
    rebuild();
  }

  const std::vector<double>& weights() const { return weights_; }
  // How many weights are above zero.
  std::size_t drawable() const { return drawable_; }
  double total() const { return sums_[1] / scale_; }

  void set(std::size_t item, double weight) {
    drawable_ = drawable_ + (weight > 0) - (weights_[item] > 0);
    weights_[item] = weight;
    std::size_t node = leaves_ + item;
    Strict sum = Strict(weight) * scale_;
    sums_[node] = sum.value();
    for (; node > 1; node /= 2) {
      sum += sums_[node ^ 1];
      sums_[node / 2] = sum.value();
    }
    if (drawable_ > 0 && !(sum > 0x1p-500 && sum < 0x1p500)) rebuild();
  }

  // Needs a drawable item.
  template <class Generator>
  std::size_t draw(Generator& generator) const {
    Strict target = Strict(unit_double(generator)) * sums_[1];
    std::size_t node = 1;
    while (node < leaves_) {
      node *= 2;
      // Rounding can leave the target past the end, so an empty right side is ruled out by itself.
      const int right = int{target.value() >= sums_[node]} & int{sums_[node + 1] > 0};
      target -= Strict(sums_[node]) * right;
      node += static_cast<std::size_t>(right);
    }
    return node - leaves_;
  }

 private:
  // Scales by a power of two, which changes no draw, so that the sums neither overflow nor lose digits.
  void rebuild() {
    int exponent = 0;
    std::frexp(*std::max_element(weights_.begin(), weights_.end()), &exponent);
    scale_ = std::ldexp(1.0, std::clamp(-exponent, -1000, 1000));
    for (std::size_t item = 0; item < weights_.size(); ++item)
      sums_[leaves_ + item] = weights_[item] * scale_;
    for (std::size_t node = leaves_ - 1; node >= 1; --node) {
      sums_[node] = (Strict(sums_[2 * node]) + sums_[2 * node + 1]).value();
    }
  }

  std::vector<double> weights_;
  std::vector<double> sums_;  // node n has the children 2n and 2n + 1
  std::size_t leaves_ = 1;
  std::size_t drawable_ = 0;
  double scale_ = 1;
};

}  // namespace oddsmith::detail
