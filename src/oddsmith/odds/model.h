// What is known of each item of a sampler before any question is asked: its rate and its chain.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "oddsmith/odds/hit_chain.h"
#include "oddsmith/odds/numbers.h"
#include "oddsmith/odds/sampler.h"

namespace oddsmith::odds {

struct SolvedChain {
  HitChain chain;
  std::vector<double> shares;
};

struct ItemModel {
  std::string name;
  Rate rate;
  std::optional<std::uint64_t> max_drought = std::nullopt;  // empty where there is no bound
  std::optional<std::uint64_t> max_streak = std::nullopt;
  std::shared_ptr<const SolvedChain> memory = nullptr;  // null if the draws are independent
};

struct SamplerModel {
  std::vector<ItemModel> items = {};
  std::optional<NumberOdds> numbers = std::nullopt;  // dice and normal
  std::optional<double> prd_constant = std::nullopt;
  std::optional<std::uint64_t> outcomes = std::nullopt;  // dice whose every chance is a count of these
};

// Throws Error for bad settings, and for a chain past the limits in chains.h.
SamplerModel model_sampler(const SamplerSpec& spec);

}  // namespace oddsmith::odds
