// Shows a strategy its choice. A program writes what it may see at the end of each thread's row, and the
// role's own program is then told what it picked.
#pragma once

#include "oddsmith/story/vector/lowering.h"

namespace oddsmith::story::vector {

// A sight is the luck, the senses, and for each slice whether it is open and the senses that it may change.
struct SightPlan {
  struct Slice {
    threads::Prospect prospect;  // but for its values
    std::vector<std::uint32_t> changed;
  };

  SightPlan() = default;
  SightPlan(const Story& story, const Role& role);

  void lower(Lowering& lowering, const Role& role, std::uint32_t start_in_row) const;

  std::vector<Slice> slices;
  std::uint32_t size = 0;
};

// The floats that the largest takes, in fours.
std::uint32_t room_for_sights(const Story& story);

// One worker's link to the story's strategy.
class Asker {
 public:
  explicit Asker(const Steering& steering);

  // The slice to take, or their number if none is open.
  std::size_t ask(const SightPlan& plan, const float* sight, std::uint64_t thread);

 private:
  std::unique_ptr<threads::Chooser> chooser_;
  std::size_t senses_, foreseen_;
  std::vector<threads::Prospect> prospects_;
  std::vector<std::size_t> open_;
  std::vector<float> values_;
};

}  // namespace oddsmith::story::vector
