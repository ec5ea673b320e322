#include "bench/story/peers.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bench/story/hand_fused_simd.cpp"
#include <hwy/foreach_target.h>

#include "oddsmith/simd/draws-inl.h"

HWY_BEFORE_NAMESPACE();
namespace oddsmith::bench::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
namespace lanes = simd::HWY_NAMESPACE;

SixCounts six_blocks(std::uint64_t seed, std::uint64_t blocks) {
  const hn::RebindToFloat<lanes::WordTag> tag;
  const hn::RebindToSigned<lanes::WordTag> ints;
  SixCounts counts{};
  for (std::uint64_t block = 0; block < blocks; ++block) {
    std::array<simd::LaneStream, 6> streams;
    for (std::uint32_t site = 0; site < streams.size(); ++site)
      lanes::key_stream(streams[site], seed, block, {.site = site});
    for (std::size_t lane = 0; lane < simd::stream_lanes; lane += lanes::vector_lanes) {
      const auto load = [&](int site) HWY_ATTR { return lanes::load_lanes(streams[site], lane); };
      auto anger = load(0), fear = load(1), caution = load(2), danger = load(3), charm = load(4),
           respect = load(5);
      const auto draw = [&](lanes::FourWords& state, float weight) HWY_ATTR {
        return hn::Mul(hn::ConvertTo(tag, hn::BitCast(ints, lanes::next_words(state))),
                       hn::Set(tag, weight * 0x1p-31F));
      };
      for (std::size_t i = 0; i < simd::stream_block; i += simd::stream_lanes) {
        const auto fight = hn::Sub(draw(anger, 0.7F), draw(fear, 0.3F));
        const auto flee = hn::Mul(draw(caution, 1), draw(danger, 1));
        const auto parleys = hn::Gt(hn::Add(draw(charm, 0.5F), draw(respect, 0.5F)), hn::Max(fight, flee));
        counts[1] += hn::CountTrue(tag, hn::AndNot(parleys, hn::Gt(flee, fight)));
        counts[2] += hn::CountTrue(tag, parleys);
      }
    }
  }
  counts[0] = blocks * simd::stream_block - counts[1] - counts[2];
  return counts;
}

}  // namespace oddsmith::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace oddsmith::bench {

HWY_EXPORT(six_blocks);

SixCounts six_hand_fused(std::uint64_t seed, std::uint64_t samples) {
  return HWY_DYNAMIC_DISPATCH(six_blocks)(seed, samples / simd::stream_block);
}

}  // namespace oddsmith::bench
#endif
