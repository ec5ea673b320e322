#include "oddsmith/story/scalar/situation.h"

#include <algorithm>
#include <bit>
#include <ranges>

#include "oddsmith/formula/pick.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::story::scalar {
namespace {

simd::DrawAddress address_of(std::uint32_t site, std::uint32_t round, const Frame& frame) {
  const auto whole = [](float x) { return static_cast<std::uint32_t>(x); };
  return {.phase = static_cast<std::uint32_t>(frame.phase),
          .site = frame.starts_pair ? 4 * site + whole(frame.object) % 4 : site,
          .round = round,
          .moment = whole(frame.moment),
          .actor = whole(frame.draws_for),
          .target = whole(frame.draws_about)};
}

}  // namespace

Situation::Situation(const Story& story, std::uint64_t seed)
    : story_(story), seed_(seed), history_(story.world) {
  for (int id = 0; id < world().names.variables.size(); ++id)
    first_cells_.push_back(first_cells_.back() + world().cell_count(world().names.arities[id]) *
                                                     (world().variables[id].is_wide ? 2 : 1));
  cells_.resize(first_cells_.back());
}

void Situation::draw_starts(std::uint64_t item, std::uint32_t attempt) {
  item_ = item;
  history_.clear();
  tokens_left_ = world().bags;
  faults.clear();
  changes.clear();
  const int cast = world().cast_size();
  for (int id = 0; id < world().names.variables.size(); ++id) {
    const int arity = world().names.arities[id];
    for (int number = 0; number < world().cell_count(arity); ++number) {
      const int first = arity == 2 ? number / cast : number, second = arity == 2 ? number % cast : 0;
      cell(id, number)
          .set(start_value(id, story_.start_of(world().variables[id], number),
                           Frame::of_start(arity, first, second, attempt)));
    }
  }
}

Number Situation::start_value(int variable, const Rule* start, const Frame& frame) {
  const Variable& declared = world().variables[variable];
  if (start == nullptr)
    return uniform_over<float>(declared,
                               [&](std::uint32_t round) { return word(declared.site, round, frame); });
  return conformed(declared, or_else(value(*start, Use::assignment, frame), 0.0F));
}

void Situation::record(const Event& event) {
  history_.add(event);
  fingerprint = History::key_of(event.verb, event.subject, event.object);
}

void Situation::run(std::span<const Effect> effects, Frame frame) {
  for (const Effect& effect : effects) {
    if (effect.when && !holds(*effect.when, frame)) continue;
    for (std::size_t i = 0; i < effect.whom.size(); ++i)
      frame.picked[i] = value(effect.whom[i], Use::condition, frame).head;
    apply(effect, frame);
  }
}

void Situation::apply(const Effect& effect, const Frame& frame) {
  const Expr& variable = effect.variable;
  const Number result =
      conformed(world().variables[variable.id], value(effect.value, Use::assignment, frame));
  if (std::isnan(result.head)) return;
  const int number = cell_number(variable, frame);
  const Cell stored = cell(variable.id, number);
  if (explains && stored.get() != result) {
    const double before = stored.get().value(), after = result.value();
    changes.push_back({text_of(variable, frame), before, after, reading("", variable, before).text,
                       reading("", variable, after).text});
  }
  if (journal_) journal_->cells.emplace_back(variable.id, number, stored.get());
  stored.set(result);
}

void Situation::mark() {
  if (!journal_) journal_.emplace();
  journal_->cells.clear();
  journal_->bags.clear();
}

void Situation::rewind() {
  for (const auto& [variable, number, before] : journal_.value().cells | std::views::reverse)
    cell(variable, number).set(before);
  for (const auto& [bag, tokens] : journal_->bags) tokens_left_[bag] = tokens;
  mark();
}

Number Situation::worked_out(const Expr& tree, const Frame& frame) {
  const Frame* const outer = std::exchange(frame_, &frame);
  const Number result = formula::evaluate(tree, *this).value;
  frame_ = outer;
  return result;
}

