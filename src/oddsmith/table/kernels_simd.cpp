#include "oddsmith/table/kernels.h"

#include <algorithm>
#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "oddsmith/table/kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace oddsmith::table::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::uint8_t, max_lanes>;
using Bytes = hn::Vec<Tag>;
using LaneBits = std::array<std::uint8_t, 8>;

// Two or four cells taken together. Six heats sum to eleven bits, but widening to 16 would halve the lanes.
// So a sum is kept as two bytes: its low bits, exact, and a rounded average, near enough to tell the rest.
struct Cells {
  Bytes low;
  Bytes average;
  Bytes hottest;
};

// Walks down a strip one vector wide, so that each row is loaded once and serves three. In a row, the same
// two cells touch a column in the row above and in the row below; they are called its facing pair.
template <bool HasThreshold, bool HasSmallShift>
class Strip {
 public:
  // `lean` leads from a cell of the row at `at` to the other one of its facing pair.
  HWY_INLINE Strip(Rule rule, const std::uint8_t* at, std::size_t stride, std::ptrdiff_t lean)
      : rule_(rule), at_(at - stride), stride_(stride), lean_(-lean) {
    next_row();
    next_row();
  }

  // Loads the row below, and returns the next generation of the row above that. Members are assigned one by
  // one because g++ 12 copies a struct of vectors through memory.
  HWY_INLINE Bytes next_row() {
    const Bytes heat = hn::Load(Tag(), at_);
    const Bytes near = hn::LoadU(Tag(), at_ + lean_);
    const Bytes far = hn::LoadU(Tag(), at_ - lean_);
    at_ += stride_;
    lean_ = -lean_;
    const Bytes low = hn::Add(warmth(near), warmth(heat));
    const Bytes average = hn::AverageRound(warmth(near), warmth(heat));
    const Bytes hottest = hn::Max(near, heat);

    const Bytes rough_eighth = hn::AverageRound(upper_.average, hn::AverageRound(average, hn::Zero(Tag())));
    const Bytes warmed = hn::SaturatedAdd(heat_, gain(hn::Add(upper_.low, low), rough_eighth));
    const Bytes excess =
        hn::SaturatedSub(hn::Max(upper_.hottest, hottest), hn::Set(Tag(), rule_.explode - 1));

    heat_ = heat;
    upper_.low = hn::Add(facing_.low, hn::Add(warmth(near), warmth(far)));
    upper_.average = hn::AverageRound(facing_.average, hn::AverageRound(warmth(near), warmth(far)));
    upper_.hottest = hn::Max(facing_.hottest, hn::Max(hottest, far));
    facing_.low = low;
    facing_.average = average;
    facing_.hottest = hottest;
    return hn::IfThenElseZero(hn::Eq(excess, hn::Zero(Tag())), warmed);
  }

 private:
  HWY_INLINE Bytes warmth(Bytes heat) const {
    if (!HasThreshold) return heat;
    return hn::IfThenElseZero(hn::Eq(hn::Max(heat, hn::Set(Tag(), rule_.hot)), heat), heat);
  }

  // `rough_eighth` is from sum / 8 to sum / 8 + 1.5, so without the low byte's share it is the high bits plus
  // at most 2.
  HWY_INLINE Bytes gain(Bytes low, Bytes rough_eighth) const {
    const Bytes low_share = hn::ShiftRight<3>(low);
    const Bytes eighth = hn::OrAnd(low_share, hn::Sub(rough_eighth, low_share), hn::Set(Tag(), 0xE0));
    const int shift = rule_.shift;
    if (!HasSmallShift) return hn::ShiftRightSame(eighth, shift - 3);
    const Bytes unless_over = hn::Or(hn::ShiftLeftSame(eighth, 3 - shift), hn::ShiftRightSame(low, shift));
    return hn::Or(unless_over, hn::VecFromMask(Tag(), hn::Gt(eighth, hn::Set(Tag(), (32 << shift) - 1))));
  }

  Rule rule_;
  const std::uint8_t* at_;
  std::size_t stride_;
  std::ptrdiff_t lean_;
  // Of the row last loaded: its heats, its facing pair, and its cells' neighbours above and to the sides.
  Bytes heat_{};
  Cells facing_{};
  Cells upper_{};
};

