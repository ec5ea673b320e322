#include "oddsmith/story/exact/branching.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <ranges>

#include "oddsmith/base/error.h"
#include "oddsmith/sampling/dice_totals.h"
#include "oddsmith/story/exact/odds.h"

namespace oddsmith::story::exact {
namespace {

// A mark's payload is a variable without a start, or after those, the source of a formula.
constexpr std::uint32_t quiet_nan_bits = 0x7fc0'0000, largest_payload = 0x3f'ffff;

float mark_of(std::size_t origin) {
  return std::bit_cast<float>(quiet_nan_bits |
                              static_cast<std::uint32_t>(std::min<std::size_t>(origin, largest_payload)));
}

std::size_t origin_of(float mark) { return std::bit_cast<std::uint32_t>(mark) & largest_payload; }

}  // namespace

Branching::Branching(const Plan& plan, Budget& budget)
    : Situation(plan.story, 0), plan_(plan), budget_(budget), counters_of_(world().verbs.size() + 1) {
  for (const Bag& bag : world().bags) tokens_.emplace_back(bag.size());
  for (const Counter& counter : plan.counters) {
    counters_of_[counter.verb == who::any ? world().verbs.size() : counter.verb].push_back(counts_.size());
    if (counter.is_latest) since_counters_.push_back(counts_.size());
    counts_.emplace_back(plan.cells_of(counter));
  }
  for (int id = 0; id < world().names.variables.size(); ++id) items_.push_back(cells_of(id));
  items_.insert(items_.end(), tokens_.begin(), tokens_.end());
  items_.insert(items_.end(), counts_.begin(), counts_.end());
}

void Branching::begin_state() {
  undo_.clear();
  has_drawn_start_ = 0;
}

void Branching::begin_step(threads::Forks& forks) {
  forks_ = &forks;
  if (!drawn_in_step_.empty()) drawn_in_step_.clear();
  choice_odds_.clear();
  step_is_constant_ = true;
}

void Branching::note_change(Cell stored) {
  undo_.emplace_back(stored.head, *stored.head);
  if (stored.tail != nullptr) undo_.emplace_back(stored.tail, *stored.tail);
}

void Branching::draw_starts(std::uint64_t thread, std::uint32_t attempt) {
  for (int bag = 0; bag < world().names.bags.size(); ++bag) refill(bag);
  for (std::size_t id = 0; id < counts_.size(); ++id)
    std::ranges::fill(counts_[id], plan_.counters[id].is_latest ? plan_.caps[id] : 0);
  Situation::draw_starts(thread, attempt);
}

scalar::Number Branching::start_value(int variable, const Rule* start, const scalar::Frame& frame) {
  if (start == nullptr) return mark_of(variable);
  const scalar::Number result = Situation::start_value(variable, start, frame);
  return unknown_ ? *unknown_ : result;
}

float& Branching::count_of(std::size_t counter, float subject, float object) {
  const Counter& kind = plan_.counters[counter];
  int cell = kind.by_subject ? static_cast<int>(subject) : 0;
  if (kind.by_object) cell = cell * world().cast_size() + static_cast<int>(object);
  return counts_[counter][cell];
}

void Branching::record(const Event& event) {
  for (const std::size_t id : since_counters_) {
    for (float& since : counts_[id]) {
      if (since < plan_.caps[id]) change(since, since + 1);
    }
  }
  for (const auto* counters : {&counters_of_[event.verb], &counters_of_.back()}) {
    for (const std::size_t id : *counters) {
      float& count = count_of(id, static_cast<float>(event.subject), static_cast<float>(event.object));
      change(count, plan_.counters[id].is_latest ? 0 : std::min(count + 1, plan_.caps[id]));
    }
  }
}

bool Branching::has_happened(int verb) {
  step_is_constant_ = false;
  return counts_[plan_.once_counters[verb]][0] > 0;
}

void Branching::apply(const Effect& effect, const scalar::Frame& frame) {
  const Cell stored = cell(effect.variable, frame);
  note_change(stored);
  Situation::apply(effect, frame);
  if (unknown_) stored.set(*unknown_);
}

scalar::Number Branching::value(const Rule& rule, Use use, const scalar::Frame& frame) {
  source_ = rule.source;
  unknown_.reset();
  drawn_in_formula_.clear();
  const std::size_t earlier_faults = faults.size();
  const scalar::Number result = Situation::value(rule, use, frame);
  if (unknown_) faults.resize(earlier_faults);  // It read a stand-in for the unknown value.
  if (unknown_ && use != Use::assignment) refuse_continuous(rule);
  return result;
}

void Branching::refuse_continuous(const Rule& reader) const {
  const std::size_t origin = origin_of(*unknown_), variables = world().variables.size();
  std::string cause;
  if (origin < variables) {
    cause = fmt::format(
        "it depends on {0}, which has no start and so is uniform over its range. Give {0} a start or make it "
        "an integer",
        world().names.variables[origin]);
  } else {
    const Source& source = world().sources[origin - variables];
    cause = fmt::format("it depends on \"{}\"{}. Use chance() or roll() there", source.text,
                        origin - variables == reader.source
                            ? ""
                            : fmt::format(" ({}, {})", source.location.text(), source.what));
  }
  const Source& source = world().sources[reader.source];
  throw Error(source.location,
              "in {}: exact odds need discrete chance, and here it is continuous: {}, or use threadtest",
              source.what, cause);
}

scalar::Number Branching::look_up(const Expr& term) {
  if (term.kind == Kind::actor || term.kind == Kind::is) return term_value(term);
  step_is_constant_ = false;
  if (term.kind == Kind::variable) {
    const Cell stored = cell(term, formula_frame());
    return std::isnan(*stored.head) ? settle(term, stored) : stored.get();
  }
  if (term.kind == Kind::draw) return scalar::Number::of(draw_from(term.id));
  if (term.kind == Kind::events) return counts_[term.site][0];
  if (term.kind == Kind::constant) return pooled_value(term.id);
  const int subject = place_of(term.args[0], formula_frame()),
            object = place_of(term.args[1], formula_frame());
  const float count = count_of(term.site, static_cast<float>(subject), static_cast<float>(object));
  return term.kind == Kind::happened ? std::min(count, 1.0F) : count;
}

// An integer's uniform start is drawn only when it is first read, so those that no thread reads cost nothing.
scalar::Number Branching::settle(const Expr& variable, Cell stored) {
  if (!is_undrawn(variable.id, stored)) {
    unknown_ = unknown_.value_or(*stored.head);
    return scalar::Number::of(world().variables[variable.id].low);
  }
  draw_start(variable.id, stored);
  return stored.get();
}

bool Branching::is_undrawn(int variable, Cell stored) const {
  return std::isnan(*stored.head) && world().variables[variable].type != Variable::Type::number &&
         origin_of(*stored.head) == static_cast<std::size_t>(variable);
}

void Branching::draw_start(int variable, Cell stored) {
  const Variable& declared = world().variables[variable];
  const auto count = static_cast<std::size_t>(declared.high - declared.low + 1);
  note_change(stored);
  change(has_drawn_start_, 1);
  stored.set(scalar::Number::of(declared.low + static_cast<double>(pick_evenly(count, 0, {}))));
}

void Branching::settle_starts(int variable) {
  for (int number = 0; number < world().cell_count(world().names.arities[variable]); ++number) {
    if (is_undrawn(variable, cell(variable, number))) draw_start(variable, cell(variable, number));
  }
}

std::size_t Branching::fork(std::size_t count) {
  step_is_constant_ = false;
  if (count > budget_.most) budget_.spend(count);  // It would come to that in the end.
  return forks_->take(count);
}

std::size_t Branching::pick_evenly(std::size_t count, std::uint32_t /*site*/,
                                   const scalar::Frame& /*frame*/) {
  forks_->weigh(1 / static_cast<double>(count));
  return fork(count);
}

std::size_t Branching::fork_by(std::span<const double> weights) {
  const auto is_possible = [](double weight) { return weight > 0; };
  std::size_t rank = fork(std::ranges::count_if(weights, is_possible)), place = 0;
  while (!is_possible(weights[place]) || rank-- > 0) ++place;
  forks_->weigh(weights[place] / std::accumulate(weights.begin(), weights.end(), 0.0));
  return place;
}

std::size_t Branching::pick_by_weight(const Chooser& chooser, const Trial& trial, float temperature,
                                      const scalar::Frame& /*frame*/) {
  const double highest = trial.offers[*trial.chosen].value;
  double total = 0;
  for (const Offer& offer : trial.offers) {
    const bool is_plain = offer.weight == 0 || chooser.choose == Choose::uniform || !(temperature > 0) ||
                          offer.value == highest || (chooser.choose == Choose::weighted && highest <= 0);
    total += choice_odds_.emplace_back(
        is_plain ? offer.weight : precise_weight(chooser.choose, offer.value, highest, temperature));
  }
  for (double& odds : choice_odds_) odds /= total;
  return *trial.chosen;
}

void Branching::refill(int bag) {
  for (std::size_t kind = 0; const auto& [token, count] : world().bags[bag])
    change(tokens_[bag][kind++], static_cast<float>(count));
}

double Branching::draw_from(int bag) {
  std::vector<float>& left = tokens_[bag];
  weights_.assign(left.begin(), left.end());
  const std::size_t kind = fork_by(weights_);
  change(left[kind], left[kind] - 1);
  if (std::ranges::max(left) == 0) refill(bag);
  return std::next(world().bags[bag].begin(), static_cast<std::ptrdiff_t>(kind))->first;
}

template <class Draw>
scalar::Number Branching::drawn_once(std::uint32_t site, const Draw& draw) {
  if (unknown_) return 0.0F;
  const scalar::Frame& frame = formula_frame();
  if (frame.phase != Phase::event || frame.draws_for == 0) {
    for (const auto& [drawn_at, value] : drawn_in_formula_) {
      if (drawn_at == site) return value;
    }
    const scalar::Number result = draw();
    return drawn_in_formula_.emplace_back(site, result).second;
  }
  const std::tuple address(site, frame.draws_for, frame.draws_about);
  if (const auto drawn = drawn_in_step_.find(address); drawn != drawn_in_step_.end()) return drawn->second;
  const scalar::Number result = draw();
  drawn_in_step_.emplace(address, result);
  return result;
}

std::vector<PoolResult> Branching::results_of(const Pool& pool) {
  threads::Forks own;
  threads::Forks* const outer = std::exchange(forks_, &own);
  auto drawn_outside = std::exchange(drawn_in_step_, {});
  const std::size_t drawn_before = drawn_in_formula_.size();
  std::vector<PoolResult> results;
  std::size_t joined = 0;
  do {
    budget_.spend(1);
    drawn_in_step_.clear();
    const std::size_t earlier_faults = faults.size();
    const auto [value, tested_nan] = formula::evaluate(pool.tree, *this);
    results.push_back({value, tested_nan != 0 || faults.size() > earlier_faults, own.chance()});
    faults.resize(earlier_faults);
    drawn_in_formula_.resize(drawn_before);
    if (results.size() < 2 * joined + 1024) continue;
    join_results(results);
    joined = results.size();
  } while (own.next_way());
  join_results(results);
  forks_ = outer;
  drawn_in_step_ = std::move(drawn_outside);
  return results;
}

scalar::Number Branching::pooled_value(int id) {
  const Pool& pool = plan_.pools[id];
  std::string question(reinterpret_cast<const char*>(&id), sizeof id);
  for (const Expr& term : pool.terms) {
    // What is not known yet is drawn or refused only if the formula comes to it.
    if (term.kind == Kind::variable && std::isnan(*cell(term, formula_frame()).head)) {
      const auto [value, tested_nan] = formula::evaluate(pool.tree, *this);
      if (tested_nan != 0) faults.push_back(source_);
      return value;
    }
    const scalar::Number value = look_up(term);
    question.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  return drawn_once(formula::max_sites + id, [&] {
    std::span<const PoolResult> results = pools_.find(question);
    if (results.empty()) results = pools_.add(question, results_of(pool));
    const PoolResult& result = results[fork(results.size())];
    forks_->weigh(result.chance);
    if (result.is_fault) faults.push_back(source_);
    return result.value;
  });
}

scalar::Number Branching::random_value(const Expr& call, scalar::Number a, float b) {
  if (call.kind == Kind::uniform || call.kind == Kind::normal) {
    const bool has_width = b != (call.kind == Kind::uniform ? a.head : 0);
    if (has_width) unknown_ = unknown_.value_or(mark_of(world().variables.size() + source_));
    return a;
  }
  return drawn_once(call.site, [&] { return scalar::Number(forked_value(call, a, b)); });
}

float Branching::forked_value(const Expr& call, scalar::Number a, float b) {
  if (call.kind == Kind::chance) {
    const double against = formula::paper_order(1, a.value());
    if (!(a.head > 0 && against > 0)) return a.head >= 1 ? 1 : 0;
    const double chance = as_meant(a.value());
    return static_cast<float>(fork_by(std::array{complement_of(chance), chance}));
  }

  // With every random word 0, a roll is its least total, or NaN if it makes no sense.
  const float dice = Environment::random_value(call, a, b).head, sides = formula::rounded(b);
  if (!(dice > 0) || sides == 1) return dice;
  std::vector<double>& chances = totals_[{dice, sides}];
  if (chances.empty()) {
    const auto parsed = sampling::Dice::make(fmt::format("{:.0f}d({:.0f})", dice, sides));
    const auto totals = parsed ? sampling::dice_totals(*parsed) : parsed.error();
    if (!totals)
      throw TooLarge("too many totals for roll({:.0f}, {:.0f}) at {}", dice, sides,
                     world().sources[source_].location.text());
    for (const double ways : totals->ways) chances.push_back(ways / totals->outcomes);
  }
  const std::size_t above_least = fork(chances.size());
  forks_->weigh(chances[above_least]);
  return dice + static_cast<float>(above_least);
}

}  // namespace oddsmith::story::exact
