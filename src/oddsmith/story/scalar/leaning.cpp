#include "oddsmith/story/scalar/leaning.h"

#include <numeric>

#include "oddsmith/formula/pick.h"

namespace oddsmith::story::scalar {

void Leaning::follow(std::uint64_t number) {
  draw_as(number);
  lean_.follow(seed_of_lean_, number);
}

void Leaning::begin_step(double strength) {
  lean_.begin_step(strength);
  leans_ = strength > 0;
  draws_.clear();
  faults.clear();
}

float Leaning::peek(const Rule& rule, const Frame& frame) {
  if (rule.tree.kind == Kind::variable) return *cell(rule.tree, frame).head;
  return Situation::value(rule, Use::condition, frame).head;
}

Number Leaning::value(const Rule& rule, Use use, const Frame& frame) {
  ++work_;
  return Situation::value(rule, use, frame);
}

Number Leaning::look_up(const Expr& term) {
  ++work_;
  return term_value(term);
}

Leaning::Draw* Leaning::earlier_draw(std::uint32_t site, const Frame& frame) {
  const auto found = std::ranges::find(
      draws_, std::tuple(site, frame.phase, frame.draws_for, frame.draws_about), &Draw::address);
  return found == draws_.end() ? nullptr : &*found;
}

Leaning::Draw* Leaning::new_draw(std::uint32_t site, const Frame& frame) {
  constexpr std::size_t most_draws = 128;
  if (!leans_ || draws_.size() == most_draws) return nullptr;
  return &draws_.emplace_back(Draw{{site, frame.phase, frame.draws_for, frame.draws_about}});
}

std::size_t Leaning::leaned(std::span<const float> weights, std::size_t drawn, std::uint32_t site,
                            const Frame& frame) {
  const auto sum = [](std::span<const float> some) { return std::accumulate(some.begin(), some.end(), 0.0); };
  if (const Draw* const earlier = earlier_draw(site, frame))
    return earlier->unit ? formula::weights_before(weights, *earlier->unit * sum(weights)) : drawn;
  Draw* const draw = new_draw(site, frame);
  const std::optional<std::size_t> other =
      draw != nullptr ? lean_.other_branch(weights, drawn) : std::nullopt;
  if (!other) return drawn;
  draw->unit =
      std::min((sum(weights.first(*other)) + lean_.unit() * weights[*other]) / sum(weights), 1 - 0x1p-53);
  return *other;
}

std::size_t Leaning::pick_by_weight(const Chooser& chooser, const Trial& trial, float temperature,
                                    const Frame& frame) {
  const std::size_t drawn = Situation::pick_by_weight(chooser, trial, temperature, frame);
  return leaned(latest_weights(), drawn, chooser.choice_site, frame);
}

Number Leaning::random_value(const Expr& call, Number a, float b) {
  constexpr std::uint64_t words = std::uint64_t{1} << 32;
  work_ += call.kind == Kind::roll && a.head > 1 ? static_cast<std::uint64_t>(std::min(a.head, 1e3F)) + 2 : 3;
  const Frame& frame = formula_frame();
  if (call.kind == Kind::chance) {
    const Number drawn = Situation::random_value(call, a, b);
    if (!(a.value() > 0 && a.value() < 1)) return drawn;
    const std::array weights = {a.head, static_cast<float>(1 - a.value())};
    return leaned(weights, drawn.head != 0 ? 0 : 1, call.site, frame) == 0 ? 1.0F : 0.0F;
  }
  Draw* const draw = earlier_draw(call.site, frame) == nullptr ? new_draw(call.site, frame) : nullptr;
  if (draw != nullptr && (call.kind != Kind::roll || b * threads::Lean::unlikely > 1)) {
    // normal() reads its word as signed, so its tails lie in the middle.
    const std::uint64_t turn = call.kind == Kind::normal ? words / 2 : 0;
    const std::uint64_t word = lean_.towards_ends(words, Situation::random_word(call.site, 0) ^ turn) ^ turn;
    draw->unit = static_cast<double>(word) / words;
  }
  return Situation::random_value(call, a, b);
}

std::uint32_t Leaning::random_word(std::uint32_t site, std::uint32_t round) {
  const Draw* const draw = round == 0 ? earlier_draw(site, formula_frame()) : nullptr;
  return draw != nullptr && draw->unit ? static_cast<std::uint32_t>(*draw->unit * 0x1p32)
                                       : Situation::random_word(site, round);
}

}  // namespace oddsmith::story::scalar
