#include "oddsmith/story/vector/regroup.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "oddsmith/story/vector/regroup_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace oddsmith::story::vector::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A pass for each choice. Returns false where vectors are too short for that to beat counting.
bool sort_by_compressing(const std::uint32_t* tickets, const std::uint32_t* choices, std::uint32_t count,
                         std::uint32_t choice_count, std::uint32_t* out,
                         std::vector<Regrouper::Group>& groups) {
  const hn::CappedTag<std::uint32_t, 16> tag;
  const std::size_t lanes = hn::Lanes(tag);
  if (choice_count > lanes * 3 / 4) return false;
  std::uint32_t end = 0;
  for (std::uint32_t choice = 0; end < count; ++choice) {
    const std::uint32_t begin = end;
    // CompressStore would be the obvious call, but its memory form is very slow on Zen 4.
    const auto keep = [&](std::size_t i, auto valid) HWY_ATTR {
      const auto chosen = hn::And(valid, hn::Eq(hn::LoadU(tag, choices + i), hn::Set(tag, choice)));
      hn::StoreU(hn::Compress(hn::LoadU(tag, tickets + i), chosen), tag, out + end);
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
