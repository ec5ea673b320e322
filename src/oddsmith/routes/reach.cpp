#include "oddsmith/routes/reach.h"

#include <algorithm>
#include <utility>

#include "oddsmith/routes/following.h"
#include "oddsmith/routes/naming.h"
#include "oddsmith/routes/polish.h"
#include "oddsmith/routes/search.h"
#include "oddsmith/routes/wander.h"

namespace oddsmith::routes {
namespace {

std::vector<Stride> strides_of(const threads::Transcript& transcript) {
  std::vector<Stride> strides;
  const threads::Turn* before = &transcript.opening;
  for (const threads::Turn& turn : transcript.turns) {
    Stride& stride = strides.emplace_back(Stride{turn.event});
    for (const threads::Choice& choice : std::exchange(before, &turn)->choices) {
      if (choice.is_chosen) stride.choice = choice.text;
    }
    if (turn.roles.empty() || !turn.roles.back().chosen) continue;
    const threads::Trial& trial = turn.roles.back();
    stride.offer = trial.offers[*trial.chosen];
    stride.role = turn.roles.size() - 1;
    stride.is_by_chance =
        std::ranges::count_if(trial.offers, [](const threads::Offer& offer) { return offer.weight > 0; }) > 1;
  }
  return strides;
}

class Expedition {
 public:
  Expedition(const threads::Playable& story, const Quest& quest, const parallel::Control& control)
      : story_(story),
        quest_(quest),
        control_(control),
        terrain_(terrain_of(story)),
        targets_(targets_of(story.outline(), *terrain_, quest)),
        to_beat_(targets_.size(), Pass::no_route),
        misses_(targets_.size()) {
    for (const Target& target : targets_) findings_.targets.push_back({target});
  }

  Findings run() {
    accept(terrain_->disprove(targets_));
    space_ = terrain_->space(targets_);
    while (run_pass()) ++passes_;
    if (!open_targets(false).empty() && !control_.cancelled())
      accept(terrain_->disprove_slowly(targets_, most_work(), control_));
    const auto reached = std::ranges::count(findings_.targets, Finding::Status::reached, &Finding::status);
    for (Finding& finding : findings_.targets) {
      if (finding.status != Finding::Status::reached) continue;
      const std::uint64_t share = control_.cancelled() ? 0 : most_work() / 12 / reached;
      finding.route = polished(story_.outline(), *terrain_, finding.route, finding.target, share).value();
      // Just as replay will play it.
      Walk walk = follow(story_, *terrain_, Route::parse(finding.route.text()));
      if (!walk.passes(finding.target)) throw std::logic_error("a route misses its target");
      finding.strides = strides_of(walk.transcript);
      finding.luck = std::move(walk.luck);
    }
    std::erase_if(findings_.targets, [](const Finding& finding) {
      return finding.target.is_optional && finding.status != Finding::Status::reached;
    });
    return std::move(findings_);
  }

 private:
  std::uint64_t most_work() const { return quest_.work * quest_.effort; }

  void accept(const std::vector<std::optional<Proof>>& proofs) {
    for (std::size_t target = 0; target < proofs.size(); ++target) {
      if (proofs[target]) rule_out(target, *proofs[target]);
    }
  }

  void rule_out(std::size_t target, const Proof& proof) {
    Finding& finding = findings_.targets[target];
    if (finding.status != Finding::Status::unknown) return;
    finding.status = Finding::Status::impossible;
    finding.proof = proof;
    to_beat_[target] = 0;
  }

  // Those that have no route yet, or else those that may have a shorter one.
  std::vector<std::size_t> open_targets(bool to_shorten) const {
    std::vector<std::size_t> open;
    for (std::size_t target = 0; target < targets_.size(); ++target) {
      const Finding& finding = findings_.targets[target];
      const bool is_sought = finding.status == Finding::Status::unknown && !finding.target.is_optional;
      const bool is_long = finding.status == Finding::Status::reached && !finding.is_shortest;
      if (to_shorten ? is_long : is_sought) open.push_back(target);
    }
    return open;
  }

  std::vector<std::size_t> optional_targets() const {
    std::vector<std::size_t> open;
    for (std::size_t target = 0; target < targets_.size(); ++target) {
      if (targets_[target].is_optional && to_beat_[target] == Pass::no_route) open.push_back(target);
    }
    return open;
  }

