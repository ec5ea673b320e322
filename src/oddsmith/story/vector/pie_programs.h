// One role's quicktest as a single program. All its pies share their draws, and whatever else a pin leaves
// alone.
#pragma once

#include "oddsmith/story/vector/opening.h"

namespace oddsmith::story::vector {

class PiePrograms {
 public:
  PiePrograms(const Story& story, const Layout& layout, const AttemptSearch& search, RoleRef role,
              const std::vector<Pin>& pins);

  // Adds samples to the tally until the chunks run out.
  void run(std::uint64_t seed, parallel::Chunks& chunks, const parallel::Control& control,
           RoleTally& tally) const;

  // For each sample.
  std::size_t instruction_count() const {
    return pies_.instructions.size() + scoring_.instructions.size() * cast_size_;
  }

 private:
  const AttemptSearch& search_;
  int cast_size_;
  formula::Program scoring_;
  formula::Program pies_;
};

}  // namespace oddsmith::story::vector
