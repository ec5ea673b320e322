#include <gmock/gmock.h>

#include "oddsmith/sampling/sampling.h"

namespace oddsmith::sampling {
namespace {

// NOLINTBEGIN(performance-unnecessary-copy-initialization): drawing changes only some of the samplers
template <class Sampler>
void expect_to_resume(const Result<Sampler>& fresh) {
  Sampler played = *fresh;
  Pcg32 random(3);
  for (int turn = 0; turn < 25; ++turn, played.draw(random)) {
    Sampler loaded = *fresh;
    Pcg32 loaded_random(0);
    ASSERT_FALSE(restore(save(random, played), loaded_random, loaded));
    Sampler unsaved = played;
    Pcg32 unsaved_random = random;
    for (int i = 0; i < 40; ++i) ASSERT_EQ(loaded.draw(loaded_random), unsaved.draw(unsaved_random));
  }
}
// NOLINTEND(performance-unnecessary-copy-initialization)

TEST(Save, EverySamplerResumes) {
  expect_to_resume(Weighted::make({1, 2}));
  expect_to_resume(DynamicWeighted::make({1, 2}));
  expect_to_resume(Urn::make({1, 2, 0, 0.3}));
  expect_to_resume(Bag::make({2, 3, 1}, Refill::no_repeat));
  expect_to_resume(TokenBag<std::string>::make({"a", "b", "a"}));
  expect_to_resume(Reroll::make({1, 2, 3}, {2, 3}));
  expect_to_resume(Prd::make(0.2));
  expect_to_resume(Accumulator::make(0.3));
}

TEST(Save, ARefusedRestoreChangesNothing) {
  SplitMix64 random(1);
  auto bag = *Bag::make({2, 1});
  const std::string before = save(random, bag);
  std::string damaged = save(SplitMix64(2), bag);
  damaged[10] ^= 1;
  for (const std::string& text : {std::string(), damaged, before.substr(0, 14), save(SplitMix64(2)),
                                  save(SplitMix64(2), *Bag::make({1, 2})), save(SplitMix64(2), bag, bag)}) {
    EXPECT_TRUE(restore(text, random, bag)) << text;
    EXPECT_EQ(save(random, bag), before);
  }
}

}  // namespace
}  // namespace oddsmith::sampling
