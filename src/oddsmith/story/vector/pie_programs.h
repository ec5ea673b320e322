// One role's quicktest as a single program. Its pies share their draws, and all else that a pin leaves alone.
#pragma once

#include "oddsmith/story/vector/decisions.h"
#include "oddsmith/story/vector/opening.h"

namespace oddsmith::story::vector {

class PiePrograms {
 public:
  // Emits what is to be counted, once the reactor is cast.
  using Body = std::function<void(Lowering&, const Role&, const Frame&, const Casting&)>;

  // `samples` is how many it will be run for.
  PiePrograms(const Story& story, const Layout& layout, const AttemptSearch& search, RoleRef role,
              const Body& body, std::uint64_t samples);

  // Adds samples to a copy of `empty`, whose counts must be as many as the body uses.
  RoleTally run(const RoleTally& empty, std::uint64_t seed, parallel::Range samples,
                const parallel::Control& control) const;

 private:
  void run_chunks(std::uint64_t seed, parallel::Chunks& chunks, const parallel::Control& control,
                  RoleTally& tally) const;

  const Story& story_;
  const AttemptSearch& search_;
  formula::Program scoring_;
  formula::Program pies_;
};

// The plain pie, then one for each pin.
PiePrograms::Body pinned_pies(std::vector<Pin> pins);

}  // namespace oddsmith::story::vector
