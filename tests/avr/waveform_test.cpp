#include "oddsmith/avr/waveform.h"

#include <gmock/gmock.h>

namespace oddsmith::avr {
namespace {

// Each pulse is its high and then its low time, in cycles of 62.5 ns.
std::vector<WireFrame> decode(const std::vector<std::pair<int, int>>& pulses) {
  WaveformDecoder decoder(table::timings[0]);
  std::vector<WireFrame> frames;
  std::uint32_t cycle = UINT32_MAX - 30;  // the count wraps around on the way
  for (const auto& [high, low] : pulses) {
    if (const auto frame = decoder.add_pulse(cycle, high)) frames.push_back(*frame);
    cycle += high + low;
  }
  frames.push_back(decoder.finish().value());
  return frames;
}

TEST(Waveform, ReadsTheHighestBitFirstAndSplitsFramesAtTheLatch) {
  const auto frames =
      decode({{14, 6}, {10, 4}, {4, 10}, {6, 25}, {5, 15}, {25, 6}, {5, 15}, {14, 4500}, {5, 15}});
  ASSERT_EQ(frames.size(), 2U);
  EXPECT_THAT(frames[0].bytes, testing::ElementsAre(0b1100'0101));
  EXPECT_EQ(frames[0].fault, "");
  EXPECT_EQ(frames[1].bits, 1U);
}

TEST(Waveform, FindsAPulseOneCycleOutsideItsWindow) {
  EXPECT_EQ(decode({{7, 13}})[0].fault, "bit 0, a 0, was high for 437.5 ns, outside 220 to 380");
  EXPECT_EQ(decode({{5, 15}, {14, 7}, {5, 15}})[0].fault,
            "bit 1, a 1, was low for 437.5 ns, outside 220 to 420");
  EXPECT_NE(decode({{9, 6}})[0].fault, "");
  EXPECT_NE(decode({{5, 4400}, {5, 15}})[0].fault, "");  // too short for a latch
}

}  // namespace
}  // namespace oddsmith::avr
