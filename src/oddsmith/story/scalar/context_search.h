// The vector engine finds the attempt that meets a rare context much sooner than the scalar player would.
#pragma once

#include <bit>

#include "oddsmith/story/vector/opening.h"

namespace oddsmith::story::scalar {

class ContextSearch {
 public:
  // It refers to the story.
  ContextSearch(const Story& story, std::uint64_t seed)
      : story_(story), seed_(seed), layout_(story), search_(story, layout_) {}

  // The thread's first that meets the context.
  std::uint32_t attempt_of(std::uint64_t thread, formula::Machine& machine) const {
    std::uint32_t attempt = 0;
    formula::Bindings bindings = {.seed = seed_, .first_item = thread};
    bindings.columns[vector::column::attempt] = &attempt;
    search_.find(story_, machine, bindings, 1, {});
    return static_cast<std::uint32_t>(std::bit_cast<float>(attempt));
  }

 private:
  const Story& story_;
  std::uint64_t seed_;
  vector::Layout layout_;
  vector::AttemptSearch search_;
};

}  // namespace oddsmith::story::scalar
