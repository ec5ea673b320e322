// The flags that the story commands share.
#pragma once

#include "oddsmith/io/sweepweave/import.h"
#include "oddsmith/story/expectation.h"
#include "tools/cli/common_flags.h"

namespace oddsmith::cli {

void add_nudge_flag(Flags& flags, io::sweepweave::Nudge& nudge);
void add_expect_flag(Flags& flags, std::vector<std::string>& claims);
// On standard error.
void tell_repairs(const std::vector<std::string>& repairs, std::size_t most);

// Which world, and how its threads start.
struct WorldFlags {
  std::string world_path;
  story::Setup setup;
  io::sweepweave::Nudge nudge = io::sweepweave::Nudge::official;

  Flag& declare_world(Flags& flags);
  // All but the WORLD, which comes first and is not always required.
  void declare(Flags& flags);
  // Also tells of the repairs, if it is a SweepWeave project.
  story::World read_world() const;
};

struct StoryFlags : WorldFlags {
  static constexpr std::uint64_t max_samples = 1ULL << 50;

  std::uint64_t seed = default_seed;
  std::uint64_t samples = 1'000'000;
  std::uint64_t max_events = setup.max_events;
  bool has_samples = false;  // the flag was given
  bool json = false;
  MachineFlags machine;

  void declare(Flags& flags);
  // WORLD and --max-events, for the commands that play whole threads.
  void declare_threads(Flags& flags);
};

// Those of threadtest, which replay takes too.
struct ThreadFlags : StoryFlags {
  void declare_all(Flags& flags);

  // Fills `expectations`, and adds to the setup's measures those that they need.
  story::World read_world_and_claims();
  story::Story load() { return {read_world_and_claims(), setup}; }

  std::vector<story::Expectation> expectations;

 private:
  std::vector<std::string> expected_;
};

}  // namespace oddsmith::cli
