// The exact chance of a count, or of two counts together.
#pragma once

#include "oddsmith/dice/chance.h"
#include "oddsmith/run/host.h"
#include "oddsmith/run/options.h"

namespace oddsmith::run {

struct ChanceRequest {
  struct Count {
    std::optional<std::uint64_t> at_least, at_most, exactly;
    std::optional<double> chance;
  };

  std::uint64_t trials = 0;
  Count first, second;
  std::optional<double> both;

  Options options();
};

struct ChanceResult {
  dice::ChanceQuestion question;
  dice::ChanceAnswer answer;
};

ChanceResult perform(const ChanceRequest& request, const Host& host);

}  // namespace oddsmith::run
