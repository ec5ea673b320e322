#include "oddsmith/threads/tally.h"

#include <gtest/gtest.h>

namespace oddsmith::threads {
namespace {

ThreadTally tally_of_hops(int hops) {
  Outline outline;
  outline.places.resize(8);
  ThreadTally tally(outline, 0);
  for (int hop = 0; hop < hops; ++hop) {
    tally.add_transitions(hop, hop * hops % 3, hop, 5);
    tally.add_lengths(hop, 1);
    tally.add_loops(std::array{static_cast<std::uint16_t>(hop)}, {1, static_cast<std::uint64_t>(hops)});
  }
  return tally;
}

TEST(ThreadTally, MergesWhatIsMovedAsWhatIsCopied) {
  for (const int own : {0, 2, 7}) {
    for (const int others : {0, 4, 7}) {
      ThreadTally moved = tally_of_hops(own), copied = moved;
      const ThreadTally other = tally_of_hops(others);
      copied.merge(other);
      moved.merge(tally_of_hops(others));
      EXPECT_EQ(moved, copied);
    }
  }
}

}  // namespace
}  // namespace oddsmith::threads