  void offer(std::size_t target, const Route& found) {
    constexpr int most_misses = 20;
    Finding& finding = findings_.targets[target];
    if (misses_[target] == most_misses) return;
    space_->work += 300 * (1 + found.events);
    if (std::optional<Route> route = polished(story_.outline(), *terrain_, found, finding.target, 0)) {
      finding.status = Finding::Status::reached;
      finding.route = *std::move(route);
      to_beat_[target] = finding.route.events;
    } else {
      ++misses_[target];
    }
  }

  Pass next_pass(bool is_seeking) {
    Pass pass = {width_,
                 mixed(quest_.seed, passes_) >> 8,
                 story_.setting().max_events,
                 most_work(),
                 open_targets(!is_seeking),
                 to_beat_,
                 std::bind_front(&Expedition::offer, this)};
    if (is_seeking) {
      // Each pass starts with other targets.
      const std::size_t first = (mixed(passes_, 0) >> 8) % pass.wanted.size();
      std::ranges::rotate(pass.wanted, pass.wanted.begin() + static_cast<std::ptrdiff_t>(first));
      return pass;
    }
    pass.most_work = work_when_found_ + most_work() / 12;
    std::ranges::stable_sort(pass.wanted, std::greater(), [this](std::size_t id) { return to_beat_[id]; });
    for (const std::size_t target : optional_targets()) pass.wanted.push_back(target);
    return pass;
  }

  // Returns whether another is called for. Passes widen until the work left would not see a wider one
  // through.
  bool run_pass() {
    const bool is_seeking = !open_targets(false).empty();
    Pass pass = next_pass(is_seeking);
    const std::uint64_t most = pass.most_work, before = space_->work;
    if (pass.wanted.empty() || before + most_work() / 50 >= most || control_.cancelled()) return false;
    pass.most_work = before + (most - before) / (passes_ == 0 ? 4 : 1);
    const PassResult result = search(*space_, pass, control_);
    const std::uint64_t cost = space_->work - before + 1;
    // This throws, with the conditions that fail, if no thread meets the context.
    if (!result.has_start && passes_ == 0) story_.thread(quest_.seed)->begin(0);
    for (std::size_t target = 0; target < targets_.size(); ++target) judge(target, result);
    if (result.is_exhaustive || result.complete_to == pass.max_events || result.is_out_of_memory)
      return false;

    if (is_seeking) {
      pass.most_work = std::min(most, space_->work + cost / 3);
      wander(*space_, pass, control_);
      work_when_found_ = space_->work;
    }
    const double room = static_cast<double>(most - std::min(most, space_->work)) / static_cast<double>(cost);
    const double growth = result.is_cut_short ? 0.25 : std::min(3.0, 0.6 * room);
    width_ = std::max<std::size_t>(static_cast<std::size_t>(static_cast<double>(width_) * growth), 2);
    return true;
  }

  void judge(std::size_t target, const PassResult& result) {
    using Obstacle = Finding::Obstacle;
    Finding& finding = findings_.targets[target];
    if (finding.status == Finding::Status::reached) {
      const std::int64_t fewest = story_.outline().is_script ? 0 : 1;
      finding.is_shortest = finding.is_shortest || finding.route.events <= fewest ||
                            (misses_[target] == 0 && finding.route.events <= result.complete_to + 1);
    } else if (misses_[target] > 0) {
      finding.obstacle = story_.outline().is_script ? Obstacle::max_steps : Obstacle::none;
    } else if (result.is_exhaustive && space_->has_guessed) {
      finding.obstacle = Obstacle::guesses;
    } else if (result.is_exhaustive) {
      rule_out(target, {Proof::Kind::exhausted, result.states});
    } else if (result.is_out_of_memory) {
      finding.obstacle = Obstacle::memory;
    } else if (result.met_max_events) {
      const bool is_complete = result.complete_to == story_.setting().max_events;
      finding.obstacle = is_complete ? Obstacle::only_longer : Obstacle::max_events;
    }
  }

  const threads::Playable& story_;
  const Quest& quest_;
  const parallel::Control& control_;
  std::unique_ptr<Terrain> terrain_;
  std::vector<Target> targets_;
  std::unique_ptr<Space> space_;
  std::vector<std::uint32_t> to_beat_;
  std::vector<int> misses_;  // by target: routes that the plain player did not bear out
  std::uint64_t passes_ = 0, work_when_found_ = 0;
  std::size_t width_ = 8;
  Findings findings_;
};

}  // namespace

Findings reach(const threads::Playable& story, const Quest& quest, const parallel::Control& control) {
  return Expedition(story, quest, control).run();
}

Walk replay(const threads::Playable& story, const Route& route) {
  return follow(story, *terrain_of(story), route);
}

}  // namespace oddsmith::routes
