// The words of the generator reports that their pages use too.
#pragma once

#include <string>
#include <string_view>

#include "oddsmith/battery/battery.h"

namespace oddsmith::report::rng {

std::string_view name(battery::Verdict verdict);
// "512 B", "64 KiB", "1.5 GiB"
std::string size(std::uint64_t bytes);
// What the verdict means for a game.
std::string summary(const battery::Result& result);

}  // namespace oddsmith::report::rng