template <bool HasThreshold, bool HasSmallShift>
void step_strips(Rule rule, const Rows& shape, const std::uint8_t* before, std::uint8_t* after,
                 std::size_t count, bool first_is_odd) {
  // Few enough rows that the next strip finds their cache lines still in L1. Even, to keep the parity.
  constexpr std::size_t tile_rows = 32;
  using RuleStrip = Strip<HasThreshold, HasSmallShift>;
  const std::size_t lanes = hn::Lanes(Tag());
  const std::size_t stride = shape.stride();
  const std::size_t whole = shape.row_bytes() / lanes * lanes;
  const std::size_t rest = shape.row_bytes() - whole;
  const auto on_board = hn::FirstN(Tag(), rest);
  const auto lean = static_cast<std::ptrdiff_t>(shape.lanes()) * (first_is_odd ? -1 : 1);
  for (std::size_t y = 0; y < count; y += tile_rows) {
    const std::size_t end = std::min(count, y + tile_rows) * stride;
    for (std::size_t x = 0; x < whole; x += lanes) {
      RuleStrip strip(rule, before + y * stride + x, stride, lean);
      for (std::size_t at = y * stride + x; at < end; at += stride)
        hn::Store(strip.next_row(), Tag(), after + at);
    }
    if (rest == 0) continue;
    RuleStrip strip(rule, before + y * stride + whole, stride, lean);
    for (std::size_t at = y * stride + whole; at < end; at += stride) {
      hn::Store(hn::IfThenElseZero(on_board, strip.next_row()), Tag(), after + at);
    }
  }
}

void step_rows(Rule rule, const Rows& shape, const std::uint8_t* before, std::uint8_t* after,
               std::size_t count, bool first_is_odd) {
  const auto step = rule.hot > 1 ? (rule.shift < 3 ? step_strips<true, true> : step_strips<true, false>)
                                 : (rule.shift < 3 ? step_strips<false, true> : step_strips<false, false>);
  step(rule, shape, before, after, count, first_is_odd);
}

std::size_t vector_lanes() { return hn::Lanes(Tag()); }

std::uint64_t equal_lanes(const Rows& first, const Rows& second, std::size_t height,
                          std::uint64_t candidates) {
  for (std::size_t y = 0; y < height && candidates != 0; ++y) {
    const std::uint8_t* one = first.row(y);
    const std::uint8_t* other = second.row(y);
    Bytes differences = hn::Zero(Tag());
    for (std::size_t x = 0; x < first.row_bytes(); x += hn::Lanes(Tag())) {
      differences = hn::Or(differences, hn::Xor(hn::Load(Tag(), one + x), hn::Load(Tag(), other + x)));
    }
    LaneBits equal{};
    hn::StoreMaskBits(Tag(), hn::Eq(differences, hn::Zero(Tag())), equal.data());
    candidates &= std::bit_cast<std::uint64_t>(equal);
  }
  return candidates;
}

void copy_lanes(const Rows& from, Rows& to, std::size_t height, std::uint64_t lanes) {
  const auto chosen = hn::LoadMaskBits(Tag(), std::bit_cast<LaneBits>(lanes).data());
  const std::uint8_t* source = from.row(0);
  std::uint8_t* target = to.row(0);
  for (std::size_t x = 0, end = height * from.stride(); x < end; x += hn::Lanes(Tag())) {
    hn::Store(hn::IfThenElse(chosen, hn::Load(Tag(), source + x), hn::Load(Tag(), target + x)), Tag(),
              target + x);
  }
}

}  // namespace oddsmith::table::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace oddsmith::table {

HWY_EXPORT(vector_lanes);
HWY_EXPORT(step_rows);
HWY_EXPORT(equal_lanes);
HWY_EXPORT(copy_lanes);

std::size_t vector_lanes() { return HWY_DYNAMIC_DISPATCH(vector_lanes)(); }

void step_rows(Rule rule, const Rows& shape, const std::uint8_t* before, std::uint8_t* after,
               std::size_t count, bool first_is_odd) {
  HWY_DYNAMIC_DISPATCH(step_rows)(rule, shape, before, after, count, first_is_odd);
}

std::uint64_t equal_lanes(const Rows& first, const Rows& second, std::size_t height,
                          std::uint64_t candidates) {
  return HWY_DYNAMIC_DISPATCH(equal_lanes)(first, second, height, candidates);
}

void copy_lanes(const Rows& from, Rows& to, std::size_t height, std::uint64_t lanes) {
  HWY_DYNAMIC_DISPATCH(copy_lanes)(from, to, height, lanes);
}

}  // namespace oddsmith::table
#endif
