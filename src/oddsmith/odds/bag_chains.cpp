#include <bit>

#include "oddsmith/odds/chains.h"

namespace oddsmith::odds {
namespace {

// The item's own tokens and the others that are left. Without repeats it also matters which group the bag's
// first token came from, since that changes which may come last; an empty bag holds the last token's group.
struct BagState {
  std::uint64_t own : 24;
  std::uint64_t others : 24;
  std::uint64_t group : 16;
};

class BagChain {
 public:
  BagChain(std::vector<WeightGroup> counts, std::size_t own_group, sampling::Refill refill)
      : groups_(std::move(counts)),
        own_(groups_[own_group].weight),
        may_repeat_(refill == sampling::Refill::any) {
    --groups_[own_group].items;
    for (const WeightGroup& group : groups_) others_ += group.weight * group.items;
    if (may_repeat_) groups_ = {{others_, 1}};
    groups_.push_back({own_, 1});
  }

  HitChain build() {
    HitChain chain = builder_.build([&](std::uint64_t word) {
      const auto state = std::bit_cast<BagState>(word);
      state.own + state.others == 0 ? draw_first(state.group) : draw_next(state);
    });
    // An item with the most tokens can end any bag.
    if (!may_repeat_) chain.home = builder_.number(packed(0, 0, groups_.front().items > 0 ? 0 : own_group()));
    return chain;
  }

 private:
  static constexpr std::size_t no_group = 0xffff;

  static std::uint64_t packed(double own, double others, std::size_t group) {
    return std::bit_cast<std::uint64_t>(
        BagState{static_cast<std::uint64_t>(own), static_cast<std::uint64_t>(others), group});
  }

  std::size_t own_group() const { return groups_.size() - 1; }

  void draw_token(double own, double others, std::size_t drawn, std::size_t remembered, double chance) {
    if (chance == 0) return;
    const bool is_hit = drawn == own_group();
    builder_.add(packed(own - is_hit, others - !is_hit, may_repeat_ ? no_group : remembered), is_hit, chance);
  }

  void draw_first(std::size_t last) {
    const double allowed = own_ + others_ - (last == no_group ? 0 : groups_[last].weight);
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      const double tokens = groups_[group].weight * (groups_[group].items - (group == last));
      draw_token(own_, others_, group, group, tokens / allowed);
    }
  }

  void draw_next(BagState state) {
    const auto own = static_cast<double>(state.own);
    const auto others = static_cast<double>(state.others);
    if (own + others > 1 || may_repeat_) {
      draw_token(own, others, own_group(), state.group, own / (own + others));
      draw_token(own, others, 0, state.group, others / (own + others));
    } else if (own == 1) {
      draw_token(own, others, own_group(), own_group(), 1);
    } else {
      // Any of the other tokens but the first is as likely to be last.
      const double candidates = others_ - (state.group != own_group());
      for (std::size_t group = 0; group < own_group(); ++group) {
        const double tokens = groups_[group].weight * groups_[group].items - (group == state.group);
        draw_token(own, others, group, group, tokens / candidates);
      }
    }
  }

  std::vector<WeightGroup> groups_;  // the other items, and last the item itself
  double own_;
  double others_ = 0;
  bool may_repeat_;
  ChainBuilder<std::uint64_t> builder_{packed(0, 0, no_group)};
};

}  // namespace

std::vector<HitChain> bag_chains(const std::vector<WeightGroup>& counts, sampling::Refill refill) {
  double tokens = 0;
  for (const WeightGroup& group : counts) tokens += group.weight * group.items;
  double states = 0;
  for (const WeightGroup& group : counts) states += (group.weight + 1) * (tokens - group.weight + 1);
  if (refill == sampling::Refill::any) {
    check_states(states, max_states, "use fewer tokens");
  } else {
    check_states(states * static_cast<double>(counts.size() + 1), max_no_repeat_states,
                 "use fewer tokens, or allow repeats");
  }
  std::vector<HitChain> chains;
  chains.reserve(counts.size());
  for (std::size_t group = 0; group < counts.size(); ++group)
    chains.push_back(BagChain(counts, group, refill).build());
  return chains;
}

}  // namespace oddsmith::odds
