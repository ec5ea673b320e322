#include "oddsmith/battery/suite.h"

#include "oddsmith/battery/checks/checks.h"

namespace oddsmith::battery {

std::vector<Test> suite(const Source& source, const Request& request) {
  constexpr std::size_t mebibyte = 1 << 20;
  // Tests that need keys of many bits need more words if each has few.
  const auto words_for = [bits = source.shape.bits](std::size_t keys, unsigned key_bits) {
    return keys * ((key_bits + bits - 1) / bits);
  };
  std::vector<Test> tests = {
      {"bit frequency", "Some bit is set too often or too seldom, so a coin toss made from it is unfair.",
       plan_bit_frequency, 64},
      {"byte frequency",
       "Some values come up more than others, so a loot table will not pay its stated odds.",
       plan_byte_frequency, 256 * least_expected + 8},
      {"frequency", "Dice thrown with it favour some faces.", plan_dice_frequency, words_for(1024, 8)},
      {"serial pairs", "One throw of a die tells something about the next.", plan_serial_pairs,
       words_for(4096, 8)},
      {"coupon collector", "Collecting a full set takes too long or too short a time.", plan_coupon_collector,
       words_for(8192, 8)},
      {"birthday spacings", "Runs of dice fall into a regular pattern.", plan_dice_spacings,
       words_for(4096, 8)},
      {"bit pairs", "One bit tells something about another, so choices that should be unrelated go together.",
       plan_bit_pairs, 256},
      {"patterns", "Some short runs of values are favoured, so streaks and combinations have the wrong odds.",
       plan_patterns, 4096},
      {"gaps", "Values come back too soon or too late, so droughts have the wrong length.", plan_gaps,
       words_for(4096, 8)},
      {"repeated words",
       "Values repeat too often or too seldom, the mark of a small state: "
       "long runs and big maps will show it.",
       plan_repeated_words, 256},
      {"collisions", "Runs of values repeat too often or too seldom, so some deals and maps can never occur.",
       plan_collisions, words_for(256, 16)},
      {"linear complexity",
       "A bit follows a linear rule, so a player who records enough values can predict it for ever.",
       plan_linear_complexity, 128, 16 * mebibyte, true},
      {"binary rank",
       "Some bits are xors of others nearby, so a run of values holds less chance than it seems to.",
       plan_binary_rank, words_for(64, 64), 16 * mebibyte},
      {"differences",
       "Values a fixed distance apart move in step, as in a linear congruence: "
       "grids and maps will show stripes.",
       plan_differences, 256, 0, true},
      {"lattice",
       "Points made from successive values lie on a few planes, and the next value can be predicted.",
       plan_lattice, 512, 4 * mebibyte, true},
      {"lagged sums",
       "A value is nearly a sum, difference, xor or multiple of earlier ones, so it can be predicted.",
       plan_lagged_sums, 1024, 16 * mebibyte, true},
      {"spacings in 1 to 8 dimensions",
       "Points made from successive values are too evenly spaced, so scattered objects line up.",
       plan_spacings, words_for(1024, 24)},
      {"decimated spacings",
       "Values far apart are too evenly spaced, "
       "which shows if each frame or row draws the same number of them.",
       plan_decimated_spacings, 32768},
      {"repeated differences",
       "Steps between values recur, as when a counter is hashed too lightly: "
       "neighbouring tiles will be related.",
       plan_repeated_differences, words_for(1024, 16)},
      {"Hamming weights",
       "The ones in a value, or in a run of values, add up wrongly, so sums of many throws are a little off.",
       plan_hamming_weights, 8192},
  };
  if (source.with_seed) {
    tests.push_back(
        {seeding_test,
         "Neighbouring seeds give related streams, so levels seeded 1, 2, 3 will resemble each other.",
         [&source, seed = request.seed](const Sample& sample, Probes& probes) {
           plan_consecutive_seeds(source, seed, sample, probes);
         },
         mebibyte / (source.shape.word / 8), mebibyte});
  }
  return tests;
}

}  // namespace oddsmith::battery
