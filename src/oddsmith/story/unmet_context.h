#pragma once

#include "oddsmith/base/error.h"

namespace oddsmith::story {

// No draw meets the context. Other constants may, and a quicktest in theory needs none.
struct UnmetContext : Error {
  using Error::Error;
};

}  // namespace oddsmith::story
