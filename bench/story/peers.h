// The worlds as a programmer would write them without Oddsmith. Each returns what it counted, and the
// benchmark checks that against the engine, so that a peer cannot be quick by being wrong.
#pragma once

#include <array>
#include <cstdint>
#include <random>

namespace oddsmith::bench {

// fight, flee, parley
using SixCounts = std::array<std::uint64_t, 3>;

SixCounts six_compiled_in(std::mt19937& generator, std::uint64_t samples);
// The limit: the engine's own random streams, and all the rest in registers. Takes whole blocks.
SixCounts six_hand_fused(std::uint64_t seed, std::uint64_t samples);

// These return the number of events of each verb, in file order.
std::vector<std::uint64_t> web_hand_written(std::mt19937& generator, std::uint64_t threads);
std::vector<std::uint64_t> tavern_hand_written(std::mt19937& generator, std::uint64_t threads);
std::vector<std::uint64_t> fight_hand_written(std::mt19937& generator, std::uint64_t threads);
// `rest` cards must pass before one comes again.
std::vector<std::uint64_t> kingdom_hand_written(std::mt19937& generator, std::uint64_t threads, int rest);

}  // namespace oddsmith::bench
