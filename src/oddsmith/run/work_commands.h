// The commands that can be cut into ranges of work, and so be runs of a job.
#pragma once

#include "oddsmith/run/battery/rng_compare.h"
#include "oddsmith/run/battery/rng_test.h"
#include "oddsmith/run/story/compare.h"
#include "oddsmith/run/story/quicktest.h"
#include "oddsmith/run/story/side_by_side.h"
#include "oddsmith/run/table/sweep.h"

namespace oddsmith::run {

inline Status status_of(const WorkResult& result) {
  return std::visit([](const auto& held) { return held.status; }, result);
}

}  // namespace oddsmith::run
