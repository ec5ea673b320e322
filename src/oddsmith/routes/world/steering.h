// The scalar player's situation, with each draw and each choice that matters put as a question.
#pragma once

#include "oddsmith/routes/route.h"
#include "oddsmith/routes/world/bearing.h"
#include "oddsmith/story/scalar/situation.h"

namespace oddsmith::routes::world {

using story::scalar::Frame;
using story::scalar::Number;

class Steering : public story::scalar::Situation {
 public:
  // The story's player must pick evenly, so that each open option has a chance.
  Steering(const story::Story& story, const Bearing& bearing);

  // The draws to come are new. Without an answerer they are not asked for, and take nothing from a bag.
  void begin_step(Answerer* answerer);

  void draw_starts(std::uint64_t item, std::uint32_t attempt) override;
  Number value(const story::Rule& rule, story::Use use, const Frame& frame) override;
  std::size_t pick_evenly(std::size_t count, std::uint32_t site, const Frame& frame) override;
  std::size_t pick_by_weight(const story::Chooser& chooser, const story::Trial& trial, float temperature,
                             const Frame& frame) override;

  std::vector<std::string> luck;  // in words, if it explains; they gather until they are taken
  bool has_picked_scene = false;  // by chance, in this step

 protected:
  Number look_up(const story::Expr& term) override;
  Number random_value(const story::Expr& call, Number a, float b) override;
  Number start_value(int variable, const story::Rule* start, const Frame& frame) override;

  const Bearing& bearing_;
  std::vector<std::vector<float>> tokens_;  // by bag and kind: how many are left

 private:
  using Address = std::tuple<std::uint32_t, story::Phase, float, float, float>;

  Answer ask(const Question& question);
  std::uint32_t ask_place(double low, double high);
  template <class Draw>
  Number drawn_once(std::uint32_t site, const Draw& draw);
  Number drawn(const story::Expr& call, Number a, float b);
  double draw_from(int bag);
  void refill(int bag);
  template <class... Args>
  void tell(std::string_view form, const Args&... args);

  Answerer* answerer_ = nullptr;
  const story::Rule* rule_ = nullptr;  // the formula under way
  Answer latest_code_ = 0;
  std::uint64_t places_asked_ = 0;
  // Copies of one call are one draw, and the keenest actor's options are weighed twice.
  std::map<Address, Number> drawn_;
};

}  // namespace oddsmith::routes::world
