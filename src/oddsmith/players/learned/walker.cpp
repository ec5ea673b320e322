#include "oddsmith/players/learned/walker.h"

#include "oddsmith/players/learned/rule.h"

namespace oddsmith::players::learned {
namespace {

// The place that appeals most, given how often the trail has had its mark. That is then counted.
template <class Mark, class Appeal>
std::size_t most_appealing(Trail& trail, std::size_t count, std::size_t best, const Mark& mark_of,
                           const Appeal& appeal) {
  const auto appeal_of = [&](std::size_t place) {
    return appeal(place, static_cast<float>(trail.visits[mark_of(place)]));
  };
  float most = appeal_of(best);
  for (std::size_t place = 0; place < count; ++place) {
    if (const float own = appeal_of(place); own > most) {
      most = own;
      best = place;
    }
  }
  ++trail.visits[mark_of(best)];
  return best;
}

}  // namespace

// A prospect promises its own novelty or what lies beyond it, whichever is more.
void Walker::weigh_for_leader(const Trail& trail, const threads::Sight& sight) {
  const bool is_curious = trail.leader == Trail::Leader::scout;
  const Network& network = is_curious ? party_.scout : party_.survivor;
  network.outputs(sight, promises_, room_);
  novelties_.clear();
  marks_.clear();
  for (const threads::Prospect& prospect : sight.prospects) {
    const std::span inputs = network.inputs(prospect, room_);
    float& promise = promises_[novelties_.size()];
    novelties_.push_back(is_curious ? party_.curiosity.novelty(prospect.point, inputs) : 0);
    promise = std::max(novelties_.back(), network.worth_of(promise));
    std::uint64_t mark = prospect.point;
    for (const Input& input : inputs) mark = (mark + input.row + 1) * 0x9E3779B97F4A7C15;
    marks_.push_back(SplitMix64(mark)() % Trail::mark_count);
  }
}

std::size_t Walker::pick(Trail& trail, const threads::Sight& sight, std::uint64_t key) {
  const std::size_t favourite = judge_(sight), count = sight.prospects.size();
  if (share_from(trail.random) < trail.straying) return any_place(sight);
  if (trail.leader == Trail::Leader::book) {
    const auto found = party_.book->find(key);
    if (found != party_.book->end() && found->second < count) return found->second;
  } else if (trail.steps.size() < trail.led_steps) {
    // It shuns where it has already been in this thread.
    return most_appealing(
        trail, count, any_place(sight), [this](std::size_t place) { return marks_[place]; },
        [this](std::size_t place, float visits) { return promises_[place] / (1 + visits); });
  }
  if (is_aimless_) return any_place(sight);
  if (trail.is_patient) return favourite;
  // It tires of a choice that it has made before at the same sight, so it learns the way on and not the
  // round.
  return most_appealing(
      trail, count, favourite, [key](std::size_t place) { return (key + place) % Trail::mark_count; },
      [this](std::size_t place, float visits) { return judge_.outputs()[place] - 0.05F * visits * visits; });
}

std::size_t Walker::operator()(const threads::Sight& sight) {
  Trail& trail = trails_[sight.thread - first_thread_];
  trail.is_cut = trail.steps.size() == trail.most_steps;
  if (trail.is_cut) return any_place(sight);
  if (trail.is_scouted()) weigh_for_leader(trail, sight);
  const std::uint64_t key = key_of(sight);
  const std::size_t place = pick(trail, sight, key);

  const Network& player = *party_.player;
  const std::span inputs = player.inputs(sight.prospects[place], room_);
  trail.inputs.insert(trail.inputs.end(), inputs.begin(), inputs.end());
  Step step = {key, static_cast<std::uint32_t>(place), sight.prospects[place].point,
               static_cast<std::uint32_t>(trail.inputs.size())};
  const float top = judge_.outputs()[judge_.best()[0]], taken = judge_.outputs()[place];
  step.player.best = player.worth_of(top);
  step.player.taken = taken == top ? step.player.best : player.worth_of(taken);
  if (trail.is_scouted()) {
    step.leader = {std::ranges::max(promises_), promises_[place]};
    step.novelty = novelties_[place];
  }
  trail.steps.push_back(step);
  return place;
}

}  // namespace oddsmith::players::learned
