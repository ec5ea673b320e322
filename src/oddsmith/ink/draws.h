// The random reader: it answers a player's questions from Philox. An answer depends on the seed, the thread
// and its own address: the turn for a choice, the turn and its place in the turn for a number, and the
// shuffle and its visit for an element. So a player may leave out a shuffle that only changes words.
#pragma once

#include "oddsmith/ink/engine_random.h"
#include "oddsmith/ink/play.h"
#include "oddsmith/simd/draws.h"

namespace oddsmith::ink {

class Draws {
 public:
  Draws(std::uint64_t seed, std::uint64_t thread) : seed_(seed), thread_(thread) {}

  // The draws to come are those of another thread.
  void follow(std::uint64_t thread) {
    thread_ = thread;
    choice_block_ = ~0U;
  }

  std::uint32_t choose(std::uint32_t count) {
    return static_cast<std::uint32_t>(std::uint64_t{choice_word()} * count >> 32);
  }
  // The same draw, in [0, 1).
  float luck() { return static_cast<float>(choice_word() >> 8) * 0x1p-24F; }

  void end_turn() {
    ++turn_;
    numbers_ = 0;
  }

  std::uint32_t answer(const Question& question) {
    switch (question.kind) {
      case Question::Kind::number: return below(question.count, turn_, 1U << 30 | numbers_++);
      case Question::Kind::shuffle: return below(question.count, question.visit, 2U << 30 | question.subject);
      // In turn, so that each has the same share of the threads.
      case Question::Kind::seed: return static_cast<std::uint32_t>(thread_ % shipped_seeds);
      case Question::Kind::choice: return choose(question.count);
      default: return 0;
    }
  }

 private:
  std::uint32_t choice_word() {
    if (turn_ / 4 != choice_block_) {
      choice_block_ = turn_ / 4;
      choice_words_ = simd::item_words(seed_, thread_, choice_block_, 0);
    }
    return choice_words_[turn_ % 4];
  }

  // From 64 bits, as a range may be nearly 2^31.
  std::uint32_t below(std::uint64_t count, std::uint32_t time, std::uint32_t place) const {
    const PhiloxWords words = simd::item_words(seed_, thread_, time, place);
    return static_cast<std::uint32_t>((words[0] * count + (words[1] * count >> 32)) >> 32);
  }

  std::uint64_t seed_, thread_;
  std::uint32_t turn_ = 0, numbers_ = 0;
  std::uint32_t choice_block_ = ~0U;
  PhiloxWords choice_words_ = {};
};

}  // namespace oddsmith::ink
