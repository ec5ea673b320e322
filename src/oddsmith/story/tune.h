// Finds values of constants at which a story meets its targets, and confirms them on a fresh seed.
#pragma once

#include "oddsmith/parallel/driver.h"
#include "oddsmith/story/pies.h"
#include "oddsmith/threads/expectation.h"

namespace oddsmith::story {

struct Dial {
  int constant = 0;
  stats::Interval range;
};

struct Target {
  threads::Expectation claim;
  std::optional<RoleRef> role = {};  // the claim is then about an option's share in this role's quicktest
  std::size_t option = 0;
};

struct TuneRequest {
  static constexpr std::size_t most_dials = 16;

  Setup setup;
  std::vector<Dial> dials;
  std::vector<Target> targets;
  std::uint64_t seed = 1;
  std::uint64_t samples = 1'000'000;

  std::uint64_t confirming_seed() const { return seed + 1; }
};

struct Tuning {
  struct Result {
    std::optional<double> before = {};  // none if the story cannot be played as it is
    double after = 0;
    stats::Interval interval = {};  // of `after`
    stats::Interval seen = {};      // what it surely ran through, in the search and after
    bool met = false;
  };

  std::vector<float> before, values;  // by dial
  std::vector<Result> results;        // by target
  std::uint64_t settings_tried = 0;

  bool met() const { return std::ranges::all_of(results, &Result::met); }
};

// Empty if cancelled.
std::optional<Tuning> tune(const World& world, const TuneRequest& request,
                           const parallel::Control& control = {});

}  // namespace oddsmith::story
