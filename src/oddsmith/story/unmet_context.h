#pragma once

#include "oddsmith/base/detailed_error.h"

namespace oddsmith::story {

// No draw meets the context. Other constants may, and a quicktest in theory needs none.
struct UnmetContext : DetailedError {
  using DetailedError::DetailedError;
};

}  // namespace oddsmith::story
