// The worth of a prospect, from a network with one hidden layer. Each point has a row and an output of its
// own, beside those that all share. Every sum is in a fixed order, so all machines give the same bits.
#pragma once

#include "oddsmith/players/learned/encoding.h"
#include "oddsmith/random/splitmix64.h"

namespace oddsmith::players::learned {

// A number for each hidden unit.
struct Row {
  using Lanes = float __attribute__((vector_size(16)));
  static constexpr int parts = 12;

  void add(const Row& other, float times) {
#pragma GCC unroll 16
    for (int i = 0; i < parts; ++i) lanes[i] += other.lanes[i] * times;
  }

  Lanes lanes[parts] = {};
};

// A prospect, and what it turned out to be worth.
struct Lesson {
  std::span<const Input> inputs;
  std::uint32_t point = 0;
  float worth = 0;
};

class Network {
 public:
  // What one worker needs to work in.
  struct Room {
    std::vector<float> first, values;
    Encoding::Room inputs;
  };

  // A chance is the logistic function of the output, and any other worth is the output itself.
  Network(std::shared_ptr<const Encoding> encoding, bool is_chance, float first_worth, SplitMix64& random);

  std::size_t row_count() const { return rows_.size(); }
  // Valid until the room is next used.
  std::span<const Input> inputs(const threads::Prospect& prospect, Room& room) const;
  // One for each prospect. Prospects that are alike get the same bits.
  void outputs(const threads::Sight& sight, std::vector<float>& outputs, Room& room) const;
  float worth_of(float output) const;

  // A step of gradient descent for each, which moves its output by about `pace`.
  void learn(std::span<const Lesson> lessons, float pace);
  // For when the unit of a worth that is no chance changes.
  void scale_outputs(float factor);

 private:
  struct Head {
    Row row, weights;
    float bias = 0;
  };
  // How often a row has been used of late. One that seldom is takes longer steps.
  struct Use {
    float count = 0, boost = 1;
  };

  std::uint32_t head_of(std::uint32_t point) const;
  Row with_inputs(Row row, std::span<const Input> inputs) const;
  float output_of(Row& hidden, const Head& own, Row& weights) const;
  void weigh_uses(std::span<const Lesson> lessons);

  std::shared_ptr<const Encoding> encoding_;
  bool is_chance_;
  std::vector<Row> rows_;
  Head shared_;
  std::vector<Head> heads_ = {{}};  // the first is for the points that have none
  std::unordered_map<std::uint32_t, std::uint32_t> head_numbers_;

  std::vector<Use> row_uses_, head_uses_ = {{}};
  float lessons_of_late_ = 0;
  float usual_error_ = 0.5F, usual_reach_ = 20;
};

}  // namespace oddsmith::players::learned
