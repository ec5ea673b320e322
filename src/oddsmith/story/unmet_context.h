#pragma once

#include "oddsmith/threads/playable.h"

namespace oddsmith::story {

// No draw meets the context. Other constants may, and a quicktest in theory needs none.
struct UnmetContext : threads::Unplayable {
  using Unplayable::Unplayable;
};

}  // namespace oddsmith::story
