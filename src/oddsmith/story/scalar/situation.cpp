#include "oddsmith/story/scalar/situation.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace oddsmith::story::scalar {
namespace {

std::uint64_t history_key(int verb, int subject, int object) {
  const auto field = [](int id) { return std::uint64_t{static_cast<std::uint16_t>(id)}; };
  return field(verb) << 32 | field(subject) << 16 | field(object);
}

int place_of(const Expr& actor, const Frame& frame) {
  return actor.id == who::any ? who::any : static_cast<int>(frame.actor(actor.id));
}

}  // namespace

Situation::Situation(const Story& story, std::uint64_t seed) : story_(story), seed_(seed) {
  for (const int arity : world().names.arities) cells_.emplace_back(world().cell_count(arity));
}

void Situation::draw_starts(std::uint64_t item, std::uint32_t attempt) {
  item_ = item;
  events_ = 0;
  history_.clear();
  tokens_left_ = world().bags;
  faults.clear();
  changes.clear();
  const int cast = world().cast_size();
  for (int id = 0; id < world().names.variables.size(); ++id) {
    const int arity = world().names.arities[id];
    for (int cell = 0; cell < world().cell_count(arity); ++cell) {
      const int first = arity == 2 ? cell / cast : cell, second = arity == 2 ? cell % cast : 0;
      cells_[id][cell] = start_value(id, story_.start_of(world().variables[id], cell),
                                     Frame::of_start(arity, first, second, attempt));
    }
  }
}

float Situation::start_value(int variable, const Rule* start, const Frame& frame) {
  const Variable& declared = world().variables[variable];
  if (start == nullptr) return uniform_over<float>(declared, word(declared.site, 0, frame));
  return conformed(declared, formula::or_else(value(*start, Use::assignment, frame), 0));
}

void Situation::record(const Event& event) {
  ++events_;
  fingerprint = history_key(event.verb, event.subject, event.object);
  for (const int verb : {event.verb, who::any}) {
    for (const int subject : {event.subject, who::any}) {
      for (const int object : {event.object, who::any}) {
        Matches& matches = history_[history_key(verb, subject, object)];
        matches = {matches.count + 1, events_};
      }
    }
  }
}

void Situation::apply(const Effect& effect, const Frame& frame) {
  const float result =
      conformed(world().variables[effect.variable.id], value(effect.value, Use::assignment, frame));
  float& stored = cell(effect.variable, frame);
  if (std::isnan(result)) return;
  if (explains && stored != result) changes.push_back({text_of(effect.variable, frame), stored, result});
  stored = result;
}

float Situation::value(const Rule& rule, Use use, const Frame& frame) {
  frame_ = &frame;
  latest_.source = rule.source;
  latest_.readings.clear();
  const auto [result, tested_nan] = formula::evaluate(rule.tree, *this);
  if (tested_nan != 0 || is_fault(use, result) != 0) faults.push_back(rule.source);
  return latest_.value = result;
}

bool Situation::has_happened(int verb) {
  const bool happened = history_.contains(history_key(verb, who::any, who::any));
  fingerprint = fingerprint * 3 + (happened ? 1 : 0);
  return happened;
}

float Situation::look_up(const Expr& term) {
  const float result = term_value(term);
  fingerprint = (std::rotl(fingerprint, 29) + std::bit_cast<std::uint32_t>(result) + 1) * 0x9e3779b97f4a7c15;
  if (explains && term.kind != Kind::actor && term.kind != Kind::draw) {
    std::string text = text_of(term, *frame_);
    std::vector<Reading>& readings = latest_.readings;
    if (std::ranges::find(readings, text, &Reading::term) == readings.end())
      readings.push_back({std::move(text), result});
  }
  return result;
}

float Situation::term_value(const Expr& term) {
  switch (term.kind) {
    case Kind::constant: return world().constants[term.id];
    case Kind::variable: return cell(term, *frame_);
    case Kind::actor: return frame_->actor(term.id);
    case Kind::events: return static_cast<float>(events_);
    case Kind::is: return world().tags[term.id][place_of(term.args[0], *frame_)];
    case Kind::draw: return draw_token(term);
    default: return history_value(term);
  }
}

float& Situation::cell(const Expr& variable, const Frame& frame) {
  int cell = 0;
  for (const Expr& index : variable.args) cell = cell * world().cast_size() + place_of(index, frame);
  return cells_[variable.id][cell];
}

float Situation::history_value(const Expr& call) const {
  if (pinned_call_ != nullptr && pinned_call_->term == call) return pinned_call_->value;
  const auto found =
      history_.find(history_key(call.id, place_of(call.args[0], *frame_), place_of(call.args[1], *frame_)));
  if (found == history_.end()) return call.kind == Kind::since ? never : 0;
  if (call.kind == Kind::happened) return 1;
  return static_cast<float>(call.kind == Kind::count ? found->second.count : events_ - found->second.latest);
}

float Situation::draw_token(const Expr& call) {
  Bag& bag = tokens_left_[call.id];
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

std::size_t Situation::pick_by_weight(const Role& role, const Trial& trial, float /*temperature*/,
                                      const Frame& frame) {
  float total = 0;
  for (const Offer& offer : trial.offers) total += offer.weight;
  if (std::ranges::count_if(trial.offers, [](const Offer& offer) { return offer.weight > 0; }) > 1) {
    involved_chance = true;
  }
  const float mark = formula::unit_draw<float>(word(role.choice_site, 0, frame)) * total;
  std::size_t chosen = 0;
  for (float sum = trial.offers[0].weight; sum <= mark;) sum += trial.offers[++chosen].weight;
  return chosen;
}

std::uint32_t Situation::word(std::uint32_t site, std::uint32_t round, const Frame& frame) {
  const auto whole = [](float x) { return static_cast<std::uint32_t>(x); };
  const simd::DrawAddress address = {.phase = static_cast<std::uint32_t>(frame.phase),
                                     .site = frame.starts_pair ? 4 * site + whole(frame.object) % 4 : site,
                                     .round = round,
                                     .moment = whole(frame.moment),
                                     .actor = whole(frame.draws_for),
                                     .target = whole(frame.draws_about)};
  if (!story_.theoretical || address.actor != 0 || address.target != 0)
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
    float& stored = cell(pin.term, frame.for_target(target));
    overwritten_.emplace_back(&stored, std::exchange(stored, pin.value));
  }
}

void Situation::unpin() {
  for (const auto& [stored, before] : overwritten_ | std::views::reverse) *stored = before;
  overwritten_.clear();
  pinned_call_ = nullptr;
}

std::string Situation::text_of(Expr term, const Frame& frame) const {
  for (Expr& actor : term.args) actor.id = place_of(actor, frame);
  return formula::term_text(term, world().names);
}

std::vector<Reading> Situation::all_values() const {
  std::vector<Reading> values;
  for (int id = 0; id < world().names.variables.size(); ++id) {
    const int arity = world().names.arities[id], cast = world().cast_size();
    for (int cell = 0; cell < world().cell_count(arity); ++cell) {
      Expr term = {.kind = Kind::variable, .id = id};
      if (arity == 2) term.args.push_back(Expr::of_actor(cell / cast));
      if (arity >= 1) term.args.push_back(Expr::of_actor(cell % cast));
      values.push_back({formula::term_text(term, world().names), cells_[id][cell]});
    }
  }
  return values;
}

}  // namespace oddsmith::story::scalar
