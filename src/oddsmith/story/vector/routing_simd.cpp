#include "oddsmith/story/vector/routing.h"

#include <algorithm>
#include <array>
#include <bit>

#include "oddsmith/story/vector/columns.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "oddsmith/story/vector/routing_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace oddsmith::story::vector::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::uint32_t, 16>;
using Words = hn::Vec<Tag>;
using Chosen = hn::Mask<Tag>;
constexpr std::uint32_t vector_lanes = hn::MaxLanes(Tag());

// For each mask, `first + step * lane` of the lanes that it has.
template <class Index>
constexpr auto chosen_lanes(Index first, Index step) {
  std::array<std::array<Index, vector_lanes>, 1U << vector_lanes> table{};
  for (std::size_t bits = 0; bits < table.size(); ++bits) {
    for (std::uint32_t lane = 0, kept = 0; lane < vector_lanes; ++lane) {
      if ((bits >> lane & 1) != 0) table[bits][kept++] = static_cast<Index>(first + step * lane);
    }
  }
  return table;
}

// Moves the chosen lanes of any vector to its front.
class Compressor {
 public:
#if HWY_TARGET == HWY_AVX2
  // Highway 1.0's Compress has a table too, but g++ copies it to the stack at every call.
  HWY_INLINE explicit Compressor(Chosen chosen) {
    alignas(8) static constexpr auto orders = chosen_lanes<std::uint8_t>(0, 1);
    std::uint8_t bits[8];
    hn::StoreMaskBits(Tag(), chosen, bits);
    order_ = hn::PromoteTo(Tag(), hn::Load(hn::Rebind<std::uint8_t, Tag>(), orders[bits[0]].data()));
  }
  HWY_INLINE Words operator()(Words words) const {
    return hn::TableLookupLanes(words, hn::IndicesFromVec(Tag(), order_));
  }

 private:
  Words order_;
#elif HWY_TARGET == HWY_WASM
  // There, Highway 1.0 moves each byte alone.
  HWY_INLINE explicit Compressor(Chosen chosen) {
    alignas(16) static constexpr auto orders = chosen_lanes<std::uint32_t>(0x03020100, 0x04040404);
    bytes_ = hn::Load(Tag(), orders[wasm_i32x4_bitmask(chosen.raw)].data());
  }
  HWY_INLINE Words operator()(Words words) const { return {wasm_i8x16_swizzle(words.raw, bytes_.raw)}; }

 private:
  Words bytes_;
#else
  HWY_INLINE explicit Compressor(Chosen chosen) : chosen_(chosen) {}
  // CompressStore would be the obvious call, but its memory form is very slow on Zen 4.
  HWY_INLINE Words operator()(Words words) const { return hn::Compress(words, chosen_); }

 private:
  Chosen chosen_;
#endif
};

HWY_INLINE std::size_t count_of(Chosen chosen) {
#if HWY_TARGET == HWY_WASM
  return std::popcount(wasm_i32x4_bitmask(chosen.raw));
#else
  return hn::CountTrue(Tag(), chosen);
#endif
}

class Router {
 public:
  Router(Queues& queues, Block block, std::uint32_t* taken, const Exit* exits, ExitCounts counts)
      : queues_(queues), block_(block), taken_(taken), exits_(exits), counts_(counts) {}

  template <std::uint32_t columns>
  void route() {
    // No spare lane then matches an exit.
    hn::StoreU(hn::Set(Tag(), ~0U), Tag(), taken_ + block_.count);
    const std::uint32_t others = find_busy_exits();
    if (others > 0 && busy_count_ > 0) list_others();
    if (busy_count_ == 0) {
      send_each<columns>(others, [](std::uint32_t i) { return i; });
    } else {
      send_each<columns>(others, [lanes = others_.data()](std::uint32_t i) { return lanes[i]; });
    }
    if (busy_count_ == 1 && others * 4 <= block_.count) return hand_over<columns>(others, exits_[busy_[0]]);
    for (std::uint32_t i = 0; i < busy_count_; ++i) send_together<columns>(busy_[i]);
    queues_.release(block_);
  }

 private:
  // A pass over the block pays for an exit that one in this many take.
  static constexpr std::uint32_t most_busy = vector_lanes >= 16 ? 8 : vector_lanes >= 8 ? 5 : 1;

  HWY_INLINE Chosen takers(std::uint32_t first, std::uint32_t exit) const {
    return hn::Eq(hn::LoadU(Tag(), taken_ + first), hn::Set(Tag(), exit));
  }

  std::uint32_t count_takers(std::uint32_t exit) const {
    Words sums = hn::Zero(Tag());
#pragma GCC unroll 4
    for (std::uint32_t i = 0; i < block_.count; i += vector_lanes)
      sums = hn::Sub(sums, hn::VecFromMask(Tag(), takers(i, exit)));
    return hn::GetLane(hn::SumOfLanes(Tag(), sums));
  }

  // Tries the exits of the first few lanes, and counts those that are busy. Returns how many lanes take
  // others.
  std::uint32_t find_busy_exits() {
    const std::uint32_t count = block_.count,
                        fewest = std::max(count / std::max(most_busy, 2U) + 1, vector_lanes);
    std::uint32_t others = count;
    for (std::uint32_t lane = 0, misses = 0; others >= fewest && misses < 3 && lane < count; ++lane) {
      const std::uint32_t exit = taken_[lane];
      if (std::count(busy_.begin(), busy_.begin() + busy_count_, exit) > 0) continue;
      const std::uint32_t takers = count_takers(exit);
      if (takers < fewest) {
        ++misses;
        continue;
      }
      busy_[busy_count_++] = exit;
      counts_.large[exit] += takers;
      others -= takers;
    }
    return others;
  }

