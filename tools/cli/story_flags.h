// The flags that the story commands share.
#pragma once

#include "oddsmith/story/expectation.h"
#include "tools/cli/common_flags.h"

namespace oddsmith::cli {

struct StoryFlags {
  static constexpr std::uint64_t max_samples = 1ULL << 50;

  std::string world_path;
  story::Setup setup;
  std::uint64_t seed = default_seed;
  std::uint64_t samples = 1'000'000;
  bool json = false;
  MachineFlags machine;

  // All but the WORLD, whose help differs.
  void declare(Flags& flags);
};

// Those of threadtest, which replay takes too.
struct ThreadFlags : StoryFlags {
  void declare_all(Flags& flags);

  // Reads the world, and fills `expectations`.
  story::Story load();

  std::vector<story::Expectation> expectations;

 private:
  std::uint64_t max_events_ = setup.max_events;
  std::vector<std::string> expected_;
};

}  // namespace oddsmith::cli
