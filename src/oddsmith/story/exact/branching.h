// The scalar player's situation, with each draw a fork and the history cut down to capped counters.
//
// A cell never holds NaN in play, so here a NaN marks one whose value is not known: an integer that is yet to
// be drawn, or a value that came of continuous chance. Only a decision that reads the latter is refused.
#pragma once

#include "oddsmith/story/exact/forks.h"
#include "oddsmith/story/exact/plan.h"
#include "oddsmith/story/scalar/situation.h"

namespace oddsmith::story::exact {

class Branching final : public scalar::Situation {
 public:
  Branching(const Plan& plan, Forks& forks);

  // One of the plan's items: a variable's cells, a bag's tokens left of each kind, or a counter's.
  std::span<float> item(std::size_t id) const { return items_[id]; }

  void draw_starts(std::uint64_t thread, std::uint32_t attempt) override;
  void record(const Event& event) override;
  void apply(const Effect& effect, const scalar::Frame& frame) override;
  scalar::Number value(const Rule& rule, Use use, const scalar::Frame& frame) override;
  bool has_happened(int verb) override { return counts_[plan_.once_counters[verb]][0] > 0; }
  std::size_t pick_evenly(std::size_t count, std::uint32_t site, const scalar::Frame& frame) override;
  std::size_t pick_by_weight(const Chooser& chooser, const Trial& trial, float temperature,
                             const scalar::Frame& frame) override;

 private:
  scalar::Number look_up(const Expr& term) override;
  std::uint32_t random_word(std::uint32_t /*site*/, std::uint32_t /*round*/) override { return 0; }
  scalar::Number random_value(const Expr& call, scalar::Number a, float b) override;
  scalar::Number start_value(int variable, const Rule* start, const scalar::Frame& frame) override;

  std::size_t fork_by(std::span<const double> weights);
  float forked_value(const Expr& call, scalar::Number a, float b);
  scalar::Number settle(const Expr& variable, Cell stored);
  float& count_of(std::size_t counter, float subject, float object);
  double draw_from(int bag);
  void refill(int bag);
  [[noreturn]] void refuse_continuous(const Rule& reader) const;

  const Plan& plan_;
  Forks& forks_;
  std::vector<std::vector<float>> tokens_, counts_;
  std::vector<std::span<float>> items_;
  std::vector<std::vector<std::size_t>> counters_of_;  // by verb; last, those of any verb
  std::vector<std::size_t> since_counters_;

  std::uint32_t source_ = 0;      // of the formula under way
  std::optional<float> unknown_;  // the mark of what continuous chance it has met, if any
  // The keenest actor's options are weighed twice, with the same draws. By site, actor and target.
  std::map<std::tuple<std::uint32_t, float, float>, float> drawn_in_step_;
  // A definition's argument is one draw, however often its body has it. By site.
  std::vector<std::pair<std::uint32_t, float>> drawn_in_formula_;
  std::map<std::pair<float, float>, std::vector<double>> totals_;  // by dice and sides
  std::vector<double> weights_;
};

}  // namespace oddsmith::story::exact
