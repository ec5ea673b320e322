#include "oddsmith/routes/world/resumable.h"

#include <cstring>

#include "oddsmith/base/error.h"
#include "oddsmith/base/varint.h"
#include "oddsmith/routes/terrain.h"

namespace oddsmith::routes::world {

using story::Expr;
using story::Kind;
using story::vector::Counter;

Resumable::Resumable(const story::Story& story, const Bearing& bearing)
    : Steering(story, bearing), counts_of_(world().verbs.size() + 1) {
  counts_.reserve(bearing.caps.size());
  std::size_t all_cells = 0;
  for (const auto& [kind, cap] : bearing.caps) {
    const int cells = world().cell_count((kind.by_subject ? 1 : 0) + (kind.by_object ? 1 : 0));
    all_cells += cells;
    if (all_cells > story::max_cells)
      throw Error("reach would need more than {} history counters", story::max_cells);
    Count& count = counts_.emplace_back(Count{kind, cap, std::vector<float>(cells)});
    (kind.verb == story::who::any ? counts_of_.back() : counts_of_[kind.verb]).push_back(&count);
    if (kind.is_latest) ages_.push_back(&count);
  }
  add_cells();
}

void Resumable::add_cells() {
  constexpr double grains = 32;
  for (int id = 0; id < std::ssize(world().variables); ++id) {
    if (!bearing_.matters[id] || !bearing_.varies[id]) continue;
    const story::Variable& variable = world().variables[id];
    const double range = variable.high - variable.low;
    const bool is_fine = variable.type == story::Variable::Type::number && range < grains;
    for (std::size_t i = 0; float& value : cells_of(id)) {
      const bool is_tail = variable.is_wide && i++ % 2 == 1;
      cells_.push_back({&value, 0, is_tail ? 0 : is_fine ? static_cast<float>(range / grains) : 1});
    }
  }
  for (std::vector<float>& bag : tokens_) {
    for (float& left : bag) cells_.push_back({&left});
  }
  for (Count& count : counts_) {
    for (float& value : count.cells) cells_.push_back({&value});
  }
}

std::string_view Resumable::save(const Position& position) {
  if (!std::exchange(has_first_, true)) {
    for (Cell& kept : cells_) kept.first = *kept.value;
  }
  bytes_.clear();
  put_varint(bytes_, position.verbs.size());
  for (const int verb : position.verbs) put_varint(bytes_, verb);
  put_varint(bytes_, position.subject);
  put_varint(bytes_, position.object);
  for (std::size_t i = 0, last = 0; i < cells_.size(); ++i) {
    const auto bits = std::bit_cast<std::uint32_t>(*cells_[i].value);
    if (bits == std::bit_cast<std::uint32_t>(cells_[i].first)) continue;
    put_varint(bytes_, i - std::exchange(last, i));
    // The low half of a small whole number is empty.
    put_varint(bytes_, std::rotl(bits, 16));
  }
  work += cells_.size() / 4 + bytes_.size() / 2;
  return bytes_;
}

void Resumable::load(std::string_view state, Position& position) {
  work += cells_.size() / 4 + state.size() / 2;
  position.verbs.resize(take_varint(state));
  for (int& verb : position.verbs) verb = static_cast<int>(take_varint(state));
  position.subject = static_cast<int>(take_varint(state));
  position.object = static_cast<int>(take_varint(state));
  for (const Cell& kept : cells_) *kept.value = kept.first;
  for (std::size_t i = 0; !state.empty();) {
    i += take_varint(state);
    *cells_[i].value = std::bit_cast<float>(std::rotr(take_varint(state), 16));
  }
}

void Resumable::add_facts(std::vector<std::uint64_t>& facts) const {
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    const auto& [value, first, grain] = cells_[i];
    if (*value != first && grain > 0)
      facts.push_back(mixed(i, std::bit_cast<std::uint32_t>(std::floor(*value / grain))));
  }
}

double Resumable::peek(const Expr& tree, const Frame& frame) {
  begin_step(nullptr);
  value(nothing_, story::Use::condition, frame);  // This is how the frame is set.
  return formula::evaluate(tree, *this).value.value();
}

void Resumable::draw_starts(std::uint64_t item, std::uint32_t attempt) {
  for (Count& count : counts_) std::ranges::fill(count.cells, count.kind.is_latest ? count.cap : 0);
  for (int id = 0; id < std::ssize(world().variables); ++id) work += 6 * cells_of(id).size();
  Steering::draw_starts(item, attempt);
}

float& Resumable::cell_of(Count& count, int subject, int object) const {
  const int row = count.kind.by_subject ? subject : 0;
  return count.cells[count.kind.by_object ? row * world().cast_size() + object : row];
}

void Resumable::record(const story::Event& event) {
  for (Count* count : ages_) {
    for (float& age : count->cells) age = std::min(age + 1, count->cap);
  }
  for (const auto* counts : {&counts_of_[event.verb], &counts_of_.back()}) {
    for (Count* count : *counts) {
      float& value = cell_of(*count, event.subject, event.object);
      value = count->kind.is_latest ? 0 : std::min(value + 1, count->cap);
    }
  }
}

// A plain count sorts first.
bool Resumable::has_happened(int verb) {
  ++work;
  return counts_of_[verb][0]->cells[0] > 0;
}

// GCC 16 would inline it on a guess where the object is a plain Steering, and then warn of that.
[[gnu::noinline]] Number Resumable::value(const story::Rule& rule, story::Use use, const Frame& frame) {
  work += 4;
  return Steering::value(rule, use, frame);
}

std::size_t Resumable::pick_by_weight(const story::Chooser& chooser, const story::Trial& trial,
                                      float temperature, const Frame& frame) {
  if (&chooser != &world().director) return Steering::pick_by_weight(chooser, trial, temperature, frame);
  for (const story::Offer& offer : trial.offers) {
    if (offer.weight > 0) scenes.push_back(offer.choice);
  }
  return *trial.chosen;
}

void Resumable::apply(const story::Effect& effect, const Frame& frame) {
  if (bearing_.matters[effect.variable.id]) Steering::apply(effect, frame);
}

Number Resumable::random_value(const Expr& call, Number a, float b) {
  work += 16;
  return Steering::random_value(call, a, b);
}

Number Resumable::look_up(const Expr& term) {
  work += 2;
  if (term.kind == Kind::draw) return Steering::look_up(term);
  const bool is_history = formula::is_history(term.kind);
  if (!is_history && term.kind != Kind::events) return term_value(term);
  const Counter kind = is_history ? Counter::of(term) : Counter{};
  for (Count* count : kind.verb == story::who::any ? counts_of_.back() : counts_of_[kind.verb]) {
    if (count->kind != kind) continue;
    if (!is_history) return count->cells[0];
    const int subject = place_of(term.args[0], formula_frame());
    const float found = cell_of(*count, subject, place_of(term.args[1], formula_frame()));
    return term.kind == Kind::happened ? std::min(found, 1.0F) : found;
  }
  return 0.0F;  // Only a formula that does not matter reads it.
}

}  // namespace oddsmith::routes::world