Number Situation::value(const Rule& rule, Use use, const Frame& frame) {
  frame_ = &frame;
  latest_.source = rule.source;
  latest_.readings.clear();
  const auto [result, tested_nan] = formula::evaluate(rule.tree, *this);
  if (tested_nan != 0 || is_fault(use, result.head) != 0) faults.push_back(rule.source);
  latest_.value = result.head;
  return result;
}

bool Situation::has_happened(int verb) {
  const bool happened = history_.find(verb, who::any, who::any).count > 0;
  fingerprint = fingerprint * 3 + (happened ? 1 : 0);
  return happened;
}

Number Situation::look_up(const Expr& term) {
  const Number result = term_value(term);
  fingerprint = (std::rotl(fingerprint, 29) + std::bit_cast<std::uint64_t>(result) + 1) * 0x9e3779b97f4a7c15;
  if (explains && term.kind != Kind::actor && term.kind != Kind::draw) {
    std::string text = text_of(term, *frame_);
    std::vector<Reading>& readings = latest_.readings;
    if (std::ranges::find(readings, text, &Reading::term) == readings.end())
      readings.push_back(reading(std::move(text), term, result.value()));
  }
  return result;
}

Number Situation::term_value(const Expr& term) {
  switch (term.kind) {
    case Kind::constant: return Number::of(world().constants[term.id]);
    case Kind::variable: return cell(term, *frame_).get();
    case Kind::actor: return frame_->actor(term.id);
    case Kind::events: return static_cast<float>(history_.events());
    case Kind::is: return world().tags[term.id][place_of(term.args[0], *frame_)];
    case Kind::draw: return Number::of(draw_token(term));
    default: return history_value(term);
  }
}

float Situation::sensed(const Sense& sense, const Frame& frame) {
  frame_ = &frame;
  if (sense.term.kind != Kind::draw) {
    const Number value = term_value(sense.term);
    return sense.part == 0 ? value.head : value.tail;
  }
  const Bag& left = tokens_left_[sense.term.id];
  const bool is_empty = std::ranges::all_of(left | std::views::values, std::logical_not());
  return static_cast<float>(
      std::next((is_empty ? world().bags[sense.term.id] : left).begin(), sense.part)->second);
}

float Situation::luck(std::uint32_t site, const Frame& frame) {
  involved_chance = true;
  return formula::unit_draw<float>(word(site, 0, frame));
}

threads::Chooser& Situation::chooser() {
  if (!chooser_) chooser_ = story_.steering->strategy->chooser();
  return *chooser_;
}

int Situation::cell_number(const Expr& variable, const Frame& frame) {
  int number = 0;
  for (const Expr& index : variable.args) number = number * world().cast_size() + place_of(index, frame);
  return number;
}

float Situation::history_value(const Expr& call) {
  if (pinned_call_ != nullptr && pinned_call_->term == call) return static_cast<float>(pinned_call_->value);
  const int subject = place_of(call.args[0], *frame_), object = place_of(call.args[1], *frame_);
  const auto [count, latest] = history_.find(call.id, subject, object);
  if (count == 0) return call.kind == Kind::since ? never : 0;
  if (call.kind == Kind::happened) return 1;
  return static_cast<float>(call.kind == Kind::count ? count : history_.events() - latest);
}

double Situation::draw_token(const Expr& call) {
  Bag& bag = tokens_left_[call.id];
  if (journal_) journal_->bags.try_emplace(call.id, bag);
  const auto size = [&bag] {
    int tokens = 0;
    for (const auto& [token, count] : bag) tokens += count;
    return tokens;
  };
  if (size() == 0) bag = world().bags[call.id];
  auto rank = static_cast<int>(formula::below(random_word(call.site, 0), static_cast<float>(size())));
  auto entry = bag.begin();
  for (; rank >= entry->second; ++entry) rank -= entry->second;
  --entry->second;
  return entry->first;
}

std::uint32_t Situation::random_word(std::uint32_t site, std::uint32_t round) {
  involved_chance = true;
  return word(site, round, *frame_);
}

std::size_t Situation::pick_evenly(std::size_t count, std::uint32_t site, const Frame& frame) {
  involved_chance = true;
  return static_cast<std::size_t>(formula::below(word(site, 0, frame), static_cast<float>(count)));
}

