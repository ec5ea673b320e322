// The flags that `rng test` and `rng compare` share.
#pragma once

#include <fmt/format.h>

#include "oddsmith/battery/battery.h"
#include "oddsmith/io/numbers.h"
#include "tools/cli/common_flags.h"

namespace oddsmith::cli {

inline void add_battery_flags(Flags& flags, battery::Request& request) {
  flags.add("--max-bytes", "N",
            fmt::format("Stop after so many bytes, such as 1M or 16G (default {}M)", request.max_bytes >> 20),
            [&request](const std::string& text) { request.max_bytes = io::parse_bytes(text); });
  add_seed_flag(flags, request.seed);
}

}  // namespace oddsmith::cli
