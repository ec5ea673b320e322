#include "oddsmith/story/vector/queues.h"

#include <cstring>
#include <utility>

namespace oddsmith::story::vector {

Queues::Queues(std::size_t queues, std::uint32_t column_count, std::uint32_t block_lanes)
    : columns(column_count), lanes_(block_lanes), cursors_(2 * queues) {}

void Queues::set_lanes(std::uint32_t block_lanes) {
  if (std::exchange(lanes_, block_lanes) == block_lanes) return;
  pool_.clear();
  spare_.clear();
}

Block Queues::new_block(std::uint32_t queue) {
  if (spare_.empty())
    spare_.push_back(reinterpret_cast<std::uint32_t*>(pool_.emplace_back(columns * stride()).data()));
  const Block block = {spare_.back(), 0, queue};
  spare_.pop_back();
  return block;
}

Block Queues::block_of(std::uint32_t side) const {
  std::uint32_t* const words = cursors_[side].end - lanes_;
  return {words, static_cast<std::uint32_t>(cursors_[side].at - words), side / 2};
}

// Makes it the block that the side is filling.
void Queues::fill(std::uint32_t side, Block block) {
  if (cursors_[side].end == nullptr) side % 2 == 0 ? open_now_.push(side) : open_next_.push_back(side);
  cursors_[side] = {block.words + block.count, block.words + lanes_};
}

void Queues::file(std::uint32_t side, Block block) {
  block.count == 0 ? release(block) : full_[side % 2].push_back({block.words, block.count, side / 2});
}

void Queues::make_room(std::uint32_t side) {
  Block fresh = new_block(side / 2);
  if (cursors_[side].end != nullptr) {
    const Block old = block_of(side);
    fresh.count = old.count - lanes_;
    for (std::uint32_t at = 0; at < columns * stride(); at += stride())
      std::memcpy(fresh.words + at, old.words + at + lanes_, formula::padding * sizeof(std::uint32_t));
    file(side, {old.words, lanes_});
  }
  fill(side, fresh);
}

void Queues::join(std::uint32_t side, Block block) {
  if (cursors_[side].end == nullptr) return fill(side, block);
  Block smaller = block_of(side);
  if (smaller.count > block.count) std::swap(smaller, block);
  const std::uint32_t moved = std::min(smaller.count, lanes_ - block.count);
  smaller.count -= moved;
  for (std::uint32_t at = 0; at < columns * stride(); at += stride())
    std::copy_n(smaller.words + at + smaller.count, moved, block.words + at + block.count);
  block.count += moved;
  if (smaller.count == 0) std::swap(smaller, block);
  file(side, block);
  fill(side, smaller);
}

std::optional<Block> Queues::take() {
  while (full_[0].empty()) {
    if (open_now_.empty()) return std::nullopt;
    const std::uint32_t side = open_now_.top();
    open_now_.pop();
    file(side, block_of(side));
    cursors_[side] = {};
  }
  const Block block = full_[0].back();
  full_[0].pop_back();
  return block;
}

void Queues::end_step(std::vector<Block>& blocks) {
  for (const std::uint32_t side : open_next_) {
    file(side, block_of(side));
    cursors_[side] = {};
  }
  most_in_use_ = std::max(most_in_use_, open_next_.size());
  open_next_.clear();
  full_[1].swap(blocks);
}

}  // namespace oddsmith::story::vector
