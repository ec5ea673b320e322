// Text, floats and die faces fail as raw words however good their generator is, so they get no verdict.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "oddsmith/battery/source.h"

namespace oddsmith::battery {

inline constexpr std::size_t disguise_bytes = 16 << 10;  // enough of an input's start to tell

// Sentences on what an input holds, if that is not raw words, and on how to test it.
std::optional<std::string> disguise_of(std::span<const std::byte> start, Shape shape);

}  // namespace oddsmith::battery
