#pragma once

#include <gtest/gtest.h>

#include "oddsmith/simd/targets.h"

namespace oddsmith::test {

// Runs one test body on every SIMD target of this CPU.
template <class Body>
void on_each_target(Body body) {
  for (const std::string& target : simd::available_targets()) {
    SCOPED_TRACE(target);
    simd::select_target(target);
    body();
    ASSERT_EQ(simd::selected_target(), target) << "the kernels ran on another target";
  }
  simd::select_target("auto");
}

}  // namespace oddsmith::test