std::size_t Situation::pick_by_weight(const Chooser& chooser, const Trial& trial, float /*temperature*/,
                                      const Frame& frame) {
  weights_.clear();
  for (const Offer& offer : trial.offers) weights_.push_back(offer.weight);
  return pick(weights_, chooser.choice_site, frame);
}

float Situation::random_pick(std::uint32_t site, std::span<const float> weights) {
  return static_cast<float>(pick(weights, site, *frame_));
}

std::size_t Situation::pick(std::span<const float> weights, std::uint32_t site, const Frame& frame) {
  if (std::ranges::count_if(weights, [](float weight) { return weight > 0; }) > 1) involved_chance = true;
  return formula::pick(weights, word(site, 0, frame), [&] {
    simd::DrawAddress address = address_of(site, 0, frame);
    address.round = tiny_chance_round + address.site % 4;
    return simd::item_words(seed_, item_, address.time_word(), address.place_word())[0];
  });
}

std::uint32_t Situation::word(std::uint32_t site, std::uint32_t round, const Frame& frame) {
  const simd::DrawAddress address = address_of(site, round, frame);
  if (!story_.draws_from_streams() || address.actor != 0 || address.target != 0)
    return simd::keyed_word(seed_, item_, address);

  StreamBlock& cached = streams_[{address.time_word(), address.stream_word()}];
  if (cached.block != item_ / simd::stream_block) {
    cached.block = item_ / simd::stream_block;
    simd::LaneStream stream(seed_, cached.block, address);
    for (std::size_t i = 0; i < cached.words.size(); ++i)
      cached.words[i] = stream.next(i % simd::stream_lanes);
  }
  return cached.words[item_ % simd::stream_block];
}

void Situation::pin(const Pin& pin, const Frame& frame) {
  if (pin.term.kind != Kind::variable) {
    pinned_call_ = &pin;
    return;
  }
  const bool for_each_target = is_for_each_target(pin.term);
  for (int target = 0; target < (for_each_target ? world().cast_size() : 1); ++target) {
    if (for_each_target && static_cast<float>(target) == frame.self) continue;
    const Cell stored = cell(pin.term, frame.for_target(target));
    overwritten_.emplace_back(stored, stored.get());
    stored.set(Number::of(pin.value));
  }
}

void Situation::unpin() {
  for (const auto& [stored, before] : overwritten_ | std::views::reverse) stored.set(before);
  overwritten_.clear();
  pinned_call_ = nullptr;
}

std::string Situation::text_of(Expr term, const Frame& frame) {
  for (Expr& actor : term.args) actor = Expr::of_actor(place_of(actor, frame));
  return formula::term_text(term, world().names);
}

Reading Situation::reading(std::string term, const Expr& formula, double value) const {
  const Names* const names = world().names.names_of(formula::sort_of(formula, world().names));
  if (names == nullptr || names->size() == 0) return {std::move(term), value};
  return {std::move(term), formula::not_a_number, (*names)[static_cast<std::size_t>(value)]};
}

std::string Situation::filled(const Sentence& sentence, const Frame& frame) {
  const std::uint64_t unread = fingerprint;
  std::string text = sentence.words[0];
  for (std::size_t i = 0; i < sentence.blanks.size(); ++i) {
    const Reading blank =
        reading("", sentence.blanks[i], worked_out(sentence.blanks[i], frame).value() + 0.0);
    text += (blank.text.empty() ? threads::value_text(blank.value) : blank.text) + sentence.words[i + 1];
  }
  fingerprint = unread;
  return text;
}

std::vector<Reading> Situation::all_values() {
  std::vector<Reading> values;
  for (int id = 0; id < world().names.variables.size(); ++id) {
    for (int number = 0; number < world().cell_count(world().names.arities[id]); ++number) {
      const Expr term = world().cell_term(id, number);
      values.push_back(
          reading(formula::term_text(term, world().names), term, cell(id, number).get().value()));
    }
  }
  return values;
}

}  // namespace oddsmith::story::scalar
