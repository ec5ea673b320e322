// The arithmetic of play that both engines share. T is float or formula::Value.
#pragma once

#include <array>
#include <limits>

#include "oddsmith/formula/maths.h"
#include "oddsmith/story/world.h"

namespace oddsmith::story {

// The `phase` of a draw's address.
enum class Phase : std::uint32_t { start, context, event, director, measure };

// The `round` of the word that settles a tiny chance, plus the draw's place among the four that share a call.
inline constexpr std::uint32_t tiny_chance_round = 252;
static_assert(formula::max_dice / 4 <= tiny_chance_round);

// What since() gives for something that has not happened.
inline constexpr float never = 1e9F;

// Who is who in a formula, and whose draws its random calls make.
template <class T>
struct Frame {
  T self = 0.0F, subject = 0.0F, object = 0.0F, target = 0.0F;
  Phase phase = Phase::start;
  T moment = 0.0F;  // the step; before the first, the attempt at the context
  T draws_for = 0.0F,
    draws_about = 0.0F;  // an actor's place plus 1, where a formula runs once for each actor
  std::array<T, 2> picked = {0.0F, 0.0F};
  bool starts_pair = false;  // the object's place then chooses among four sites

  T actor(int id) const {
    using namespace formula;
    switch (id) {
      case who::self: return self;
      case who::subject: return subject;
      case who::object: return object;
      case who::target: return target;
      case who::other: return if_equal(self, subject, object, subject);
      case who::picked:
      case who::picked - 1: return picked[who::picked - id];
      default: return static_cast<float>(id);
    }
  }

  // For a formula that runs once for each actor who might act.
  Frame for_candidate(T candidate) const {
    Frame frame = *this;
    frame.self = candidate;
    frame.draws_for = candidate + 1.0F;
    return frame;
  }

  Frame for_reactor(T reactor, const Role& role) const {
    Frame frame = role.pick == Pick::keenest ? for_candidate(reactor) : *this;
    frame.self = reactor;
    return frame;
  }

  // For what comes of a choice, whose draws are nobody's in particular.
  Frame for_choice(T reactor, T chosen_target) const {
    Frame frame = *this;
    frame.self = reactor;
    frame.target = chosen_target;
    return frame;
  }

  Frame for_target(int actor) const {
    Frame frame = *this;
    frame.target = static_cast<float>(actor);
    frame.draws_about = static_cast<float>(actor + 1);
    return frame;
  }

  static Frame of_start(int arity, T first, T second, T attempt) {
    Frame frame{
        .self = first, .subject = first, .object = second, .moment = attempt, .starts_pair = arity == 2};
    if (arity > 0) frame.draws_for = first + 1.0F;
    // Four neighbouring pairs share a call of the generator.
    if (arity == 2) frame.draws_about = formula::floor_of(second * 0.25F) + 1.0F;
    return frame;
  }

  static Frame of_event(T subject, T object, Phase phase, T moment) {
    return {.self = subject, .subject = subject, .object = object, .phase = phase, .moment = moment};
  }
};

using formula::Number;

// Rounded if need be, and clamped to the range. Keeps NaN.
template <class T>
Number<T> conformed(const Variable& variable, Number<T> x) {
  if (variable.type != Variable::Type::number) x = rounded(x);
  if (variable.is_wide) return formula::clamped(x, Number<T>::of(variable.low), Number<T>::of(variable.high));
  return formula::clamped(x.head, static_cast<float>(variable.low), static_cast<float>(variable.high));
}

inline double conformed(const Variable& variable, double x) {
  return conformed(variable, Number<float>::of(x)).value();
}

// word_of(round) gives the words of one draw.
template <class T, class WordOf>
Number<T> uniform_over(const Variable& variable, WordOf word_of) {
  const auto low = static_cast<float>(variable.low), high = static_cast<float>(variable.high);
  if (variable.type == Variable::Type::number) {
    // A hair narrower than the range, or rounding would reach its ends and make ties that theory does not
    // have.
    const float scale = (high / 2 - low / 2) * 0x1.fffffcp-32F;
    return conformed<T>(variable, formula::scaled(word_of(0), 0, scale, low / 2 + high / 2));
  }
  const double count = variable.high - variable.low + 1;
  if (count <= formula::most_sides) {
    const T rank = formula::below(word_of(0), static_cast<float>(count));
    return conformed<T>(variable,
                        variable.is_wide ? Number<T>::of(variable.low) + rank : Number<T>(low + rank));
  }
  const Number<T> unit = Number<T>(formula::scaled(word_of(0), 8, 0x1p-24F, 0.0F)) +
                         formula::scaled(word_of(1), 8, 0x1p-48F, 0.0F) +
                         formula::scaled(word_of(2), 27, 0x1p-53F, 0.0F);
  return conformed<T>(variable, Number<T>::of(variable.low) + floor_of(unit * Number<T>::of(count)));
}

// An open option's weight, which is 1 for the highest value, so that no sum of weights overflows or vanishes.
template <class T>
T choice_weight(Choose choose, Number<T> value, Number<T> highest, T temperature) {
  using namespace formula;
  using Limits = std::numeric_limits<float>;
  if (choose == Choose::uniform) return 1.0F;
  temperature = greater(temperature, 0.0F);
  if (choose == Choose::softmax) {
    const auto [own, top] = comparable(value, highest);
    return if_equal(own, top, 1.0F, exp_of(greater(own - top, Limits::lowest()) / temperature));
  }
  value = greater(value, 0.0F);
  highest = greater(highest, 0.0F);
  const T tempered = exp_of(lesser(log_of(value.head) - log_of(highest.head), -Limits::min()) / temperature);
  const T positive = if_equal(temperature, 1.0F, value.head / highest.head, tempered);
  const auto [own, top] = comparable(value, highest);
  return if_equal(own, top, 1.0F, if_less(0.0F, value.head, positive, 0.0F));
}

// What a formula is for decides which of its values are faults.
enum class Use { condition, inclination, temperature, assignment };

template <class T>
T is_fault(Use use, T value) {
  using namespace formula;
  if (use == Use::inclination) return is_not(is_finite(value));
  return use == Use::temperature ? if_at_most(0.0F, value, 0.0F, 1.0F) : is_nan(value);
}

}  // namespace oddsmith::story
