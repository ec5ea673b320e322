// The limits on work, which is counted and never timed.
#pragma once

#include <cstdint>

#include "oddsmith/base/error.h"

namespace oddsmith::story::exact {

// Past a limit on work or memory. The message continues "the world has ...".
struct TooLarge : Error {
  using Error::Error;
};

// Of branches to follow.
struct Budget {
  std::uint64_t spent = 0, most = ~0ULL;

  void spend(std::uint64_t branches) {
    spent += branches;
    if (spent > most) throw TooLarge("too many ways for one step to go");
  }
};

}  // namespace oddsmith::story::exact
