// How a learned player chooses.
#pragma once

#include "oddsmith/players/learned/network.h"

namespace oddsmith::players::learned {

// The choices of one thread: by the key of a sight, the place that was taken there.
using Book = std::unordered_map<std::uint64_t, std::uint32_t>;

std::uint64_t key_of(const threads::Sight& sight);

struct Policy {
  std::shared_ptr<const Network> network = {};  // without one, all options are as good
  std::shared_ptr<const Book> book = {};        // it overrules the network
  // Above 0, options that seem nearly as good are taken too, by a softmax of the outputs. That gets a player
  // out of a round of choices in which each seems a little better than going on.
  float temperature = 0;
  // If no output is above this, all are as good. So a player who has lost does not mark time.
  float despair = -std::numeric_limits<float>::infinity();
};

// Weighs the prospects of one sight after another.
class Judge {
 public:
  explicit Judge(Policy policy, double skill = 1) : policy_(std::move(policy)), skill_(skill) {}

  // The place that the policy takes.
  std::size_t operator()(const threads::Sight& sight);
  // Both are of the last sight.
  std::span<const std::uint32_t> best() const { return best_; }
  std::span<const float> outputs() const { return outputs_; }

 private:
  std::size_t sampled(float top, double luck);

  Policy policy_;
  double skill_;
  std::vector<float> outputs_, sums_;
  Network::Room room_;
  std::vector<std::uint32_t> best_;
};

}  // namespace oddsmith::players::learned
