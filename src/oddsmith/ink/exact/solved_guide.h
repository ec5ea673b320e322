// Best play, for a threadtest. The guide walks from state to state by the answers that it hears.
#pragma once

#include "oddsmith/ink/guide.h"
#include "oddsmith/stats/best_play.h"

namespace oddsmith::ink::exact {

struct AnswerMap {
  std::vector<Question> questions;        // by state
  std::vector<std::size_t> firsts = {0};  // by state: its place in `successors`
  std::vector<std::uint32_t> successors;  // by answer

  // Of the next state.
  void add_answers(std::span<const stats::Transition> ways) {
    for (const stats::Transition& way : ways) successors.push_back(way.to);
    firsts.push_back(successors.size());
  }
  std::uint32_t after(std::uint32_t state, std::uint32_t answer) const {
    return successors[firsts[state] + answer];
  }
};

GuideMaker solved_guides(AnswerMap map, stats::BestPlay play, double skill);

}  // namespace oddsmith::ink::exact
