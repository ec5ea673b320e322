#pragma once

#include <gtest/gtest.h>

#include "oddsmith/simd/targets.h"

namespace oddsmith::table {

template <class Body>
void on_every_target(Body body) {
  for (const std::string& target : simd::available_targets()) {
    SCOPED_TRACE(target);
    simd::select_target(target);
    body();
  }
  simd::select_target("auto");
}

}  // namespace oddsmith::table
