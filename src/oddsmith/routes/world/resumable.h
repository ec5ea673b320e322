// A situation that can be saved as a few bytes, with the history cut down to capped counters.
#pragma once

#include "oddsmith/routes/world/steering.h"

namespace oddsmith::routes::world {

// Between two events.
struct Position {
  std::vector<int> verbs;  // the next; or all that the director may pick, which the next step settles
  int subject = 0, object = 0;
};

class Resumable final : public Steering {
 public:
  Resumable(const story::Story& story, const Bearing& bearing);

  // Valid until the next call.
  std::string_view save(const Position& position);
  void load(std::string_view state, Position& position);
  // One for each value that is not as in the first state that was saved.
  void add_facts(std::vector<std::uint64_t>& facts) const;
  // A formula's value, or a part's, with nothing changed.
  double peek(const story::Expr& tree, const Frame& frame);

  void draw_starts(std::uint64_t item, std::uint32_t attempt) override;
  void record(const story::Event& event) override;
  bool has_happened(int verb) override;
  Number value(const story::Rule& rule, story::Use use, const Frame& frame) override;
  std::size_t pick_by_weight(const story::Chooser& chooser, const story::Trial& trial, float temperature,
                             const Frame& frame) override;

  std::vector<int> scenes;  // those that have a chance, if the director has left its pick to chance
  std::uint64_t work = 0;

 private:
  struct Count {
    story::vector::Counter kind;
    float cap = 0;
    std::vector<float> cells;
  };
  struct Cell {
    float* value;
    float first = 0;
    float grain = 1;  // values that are this close are one fact; 0 for none at all
  };

  void apply(const story::Effect& effect, const Frame& frame) override;
  Number look_up(const story::Expr& term) override;
  Number random_value(const story::Expr& call, Number a, float b) override;
  void add_cells();
  float& cell_of(Count& count, int subject, int object) const;

  std::vector<Count> counts_;
  std::vector<std::vector<Count*>> counts_of_;  // by verb; last, those of any verb
  std::vector<Count*> ages_;                    // those of since()
  std::vector<Cell> cells_;
  bool has_first_ = false;
  std::string bytes_;
  story::Rule nothing_;
};

}  // namespace oddsmith::routes::world
