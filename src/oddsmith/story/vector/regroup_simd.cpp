#include "oddsmith/story/vector/regroup.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "oddsmith/story/vector/regroup_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace oddsmith::story::vector::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using TicketTag = hn::CappedTag<std::uint32_t, 16>;

// Moves the chosen lanes to the front.
HWY_INLINE hn::Vec<TicketTag> compressed(hn::Vec<TicketTag> tickets, hn::Mask<TicketTag> chosen) {
#if HWY_TARGET == HWY_AVX2
  // Highway 1.0's Compress has a table too, but g++ copies it to the stack at every call.
  alignas(8) static constexpr auto orders = [] {
    std::array<std::array<std::uint8_t, 8>, 256> table{};
    for (std::size_t bits = 0; bits < table.size(); ++bits) {
      for (std::uint8_t lane = 0, kept = 0; lane < 8; ++lane) {
        if ((bits >> lane & 1) != 0) table[bits][kept++] = lane;
      }
    }
    return table;
  }();
  const TicketTag tag;
  std::uint8_t bits[8];
  hn::StoreMaskBits(tag, chosen, bits);
  const auto order =
      hn::PromoteTo(tag, hn::Load(hn::Rebind<std::uint8_t, TicketTag>(), orders[bits[0]].data()));
  return hn::TableLookupLanes(tickets, hn::IndicesFromVec(tag, order));
#else
  // CompressStore would be the obvious call, but its memory form is very slow on Zen 4.
  return hn::Compress(tickets, chosen);
#endif
}

// A pass for each choice. Returns false where vectors are too short for that to beat counting.
bool sort_by_compressing(const std::uint32_t* tickets, const std::uint32_t* choices, std::uint32_t count,
                         std::uint32_t choice_count, std::uint32_t* out,
                         std::vector<Regrouper::Group>& groups) {
  const TicketTag tag;
  const std::size_t lanes = hn::Lanes(tag);
  if (lanes < 8 || choice_count > lanes * 3 / 4) return false;
  std::uint32_t end = 0;
  for (std::uint32_t choice = 0; end < count; ++choice) {
    const std::uint32_t begin = end;
    const auto keep = [&](std::size_t i, auto valid) HWY_ATTR {
      const auto chosen = hn::And(valid, hn::Eq(hn::LoadU(tag, choices + i), hn::Set(tag, choice)));
      hn::StoreU(compressed(hn::LoadU(tag, tickets + i), chosen), tag, out + end);
      end += static_cast<std::uint32_t>(hn::CountTrue(tag, chosen));
    };
    std::size_t i = 0;
    for (; i + lanes <= count; i += lanes) keep(i, hn::FirstN(tag, lanes));
    if (i < count) keep(i, hn::FirstN(tag, count - i));
    if (end > begin) groups.push_back({choice, begin, end - begin});
  }
  return true;
}

}  // namespace oddsmith::story::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace oddsmith::story::vector {

HWY_EXPORT(sort_by_compressing);

void Regrouper::sort_by_counting(const std::uint32_t* tickets, const std::uint32_t* choices,
                                 std::uint32_t count, std::uint32_t* out) {
  for (std::uint32_t i = 0; i < count; ++i) {
    if (cursors_[choices[i]]++ == 0) groups_.push_back({choices[i], 0, 0});
  }
  std::swap(*std::ranges::max_element(groups_, {}, &Group::choice), groups_.back());
  std::uint32_t end = 0;
  for (Group& group : groups_) {
    group = {group.choice, end, cursors_[group.choice]};
    cursors_[group.choice] = end;
    end += group.count;
  }
  for (std::uint32_t i = 0; i < count; ++i) out[cursors_[choices[i]]++] = tickets[i];
  for (const Group& group : groups_) cursors_[group.choice] = 0;
}

std::span<const Regrouper::Group> Regrouper::regroup(const std::uint32_t* tickets,
                                                     const std::uint32_t* choices, std::uint32_t count,
                                                     std::uint32_t choice_count, std::uint32_t* out) {
  groups_.clear();
  if (!HWY_DYNAMIC_DISPATCH(sort_by_compressing)(tickets, choices, count, choice_count, out, groups_)) {
    if (cursors_.size() < choice_count) cursors_.resize(choice_count);
    sort_by_counting(tickets, choices, count, out);
  }
  return groups_;
}

}  // namespace oddsmith::story::vector
#endif
