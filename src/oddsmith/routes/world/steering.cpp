#include "oddsmith/routes/world/steering.h"

#include <fmt/format.h>

#include <algorithm>

#include "oddsmith/routes/terrain.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::routes::world {

using story::Expr;
using story::Kind;

Steering::Steering(const story::Story& story, const Bearing& bearing)
    : Situation(story, 0), bearing_(bearing) {
  for (const story::Bag& bag : world().bags) tokens_.emplace_back(bag.size());
}

void Steering::begin_step(Answerer* answerer) {
  answerer_ = answerer;
  has_picked_scene = false;
  places_asked_ = 0;
  drawn_.clear();
  faults.clear();
}

template <class... Args>
void Steering::tell(std::string_view form, const Args&... args) {
  const auto shown = [](const auto& arg) {
    if constexpr (std::is_floating_point_v<std::decay_t<decltype(arg)>>) {
      return threads::value_text(arg);
    } else {
      return arg;
    }
  };
  if (explains) luck.push_back(fmt::format(fmt::runtime(form), shown(args)...));
}

Answer Steering::ask(const Question& question) {
  const Answer answer = question.count > 1 ? answerer_->answer(question) : 0;
  latest_code_ = question.code_of(answer);
  return answer;
}

// A round place is moved a little, or routes would rest on ties that have no chance on paper.
std::uint32_t Steering::ask_place(double low, double high) {
  constexpr Answer round = Question::scale >> 10;
  const Answer place = ask(Question::continuous(low, high));
  const Answer nudge = place % round == 0 ? 1 + (mixed(++places_asked_, 0) >> 32) % (round / 4) : 0;
  return static_cast<std::uint32_t>(place + nudge);
}

void Steering::draw_starts(std::uint64_t item, std::uint32_t attempt) {
  for (int bag = 0; bag < std::ssize(tokens_); ++bag) refill(bag);
  Situation::draw_starts(item, attempt);
}

Number Steering::start_value(int variable, const story::Rule* start, const Frame& frame) {
  const story::Variable& declared = world().variables[variable];
  if (start != nullptr || !bearing_.matters[variable]) return Situation::start_value(variable, start, frame);
  Number result;
  if (declared.type == story::Variable::Type::number && declared.low < declared.high) {
    // The word is read as signed.
    const std::uint32_t word = ask_place(declared.low, declared.high) << 8 ^ 1U << 31;
    result = story::uniform_over<float>(declared, [word](std::uint32_t /*round*/) { return word; });
  } else {
    const auto count = static_cast<Answer>(std::min(declared.high - declared.low + 1, 0x1p53));
    const auto rank = static_cast<double>(ask({count, Question::Kind::amount, declared.low}));
    result = conformed(declared, Number::of(declared.low + rank));
    latest_code_ = count - 1;
  }
  if (!explains || latest_code_ == 0) return result;
  Expr term = {.kind = Kind::variable, .id = variable};
  for (const float actor : {frame.subject, frame.object}) {
    if (std::ssize(term.args) < world().names.arities[variable])
      term.args.push_back(Expr::of_actor(static_cast<int>(actor)));
  }
  tell("{}",
       threads::readings_text({reading(formula::term_text(term, world().names), term, result.value())}));
  return result;
}

Number Steering::value(const story::Rule& rule, story::Use use, const Frame& frame) {
  rule_ = &rule;
  return Situation::value(rule, use, frame);
}

std::size_t Steering::pick_evenly(std::size_t count, std::uint32_t /*site*/, const Frame& /*frame*/) {
  return ask({count});
}

std::size_t Steering::pick_by_weight(const story::Chooser& chooser, const story::Trial& trial,
                                     float /*temperature*/, const Frame& /*frame*/) {
  if (&chooser == &world().director) {
    answerer_->begin_event();
    has_picked_scene = true;
  }
  const auto has_chance = [](const story::Offer& offer) { return offer.weight > 0; };
  Answer rank = ask({static_cast<Answer>(std::ranges::count_if(trial.offers, has_chance))});
  std::size_t place = 0;
  while (!has_chance(trial.offers[place]) || rank-- > 0) ++place;
  return place;
}

