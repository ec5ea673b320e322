// One thread's state, kept plainly, and formulas evaluated against it.
#pragma once

#include <array>
#include <span>

#include "oddsmith/formula/evaluate.h"
#include "oddsmith/story/pies.h"
#include "oddsmith/story/rules.h"
#include "oddsmith/story/scalar/history.h"

namespace oddsmith::story::scalar {

using Frame = story::Frame<float>;
using Number = story::Number<float>;

// What is virtual is chance and the history, which `exact` follows down every branch instead.
class Situation : protected formula::Environment<float> {
 public:
  Situation(const Story& story, std::uint64_t seed);

  // Empties the history, fills the bags and draws every start.
  virtual void draw_starts(std::uint64_t item, std::uint32_t attempt);
  // The draws to come are then those of this item.
  void draw_as(std::uint64_t item) { item_ = item; }
  virtual void record(const Event& event);
  void run(std::span<const Effect> effects, Frame frame);
  // rewind() undoes the effects that have run since mark().
  void mark();
  void rewind();

  virtual Number value(const Rule& rule, Use use, const Frame& frame);
  bool holds(const Rule& rule, const Frame& frame) {
    return formula::truth(value(rule, Use::condition, frame).head) != 0;
  }
  virtual bool has_happened(int verb);
  // A place among `count`, evenly.
  virtual std::size_t pick_evenly(std::size_t count, std::uint32_t site, const Frame& frame);
  // A place among the trial's offers, by their weights. Its `chosen` is still the one of highest value.
  virtual std::size_t pick_by_weight(const Chooser& chooser, const Trial& trial, float temperature,
                                     const Frame& frame);
  float sensed(const Sense& sense, const Frame& frame);
  // A draw in [0, 1).
  float luck(std::uint32_t site, const Frame& frame);
  std::uint64_t item() const { return item_; }
  // The story's strategy's. Copies of a situation share it.
  threads::Chooser& chooser();
  // The latest formula, with its value and what it read.
  const Refusal& latest() const { return latest_; }

  // unpin() puts back what pin() overwrote.
  void pin(const Pin& pin, const Frame& frame);
  void unpin();

  const Story& story() const { return story_; }
  const World& world() const { return story_.world; }
  std::vector<Reading> all_values();
  // With its name, if the formula gives an actor or one of some names.
  Reading reading(std::string term, const Expr& formula, double value) const;
  std::string filled(const Sentence& sentence, const Frame& frame);

  bool explains = false;  // formulas then note what they read, and effects what they change

  // These gather until the player takes them.
  std::vector<std::uint32_t> faults;  // a source for each fault
  std::vector<Change> changes;
  std::uint64_t fingerprint = 0;
  bool involved_chance = false;

 protected:
  virtual void apply(const Effect& effect, const Frame& frame);
  Number look_up(const Expr& term) override;
  float random_pick(std::uint32_t site, std::span<const float> weights) override;
  std::uint32_t random_word(std::uint32_t site, std::uint32_t round) override;
  // Without a formula, uniform over the range.
  virtual Number start_value(int variable, const Rule* start, const Frame& frame);

  // One value of a variable.
  struct Cell {
    float* head;
    float* tail;  // none unless the variable is wide

    Number get() const { return {*head, tail != nullptr ? *tail : 0}; }
    void set(Number number) const {
      *head = number.head;
      if (tail != nullptr) *tail = number.tail;
    }
  };

  Number term_value(const Expr& term);
  Cell cell(const Expr& variable, const Frame& frame) {
    return cell(variable.id, variable.args.empty() ? 0 : cell_number(variable, frame));
  }
  Cell cell(int variable, int number) {
    float* const cells = cells_.data() + first_cells_[variable];
    if (!world().variables[variable].is_wide) return {cells + number, nullptr};
    float* const head = cells + 2 * static_cast<std::size_t>(number);
    return {head, head + 1};
  }
  // The actor that an index stands for, or who::any.
  int place_of(const Expr& index, const Frame& frame) {
    return static_cast<int>(index.kind == Kind::actor ? frame.actor(index.id)
                                                      : worked_out(index, frame).head);
  }
  std::span<float> cells_of(int variable) {
    return {cells_.data() + first_cells_[variable], cells_.data() + first_cells_[variable + 1]};
  }
  const Frame& formula_frame() const { return *frame_; }
  // Those of the latest pick_by_weight().
  std::span<const float> latest_weights() const { return weights_; }

 private:
  // What effects have overwritten.
  struct Journal {
    std::vector<std::tuple<int, int, Number>> cells;  // by variable and number
    std::map<int, Bag> bags;
  };
  struct StreamBlock {
    std::uint64_t block = ~0ULL;
    std::array<std::uint32_t, simd::stream_block> words;
  };

  Number worked_out(const Expr& tree, const Frame& frame);
  int cell_number(const Expr& variable, const Frame& frame);
  float history_value(const Expr& call);
  double draw_token(const Expr& call);
  std::size_t pick(std::span<const float> weights, std::uint32_t site, const Frame& frame);
  std::uint32_t word(std::uint32_t site, std::uint32_t round, const Frame& frame);
  std::string text_of(Expr term, const Frame& frame);

  const Story& story_;
  std::uint64_t seed_;
  std::uint64_t item_ = 0;
  const Frame* frame_ = nullptr;

  std::vector<float> cells_;                      // each head, and after it any tail
  std::vector<std::uint32_t> first_cells_ = {0};  // by variable, and then the end
  std::vector<Bag> tokens_left_;
  History history_;

  std::shared_ptr<threads::Chooser> chooser_;
  std::optional<Journal> journal_;
  Refusal latest_;
  std::vector<float> weights_;
  const Pin* pinned_call_ = nullptr;
  std::vector<std::pair<Cell, Number>> overwritten_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, StreamBlock> streams_;
};

}  // namespace oddsmith::story::scalar
