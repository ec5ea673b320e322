// A threadtest's --rare and --progress.
#pragma once

#include "oddsmith/rare/estimate.h"
#include "oddsmith/run/options.h"

namespace oddsmith::run {

struct RareRequest {
  std::optional<std::string> outcome, progress;

  Options options();
  // Nothing without --rare. Throws Error for a mistake in either flag.
  std::optional<rare::Question> question(const threads::Playable& story) const;
};

}  // namespace oddsmith::run
