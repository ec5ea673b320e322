#include "oddsmith/batch/quicktest_work.h"

#include <nlohmann/json.hpp>

#include "oddsmith/batch/tallies.h"
#include "oddsmith/simd/draws.h"
#include "oddsmith/story/quicktest.h"

namespace oddsmith::batch {

QuicktestWork::QuicktestWork(story::Story story, const std::vector<std::string>& role_names, bool with_pins,
                             std::uint64_t seed, std::uint64_t samples)
    : story_(std::move(story)),
      roles_(story::roles_to_test(story_, role_names)),
      with_pins_(with_pins),
      seed_(seed),
      samples_(samples) {}

Extent QuicktestWork::extent() const { return {samples_, simd::stream_block}; }

void QuicktestWork::play(parallel::Range items, const parallel::Control& control) {
  add(story::quicktest(story_, roles_, with_pins_, seed_, items, control));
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
    Unpacker::expect(part[i].role == roles_[i] && part[i].faults.size() == tallies_[i].faults.size());
  }
  add(part);
}

report::QuicktestRun QuicktestWork::report() const {
  const bool partial =
      tallies_.size() < roles_.size() || (!roles_.empty() && tallies_.back().samples < samples_);
  return {story_, seed_, samples_, partial, tallies_};
}

nlohmann::ordered_json QuicktestWork::json() const { return report::quicktest_json(report()); }

}  // namespace oddsmith::batch
