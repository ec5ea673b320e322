// The scalar player's situation, with each draw a fork and the history cut down to capped counters.
//
// A cell never holds NaN in play, so here a NaN marks one whose value is not known: an integer that is yet to
// be drawn, or a value that came of continuous chance. Only a decision that reads the latter is refused.
#pragma once

#include "oddsmith/story/exact/budget.h"
#include "oddsmith/story/exact/plan.h"
#include "oddsmith/story/exact/pool_results.h"
#include "oddsmith/story/scalar/situation.h"
#include "oddsmith/threads/forks.h"

namespace oddsmith::story::exact {

class Branching final : public scalar::Situation {
 public:
  Branching(const Plan& plan, Budget& budget);

  // One of the plan's items: a variable's cells, a bag's tokens left of each kind, or a counter's.
  std::span<float> item(std::size_t id) const { return items_[id]; }

  // Forgets what could be undone.
  void begin_state();
  // The draws to come are new, and `forks` says how they fall.
  void begin_step(threads::Forks& forks);
  // undo_to() puts back all that has changed since change_count() gave that count.
  std::size_t change_count() const { return undo_.size(); }
  void undo_to(std::size_t count) {
    for (; undo_.size() > count; undo_.pop_back()) *undo_.back().first = undo_.back().second;
  }
  // Since the state began.
  bool has_drawn_start() const { return has_drawn_start_ != 0; }
  // Whether the step has neither drawn nor read anything that can change.
  bool step_is_constant() const { return step_is_constant_; }
  // A choice by weight is no fork: this has each offer's chance, and is empty if the step made no such
  // choice.
  std::span<const double> choice_odds() const { return choice_odds_; }
  // Draws those of a variable's integer starts that are yet to be drawn.
  void settle_starts(int variable);
  void forget_pools() { pools_.clear(); }

  void draw_starts(std::uint64_t thread, std::uint32_t attempt) override;
  void record(const Event& event) override;
  void apply(const Effect& effect, const scalar::Frame& frame) override;
  scalar::Number value(const Rule& rule, Use use, const scalar::Frame& frame) override;
  bool has_happened(int verb) override;
  std::size_t pick_evenly(std::size_t count, std::uint32_t site, const scalar::Frame& frame) override;
  std::size_t pick_by_weight(const Chooser& chooser, const Trial& trial, float temperature,
                             const scalar::Frame& frame) override;

 private:
  scalar::Number look_up(const Expr& term) override;
  std::uint32_t random_word(std::uint32_t /*site*/, std::uint32_t /*round*/) override { return 0; }
  scalar::Number random_value(const Expr& call, scalar::Number a, float b) override;
  scalar::Number start_value(int variable, const Rule* start, const scalar::Frame& frame) override;

  void change(float& value, float to) {
    undo_.emplace_back(&value, value);
    value = to;
  }
  void note_change(Cell stored);
  std::size_t fork(std::size_t count);
  template <class Draw>
  scalar::Number drawn_once(std::uint32_t site, const Draw& draw);
  scalar::Number pooled_value(int id);
  std::vector<PoolResult> results_of(const Pool& pool);
  std::size_t fork_by(std::span<const double> weights);
  float forked_value(const Expr& call, scalar::Number a, float b);
  scalar::Number settle(const Expr& variable, Cell stored);
  bool is_undrawn(int variable, Cell stored) const;
  void draw_start(int variable, Cell stored);
  float& count_of(std::size_t counter, float subject, float object);
  double draw_from(int bag);
  void refill(int bag);
  [[noreturn]] void refuse_continuous(const Rule& reader) const;

  const Plan& plan_;
  Budget& budget_;
  threads::Forks* forks_ = nullptr;
  std::vector<std::vector<float>> tokens_, counts_;
  std::vector<std::span<float>> items_;
  std::vector<std::vector<std::size_t>> counters_of_;  // by verb; last, those of any verb
  std::vector<std::size_t> since_counters_;

  std::uint32_t source_ = 0;      // of the formula under way
  std::optional<float> unknown_;  // the mark of what continuous chance it has met, if any
  // The keenest actor's options are weighed twice, with the same draws. By site, actor and target.
  std::map<std::tuple<std::uint32_t, float, float>, scalar::Number> drawn_in_step_;
  // A definition's argument is one draw, however often its body has it. By site.
  std::vector<std::pair<std::uint32_t, scalar::Number>> drawn_in_formula_;
  PoolResults pools_;
  std::vector<std::pair<float*, float>> undo_;  // each with the value before
  float has_drawn_start_ = 0;                   // a flag that can be undone
  bool step_is_constant_ = true;
  std::vector<double> choice_odds_;
  std::map<std::pair<float, float>, std::vector<double>> totals_;  // by dice and sides
  std::vector<double> weights_;
};

}  // namespace oddsmith::story::exact
