// Builds one program: the vector engine's counterpart of scalar::Situation. Where the scalar player skips a
// formula, a program computes it anyway, and a flag `where` says in which lanes it counts.
#pragma once

#include "oddsmith/formula/evaluate.h"
#include "oddsmith/formula/machine.h"
#include "oddsmith/story/pies.h"
#include "oddsmith/story/rules.h"
#include "oddsmith/story/vector/cells.h"
#include "oddsmith/story/vector/columns.h"

namespace oddsmith::story::vector {

using Frame = story::Frame<Value>;
using Number = story::Number<Value>;

class Lowering final : private formula::Environment<Value> {
 public:
  // Where a lane finds its thread's number: in its own place in the run, or in a column.
  enum class Lanes { in_order, by_column };

  Lowering(const Story& story, const Layout& layout, Lanes lanes);

  // One of these comes first. `attempt` is the one at the context.
  void begin(Value attempt) { attempt_ = attempt; }
  // For threads under way. An `unrecorded` verb is their event, which is then recorded and has its effects.
  Frame resume(Phase phase, std::optional<int> unrecorded = {});

  Number value(const Rule& rule, Use use, const Frame& frame, Value where = 1.0F);
  Value holds(const Rule& rule, const Frame& frame, Value where = 1.0F) {
    return truth(value(rule, Use::condition, frame, where).head);
  }
  void run(std::span<const Effect> effects, Frame frame, Value where = 1.0F);
  Value word(std::uint32_t site, const Frame& frame) { return word(site, 0, frame); }

  Value pick(std::span<const Value> weights, std::uint32_t site, const Frame& frame);

  // Of a cell of any slot.
  Value start_of(const Cell& cell);
  void count_start_faults();

  Number term_value(const Expr& term, const Frame& frame);
  Value sensed(const Sense& sense, const Frame& frame);

  // `values` has one for each actor if the term is for each target. unpin() undoes all pins.
  void pin(const Expr& term, std::vector<Number> values, const Frame& frame);
  void unpin();

  Value input(std::uint32_t column, const formula::Bounds& bounds = {});
  Value parameter(std::uint32_t which, float most);
  void output(std::uint32_t column, Value value);
  // To the result column and the tail column.
  void output(Number value);
  void output_whole(std::uint32_t column, Value value);
  void count(std::size_t counter, Value flag);
  // There must be at least four counters from the first.
  void tally(std::size_t first_counter, Value index);

  // The ticket, with these added to its actors.
  Value ticket_with(Value subject_change, Value object_change) const;

  const formula::Graph& graph() const { return graph_; }
  const Story& story() const { return story_; }
  const World& world() const { return story_.world; }
  Cells& cells() { return cells_; }

  bool counts_faults = true;

 private:
  Number look_up(const Expr& term) override;
  Value random_pick(std::uint32_t site, std::span<const Value> weights) override {
    return pick(weights, site, frame_);
  }
  Value random_word(std::uint32_t site, std::uint32_t round) override { return word(site, round, frame_); }

  formula::Evaluation<Value> evaluate(const Expr& tree, const Frame& frame);
  Value actor_of(const Expr& index, const Frame& frame);
  Cell cell_of(const Expr& variable, const Frame& frame);
  Number read(const Cell& cell) const;
  void write(const Cell& cell, Number value, Value where = 1.0F);
  Number start_of_variable(const Cell& cell);
  Number evaluate_start(const Cell& cell, const Rule* start);
  Number constant(int id);
  Value history_value(const Expr& call);
  std::vector<Value> tokens_out(int bag) const;
  Number draw_token(const Expr& call);
  Value word(std::uint32_t site, std::uint32_t round, const Frame& frame);

  const Story& story_;
  const Layout& layout_;
  formula::Graph graph_;
  Value lane_;
  Cells cells_;
  Value attempt_ = 0.0F;
  Frame frame_;
  Value drawing_ = 1.0F;  // where the effect under way runs, and so takes tokens
  std::map<Cell, Number> starts_;
  int start_depth_ = 0;
  std::vector<std::pair<Expr, std::vector<Number>>> pinned_calls_;
  std::optional<Cells> unpinned_;
};

// Of items laid end to end with these sizes, the one that lies at `mark`, which is less than their total.
Value item_at(const std::vector<Value>& sizes, Value mark);
Value total_of(const std::vector<Value>& sizes);

// What Lowering::output(Number) left for a lane.
inline double number_in(const formula::Bindings& bindings, std::size_t lane) {
  return formula::joined(std::bit_cast<float>(bindings.columns[column::result][lane]),
                         std::bit_cast<float>(bindings.columns[column::tail][lane]));
}

// With room for the step and the candidate.
std::vector<float> parameters_of(const World& world);

}  // namespace oddsmith::story::vector
