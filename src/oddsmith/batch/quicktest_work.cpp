#include "oddsmith/batch/quicktest_work.h"

#include <nlohmann/json.hpp>

#include "oddsmith/batch/tallies.h"
#include "oddsmith/simd/draws.h"
#include "oddsmith/story/quicktest.h"

namespace oddsmith::batch {

QuicktestWork::QuicktestWork(story::Story story, const std::vector<std::string>& role_names, bool with_pins,
                             const StoryPlan& plan)
    : StoryWork(std::move(story), plan),
      roles_(story::roles_to_test(story_, role_names)),
      with_pins_(with_pins) {}

Extent QuicktestWork::extent() const { return {plan_.samples, simd::stream_block}; }

void QuicktestWork::play(parallel::Range items, const parallel::Control& control) {
  control_ = control;
  add(story::quicktest(story_, roles_, with_pins_, plan_.seed, items, control));
}

void QuicktestWork::add(const std::vector<story::RoleTally>& part) {
  for (std::size_t i = 0; i < part.size(); ++i) {
    if (i < tallies_.size()) {
      tallies_[i].merge(part[i]);
    } else {
      tallies_.push_back(part[i]);
    }
  }
}

std::string QuicktestWork::saved() const { return pack(tallies_); }

void QuicktestWork::merge(std::string_view saved) {
  // The engine's tallies of no samples have the right shape.
  if (tallies_.empty()) play({}, {});
  const std::vector<story::RoleTally> part = unpack(saved, tallies_);
  for (std::size_t i = 0; i < part.size(); ++i) {
    Unpacker::expect(part[i].role == roles_[i] && part[i].faults.size() <= story_.world.sources.size());
  }
  add(part);
}

bool QuicktestWork::partial() const {
  return tallies_.size() < roles_.size() || (!roles_.empty() && tallies_.back().samples < plan_.samples);
}

std::vector<std::uint64_t> QuicktestWork::share_counts() const {
  std::vector<std::uint64_t> counts;
  for (const story::RoleTally& tally : tallies_) {
    counts.insert(counts.end(), tally.counts.begin(), tally.counts.end());
    for (std::size_t pie = 0; pie < tally.pies(); ++pie)
      std::ranges::copy(tally.by_option(story_.world, pie), std::back_inserter(counts));
  }
  return counts;
}

std::optional<story::Watch> QuicktestWork::watch_play() const {
  const story::Story real = story_.as_played();
  if (roles_.empty() || (!real.opening.verb && real.world.scenes.empty())) return std::nullopt;
  try {
    return story::watch(real, story::Watch::of_roles(real.world, roles_), plan_.seed, plan_.watching,
                        control_);
  } catch (const std::invalid_argument&) {
    // Theory stands though nobody can meet the context; a threadtest says why they cannot.
    return std::nullopt;
  }
}

report::QuicktestRun QuicktestWork::report() const {
  report::QuicktestRun run = {story_, plan_.seed, plan_.samples, partial(), tallies_};
  if (run.partial) return run;
  if (with_pins_)
    run.sensitivities = story::sensitivities(story_, roles_, plan_.seed, plan_.samples, control_);
  run.play = watch_play();
  return run;
}

nlohmann::ordered_json QuicktestWork::json() const { return report::quicktest_json(report()); }

}  // namespace oddsmith::batch
