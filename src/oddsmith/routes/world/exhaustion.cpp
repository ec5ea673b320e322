#include "oddsmith/routes/world/exhaustion.h"

#include "oddsmith/story/exact/explorer.h"
#include "oddsmith/threads/state_set.h"

namespace oddsmith::routes::world {

std::vector<std::optional<Proof>> disprove_by_listing(const story::Story& story,
                                                      std::span<const Target> targets,
                                                      std::uint64_t most_work,
                                                      const parallel::Control& control) {
  using threads::StateSet;
  constexpr std::uint64_t work_of_branch = 250, most_bytes = 1U << 30;
  std::vector<std::optional<Proof>> proofs(targets.size());
  try {
    const story::exact::Plan plan(story);
    story::exact::Explorer explorer(plan);
    explorer.budget.most = most_work / (work_of_branch + 8 * story.world.scenes.size());
    StateSet states;
    states.add("", StateSet::hash_of(""));
    const story::exact::Explorer::Visitor add = [&](const story::exact::Way& way) {
      explorer.budget.spend(way.to.size() / 512);
      states.add(way.to, StateSet::hash_of(way.to));
      return true;
    };
    for (std::size_t state = 0; state < states.size(); ++state) {
      if (control.cancelled() || states.bytes() + 32 * states.size() > most_bytes) return proofs;
      explorer.for_each_way(states[state], add);
    }
    for (std::size_t id = 0; id < targets.size(); ++id) {
      const bool is_option = targets[id].kind == Target::Kind::option;
      if ((is_option ? explorer.seen.chosen : explorer.seen.events)[targets[id].id] == 0)
        proofs[id] = {Proof::Kind::exhausted, states.size()};
    }
  } catch (const Error&) {
    return proofs;
  }
  return proofs;
}

}  // namespace oddsmith::routes::world
