// Threads that wait, in blocks of columns which a program can read as they lie. Each queue has a side for
// this step and one for the next. Blocks come from one pool, so memory follows the threads and not the
// queues.
#pragma once

#include <optional>
#include <queue>

#include "oddsmith/formula/machine.h"

namespace oddsmith::story::vector {

struct Exit {
  std::uint32_t side;  // twice the queue, and 1 more for the next step
  std::uint32_t tag;

  static Exit into(std::uint32_t queue, std::uint32_t tag) { return {2 * queue, tag}; }
  Exit at_next_step() const { return {side + 1, tag}; }
};

struct Block {
  std::uint32_t* words = nullptr;  // its first column
  std::uint32_t count = 0;
  std::uint32_t queue = 0;
};

class Queues {
 public:
  // Where a side's next thread goes, in the first column of the block that it is filling.
  struct Cursor {
    std::uint32_t* at = nullptr;
    std::uint32_t* end = nullptr;
  };

  Queues(std::size_t queues, std::uint32_t column_count, std::uint32_t block_lanes);

  const std::uint32_t columns;
  std::uint32_t lanes() const { return lanes_; }
  // From one column to the next, with room for a vector to overshoot.
  std::uint32_t stride() const { return lanes_ + formula::padding; }
  // Only while there are no threads.
  void set_lanes(std::uint32_t block_lanes);
  // At any one step so far.
  std::size_t most_in_use() const { return most_in_use_; }

  Block new_block(std::uint32_t queue);
  void release(Block block) { spare_.push_back(block.words); }

  Cursor* cursors() { return cursors_.data(); }
  // For a cursor that is at or past its end. What was written past the end moves to the new block.
  void make_room(std::uint32_t side);
  // Takes the block over, and moves as few threads as it can.
  void join(std::uint32_t side, Block block);

  // Takes over a step's blocks, and leaves none.
  void begin_step(std::vector<Block>& blocks) { full_[0].swap(blocks); }
  // The latest full block of this step, which is still in the cache, or else what there is of the earliest
  // queue.
  std::optional<Block> take();
  // Fills an empty list with the blocks of the next step, once this one has none.
  void end_step(std::vector<Block>& blocks);

 private:
  Block block_of(std::uint32_t side) const;
  void fill(std::uint32_t side, Block block);
  void file(std::uint32_t side, Block block);

  std::uint32_t lanes_;
  std::size_t most_in_use_ = 0;
  std::vector<formula::AlignedFloats> pool_;
  std::vector<std::uint32_t*> spare_;
  std::vector<Cursor> cursors_;             // by side
  std::array<std::vector<Block>, 2> full_;  // of this step and the next
  std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, std::greater<>> open_now_;
  std::vector<std::uint32_t> open_next_;
};

}  // namespace oddsmith::story::vector
