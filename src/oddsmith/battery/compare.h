// Tests and times built-in generators side by side.
#pragma once

#include <span>
#include <vector>

#include "oddsmith/battery/battery.h"
#include "oddsmith/battery/generators.h"

namespace oddsmith::battery {

struct Comparison {
  Generator generator;
  Result result;
  double bytes_per_second = 0;  // of live bits, on one core; the one figure that differs from run to run
};

// Each generator is opened with the request's seed. If cancelled, returns those that were finished.
std::vector<Comparison> compare(std::span<const Generator> chosen, const Request& request,
                                const parallel::Control& control = {});

}  // namespace oddsmith::battery