template <class Draw>
Number Steering::drawn_once(std::uint32_t site, const Draw& draw) {
  const Frame& frame = formula_frame();
  const Address address = {site, frame.phase, frame.draws_for, frame.draws_about,
                           frame.starts_pair ? frame.object : -1};
  if (const auto known = drawn_.find(address); known != drawn_.end()) return known->second;
  return drawn_[address] = draw();
}

Number Steering::look_up(const Expr& term) {
  if (term.kind != Kind::draw) return Situation::look_up(term);
  if (answerer_ == nullptr) return Number::of(world().bags[term.id].begin()->first);
  return drawn_once(term.site, [&] { return Number::of(draw_from(term.id)); });
}

Number Steering::random_value(const Expr& call, Number a, float b) {
  if (answerer_ == nullptr || bearing_.idle_rules.contains(rule_) || bearing_.idle_draws.contains(&call))
    return Situation::random_value(call, a, b);
  return drawn_once(call.site, [&] { return drawn(call, a, b); });
}

Number Steering::drawn(const Expr& call, Number a, float b) {
  if (call.kind == Kind::chance) {
    const double chance = call.precision.width == formula::Precision::Width::wide ? a.value() : a.head;
    if (!(chance > 0 && chance < 1)) return chance >= 1 ? 1.0F : 0.0F;
    // The likelier comes first.
    const bool is_upset = ask({2, Question::Kind::chance}) == 1, holds = is_upset == (chance <= 0.5);
    if (is_upset) tell("chance({}) {}", chance, holds ? "comes true" : "fails");
    return holds ? 1.0F : 0.0F;
  }
  if (call.kind == Kind::roll) {
    const double dice = formula::rounded(a.head), sides = formula::rounded(b);
    if (!(dice >= 0 && dice <= formula::max_dice && sides >= 1 && sides <= formula::most_sides))
      return formula::not_a_number;
    const auto totals = static_cast<Answer>(dice * (sides - 1) + 1);
    const double total = dice + static_cast<double>(ask({totals, Question::Kind::amount, dice}));
    if (totals > 1) tell("roll({}, {}) gives {}", dice, sides, total);
    return Number::of(total);
  }
  const bool is_uniform = call.kind == Kind::uniform;
  if (is_uniform ? a.head == b : b == 0) return a.head;
  constexpr float deviations = 5.4F;
  const std::uint32_t word =
      (is_uniform ? ask_place(a.head, b) : ask_place(a.head - deviations * b, a.head + deviations * b)) << 8;
  const float result = is_uniform ? formula::uniform_draw<float>(word, a.head, b)
                                  : a.head + b * formula::uniform_draw<float>(word, -deviations, deviations);
  if (latest_code_ != 0) tell("{}({}, {}) gives {}", is_uniform ? "uniform" : "normal", a.head, b, result);
  return result;
}

void Steering::refill(int bag) {
  for (std::size_t kind = 0; const auto& [token, count] : world().bags[bag])
    tokens_[bag][kind++] = static_cast<float>(count);
}

double Steering::draw_from(int bag) {
  std::vector<float>& left = tokens_[bag];
  const auto kinds = static_cast<Answer>(std::ranges::count_if(left, [](float count) { return count > 0; }));
  std::ptrdiff_t kind = 0;
  for (Answer rank = ask({kinds}); left[kind] == 0 || rank-- > 0;) ++kind;
  --left[kind];
  if (std::ranges::max(left) == 0) refill(bag);
  const double token = std::next(world().bags[bag].begin(), kind)->first;
  if (kinds > 1) tell("draw({}) gives {}", world().names.bags[bag], token);
  return token;
}

}  // namespace oddsmith::routes::world
