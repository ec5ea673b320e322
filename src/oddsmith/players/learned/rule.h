// A strategy made of a function.
#pragma once

#include "oddsmith/threads/strategy.h"

namespace oddsmith::players::learned {

// Each worker calls a copy of its own, which may keep things to work in.
template <class Choose>
class Rule final : public threads::Strategy {
 public:
  explicit Rule(Choose choose) : choose_(std::move(choose)) {}

  std::unique_ptr<threads::Chooser> chooser() const override { return std::make_unique<Copy>(choose_); }

 private:
  struct Copy final : threads::Chooser {
    explicit Copy(Choose original) : own(std::move(original)) {}
    std::size_t choose(const threads::Sight& sight) override { return own(sight); }

    Choose own;
  };

  Choose choose_;
};

inline std::size_t any_place(const threads::Sight& sight) {
  return threads::pick_with_skill({}, sight.prospects.size(), 0, sight.luck);
}

}  // namespace oddsmith::players::learned
