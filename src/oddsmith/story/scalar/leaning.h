// A situation whose draws lean towards the unlikely.
#pragma once

#include "oddsmith/story/scalar/situation.h"
#include "oddsmith/threads/lean.h"

namespace oddsmith::story::scalar {

class Leaning final : public Situation {
 public:
  Leaning(const Story& story, std::uint64_t seed)
      : Situation(story, seed), seed_of_lean_(seed), lean_(seed, 0) {}

  // As draw_as(), and for the lean too.
  void follow(std::uint64_t number);
  void begin_step(double strength);
  double odds() const { return lean_.odds(); }
  // The formulas and terms that were worked out since the last call.
  std::uint64_t take_work() { return std::exchange(work_, 0); }
  // Of a formula that draws nothing.
  float peek(const Rule& rule, const Frame& frame);

  Number value(const Rule& rule, Use use, const Frame& frame) override;
  std::size_t pick_by_weight(const Chooser& chooser, const Trial& trial, float temperature,
                             const Frame& frame) override;

 private:
  // Copies of one call are one draw, so each must see what the first did, and only that one may lean.
  struct Draw {
    std::tuple<std::uint32_t, Phase, float, float> address;
    std::optional<double> unit = {};  // where in [0, 1) it was moved to
  };

  Number look_up(const Expr& term) override;
  Number random_value(const Expr& call, Number a, float b) override;
  std::uint32_t random_word(std::uint32_t site, std::uint32_t round) override;

  Draw* earlier_draw(std::uint32_t site, const Frame& frame);
  // None if the step has had too many.
  Draw* new_draw(std::uint32_t site, const Frame& frame);
  std::size_t leaned(std::span<const float> weights, std::size_t drawn, std::uint32_t site,
                     const Frame& frame);

  std::uint64_t seed_of_lean_;
  threads::Lean lean_;
  bool leans_ = false;
  std::vector<Draw> draws_;
  std::uint64_t work_ = 0;
};

}  // namespace oddsmith::story::scalar