  // Spare lanes are listed too, at the end.
  void list_others() {
    std::uint32_t* end = others_.data();
    const std::uint32_t count = block_.count, busy_count = busy_count_;
    for (std::uint32_t i = 0; i < count; i += vector_lanes) {
      Chosen is_busy = takers(i, busy_[0]);
      for (std::uint32_t k = 1; k < busy_count; ++k) is_busy = hn::Or(is_busy, takers(i, busy_[k]));
      hn::StoreU(Compressor(hn::Not(is_busy))(hn::Iota(Tag(), i)), Tag(), end);
      end += count_of(hn::Not(is_busy));
    }
  }

  template <std::uint32_t columns, class LaneAt>
  HWY_INLINE void send_each(std::uint32_t count, LaneAt lane_at) {
    Queues::Cursor* const cursors = queues_.cursors();
    const std::size_t stride = queues_.stride();
    const ExitCounts counts = counts_;
    const Exit* const all_exits = exits_;
    const std::uint32_t *const taken = taken_, *const from = block_.words;
    // In one loop, each thread's loads would wait until the stores of the one before had their addresses.
    std::array<Exit, most_block_lanes> exits;
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t number = taken[lane_at(i)];
      if (HWY_UNLIKELY(++counts.small[number] == 0)) counts.large[number] += 256;
      exits[i] = all_exits[number];
    }
    std::array<std::uint32_t*, most_block_lanes> places;
    for (std::uint32_t i = 0; i < count; ++i) {
      Queues::Cursor& cursor = cursors[exits[i].side];
      if (HWY_UNLIKELY(cursor.at == cursor.end)) queues_.make_room(exits[i].side);
      places[i] = cursor.at++;
    }
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t lane = lane_at(i);
      std::uint32_t* const to = places[i];
      to[column::tag] = exits[i].tag;
#pragma GCC unroll 8
      for (std::uint32_t k = column::thread; k < columns; ++k) to[k * stride] = from[k * stride + lane];
    }
  }

  template <std::uint32_t columns>
  void send_together(std::uint32_t number) {
    const Exit exit = exits_[number];
    const Words tag = hn::Set(Tag(), exit.tag), wanted = hn::Set(Tag(), number);
    const std::size_t stride = queues_.stride(), count = block_.count;
    const std::uint32_t *const from = block_.words, *const taken = taken_;
    Queues::Cursor& cursor = queues_.cursors()[exit.side];
    for (std::size_t i = 0;; queues_.make_room(exit.side)) {
      std::uint32_t *to = cursor.at, *const end = cursor.end;
      for (; i < count && to < end; i += vector_lanes) {
        const Chosen chosen = hn::Eq(hn::LoadU(Tag(), taken + i), wanted);
        const Compressor compressed(chosen);
        hn::StoreU(tag, Tag(), to + column::tag);
#pragma GCC unroll 8
        for (std::uint32_t k = column::thread; k < columns; ++k)
          hn::StoreU(compressed(hn::Load(Tag(), from + k * stride + i)), Tag(), to + k * stride);
        to += count_of(chosen);
      }
      cursor.at = to;
      if (i >= count && to <= end) return;
    }
  }

  // Most threads go one way, so they stay where they are, and the last fill the gaps that the others left.
  template <std::uint32_t columns>
  void hand_over(std::uint32_t others, Exit exit) {
    Block block = block_;
    const std::size_t stride = queues_.stride();
    for (std::uint32_t i = others; i-- > 0;) {
      const std::uint32_t gap = others_[i], last = --block.count;
#pragma GCC unroll 8
      for (std::uint32_t k = column::thread; k < columns; ++k)
        block.words[k * stride + gap] = block.words[k * stride + last];
    }
    for (std::uint32_t i = 0; i < block.count; i += vector_lanes)
      hn::Store(hn::Set(Tag(), exit.tag), Tag(), block.words + i);
    queues_.join(exit.side, block);
  }

  Queues& queues_;
  const Block block_;
  std::uint32_t* const taken_;
  const Exit* const exits_;
  const ExitCounts counts_;
  std::array<std::uint32_t, most_busy> busy_;
  std::uint32_t busy_count_ = 0;
  std::array<std::uint32_t, most_block_lanes + formula::padding> others_;  // lanes
};

void route_block(Queues& queues, Block block, std::uint32_t* taken, const Exit* exits, ExitCounts counts) {
  static constexpr auto by_words =
      []<std::uint32_t... words>(std::integer_sequence<std::uint32_t, words...>) {
        return std::array{&Router::route<column::ticket + 1 + words>...};
      }(std::make_integer_sequence<std::uint32_t, column::most_words>());
  Router router(queues, block, taken, exits, counts);
  (router.*by_words[queues.columns - column::ticket - 1])();
}

}  // namespace oddsmith::story::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace oddsmith::story::vector {

HWY_EXPORT(route_block);

void route(Queues& queues, Block block, std::uint32_t* taken, const Exit* exits, ExitCounts counts) {
  HWY_DYNAMIC_DISPATCH(route_block)(queues, block, taken, exits, counts);
}

}  // namespace oddsmith::story::vector
#endif
