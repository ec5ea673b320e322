// Each function plans one test: it adds the probes that suit the size and shape of the sample.
#pragma once

#include "oddsmith/battery/probe.h"

namespace oddsmith::battery {

// bits.cpp
void plan_bit_frequency(const Sample& sample, Probes& probes);
void plan_bit_pairs(const Sample& sample, Probes& probes);
void plan_differences(const Sample& sample, Probes& probes);

// dice.cpp
void plan_dice_frequency(const Sample& sample, Probes& probes);
void plan_serial_pairs(const Sample& sample, Probes& probes);
void plan_coupon_collector(const Sample& sample, Probes& probes);
void plan_dice_spacings(const Sample& sample, Probes& probes);

// patterns.cpp
void plan_byte_frequency(const Sample& sample, Probes& probes);
void plan_patterns(const Sample& sample, Probes& probes);

// gaps.cpp, weights.cpp
void plan_gaps(const Sample& sample, Probes& probes);
void plan_hamming_weights(const Sample& sample, Probes& probes);

// spacings.cpp
void plan_spacings(const Sample& sample, Probes& probes);
void plan_decimated_spacings(const Sample& sample, Probes& probes);

// repeats.cpp
void plan_repeated_words(const Sample& sample, Probes& probes);
void plan_collisions(const Sample& sample, Probes& probes);
void plan_repeated_differences(const Sample& sample, Probes& probes);

// linearity.cpp, lags.cpp, multiples.cpp, lattice.cpp
void plan_linear_complexity(const Sample& sample, Probes& probes);
void plan_binary_rank(const Sample& sample, Probes& probes);
void plan_lagged_sums(const Sample& sample, Probes& probes);
void plan_lagged_multiples(const Sample& sample, Probes& probes);  // a part of "lagged sums"
void plan_lattice(const Sample& sample, Probes& probes);

// seeds.cpp
void plan_consecutive_seeds(const Source& source, std::uint64_t seed, const Sample& sample, Probes& probes);

}  // namespace oddsmith::battery
