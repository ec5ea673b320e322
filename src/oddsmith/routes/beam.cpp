#include "oddsmith/routes/beam.h"

#include <algorithm>
#include <bit>
#include <queue>

namespace oddsmith::routes {

Beam::Beam(Space& space, std::size_t widest, std::uint64_t seed)
    : space_(space), seed_(seed), seen_(std::bit_ceil(std::min<std::size_t>(widest << 12, 1U << 22))) {}

// Having the key is new, and so is having it in this room. With few facts, so is each pair of them.
void Beam::add_traits() {
  constexpr std::size_t most_paired = 8;
  const auto add = [this](std::uint64_t a, std::uint64_t b) {
    traits_.push_back(static_cast<std::uint32_t>((mixed(a, b) >> 32) & (seen_.size() - 1)));
  };
  const auto& [place, facts] = features_;
  add(place, 0);
  add(place, 1 + facts.size());
  for (std::size_t i = 0; i < facts.size(); ++i) {
    add(facts[i], 0);
    add(facts[i], place);
    for (std::size_t j = 0; facts.size() <= most_paired && j < i; ++j) add(facts[i], facts[j]);
  }
}

void Beam::survey(const threads::StateSet& states, std::span<const std::size_t> targets) {
  traits_.clear();
  ends_.assign(1, 0);
  distances_.assign(targets.size(), {});
  for (std::size_t state = 0; state < states.size(); ++state) {
    space_.look_at(states[state]);
    features_.facts.clear();
    space_.describe(features_);
    add_traits();
    ends_.push_back(traits_.size());
    for (std::size_t i = 0; i < targets.size(); ++i) distances_[i].push_back(space_.distance(targets[i]));
  }
  space_.work += traits_.size() + 10 * states.size() * (1 + targets.size());
}

std::span<const std::uint32_t> Beam::traits_of(std::uint32_t state) const {
  return std::span(traits_).subspan(ends_[state], ends_[state + 1] - ends_[state]);
}

double Beam::novelty(std::uint32_t state) {
  float sum = 0;
  for (const std::uint32_t trait : traits_of(state)) {
    const float times = 1.0F + static_cast<float>(seen_[trait]);
    sum += 1 / (times * times);
  }
  space_.work += 8 + traits_of(state).size() / 3;
  return sum;
}

void Beam::take(std::uint32_t state) {
  if (is_taken_[state]) return;
  is_taken_[state] = true;
  taken_.push_back(state);
  for (const std::uint32_t trait : traits_of(state)) seen_[trait] += seen_[trait] < UINT16_MAX ? 1 : 0;
}

// The targets take turns. Of states that are as near, the newer comes first.
void Beam::take_nearest(std::size_t width) {
  using Rank = std::tuple<double, double, std::uint64_t, std::uint32_t>;
  if (distances_.empty()) return;
  std::vector<double> novelties(is_taken_.size());
  for (std::uint32_t state = 0; state < novelties.size(); ++state) novelties[state] = novelty(state);
  std::vector<std::vector<Rank>> rankings;
  for (const std::vector<double>& distances : distances_) {
    std::vector<Rank>& ranking = rankings.emplace_back();
    for (std::uint32_t state = 0; state < distances.size(); ++state)
      ranking.emplace_back(distances[state], -novelties[state], mixed(seed_, state), state);
    const auto last = ranking.begin() + static_cast<std::ptrdiff_t>(std::min(width, ranking.size()));
    std::ranges::partial_sort(ranking, last);
    ranking.erase(last, ranking.end());
  }
  for (std::size_t rank = 0; rank < rankings[0].size() && taken_.size() < width; ++rank) {
    for (const std::vector<Rank>& ranking : rankings) take(std::get<3>(ranking[rank]));
  }
}

// Taking a state makes others less new, so each is weighed again when it comes to the top.
void Beam::take_newest(std::size_t width) {
  constexpr double tolerance = 0.7;
  std::priority_queue<std::tuple<double, std::uint64_t, std::uint32_t>> queue;
  for (std::uint32_t state = 0; state < is_taken_.size(); ++state) {
    if (!is_taken_[state]) queue.emplace(novelty(state), mixed(seed_, state), state);
  }
  while (!queue.empty() && taken_.size() < width) {
    const auto [before, lot, state] = queue.top();
    queue.pop();
    if (const double now = novelty(state); now >= tolerance * before) {
      take(state);
    } else {
      queue.emplace(now, lot, state);
    }
  }
}

std::vector<std::uint32_t> Beam::pick(const threads::StateSet& states, std::size_t width,
                                      std::span<const std::size_t> targets) {
  seed_ = mixed(seed_, 0);
  survey(states, targets);
  is_taken_.assign(states.size(), false);
  taken_.clear();
  take_nearest(width / 2);
  take_newest(width);
  return taken_;
}

}  // namespace oddsmith::routes
