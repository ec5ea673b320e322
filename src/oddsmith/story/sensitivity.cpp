#include "oddsmith/story/sensitivity.h"

#include <algorithm>

#include "oddsmith/story/vector/pie_programs.h"

namespace oddsmith::story {
namespace {

using formula::Value;

// The counters; two for each term follow.
enum SwapCounter : std::size_t { paired, unlike_partner, unlike_with_all_terms, first_of_terms };

// Partners may have different reactors, so a target is known by its rank among the reactor's fellows.
Value slice_by_rank(const World& world, const Role& role, Value slice, Value reactor) {
  const std::vector<std::size_t> firsts = first_slices(world, role);
  Value ranked = slice;
  for (std::size_t i = 0; i < role.options.size(); ++i) {
    if (!role.options[i].among) continue;
    const Value within = if_less(slice, static_cast<float>(firsts[i + 1]), slice - 1.0F, ranked);
    ranked = if_less(reactor + static_cast<float>(firsts[i]), slice, within, ranked);
  }
  return ranked;
}

vector::Number neighbour(vector::Number x) { return {neighbour(x.head), neighbour(x.tail)}; }

std::vector<vector::Number> partners_values(vector::Lowering& lowering, const Expr& term,
                                            const vector::Frame& view) {
  const int cast = lowering.world().cast_size();
  if (!is_for_each_target(term) || cast == 1) return {neighbour(lowering.term_value(term, view))};
  std::vector<vector::Number> by_rank, by_actor;
  for (int rank = 0; rank + 1 < cast; ++rank) {
    by_rank.push_back(neighbour(if_less(static_cast<float>(rank), view.self,
                                        lowering.term_value(term, view.for_target(rank)),
                                        lowering.term_value(term, view.for_target(rank + 1)))));
  }
  for (int actor = 0; actor < cast; ++actor) {
    by_actor.push_back(if_less(static_cast<float>(actor), view.self, by_rank[std::min(actor, cast - 2)],
                               by_rank[std::max(actor - 1, 0)]));
  }
  return by_actor;
}

void count_swaps(vector::Lowering& lowering, const Role& role, const vector::Frame& frame,
                 const vector::Casting& reactor) {
  lowering.counts_faults = false;
  const vector::Frame view = frame.for_reactor(reactor.actor, role);
  const auto choice = [&] {
    return slice_by_rank(lowering.world(), role, choose_option(lowering, role, frame, reactor).slice,
                         reactor.actor);
  };
  const Value both_found = both(reactor.found, neighbour(reactor.found));
  const auto count_unlike = [&](std::size_t counter, Value a, Value b) {
    lowering.count(counter, if_equal(a, b, 0.0F, both_found));
  };
  const Value own = choice(), partners = neighbour(own);
  lowering.count(paired, both_found);
  count_unlike(unlike_partner, own, partners);

  const std::vector<Expr> terms = terms_of(role);
  std::vector<std::vector<vector::Number>> values;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    values.push_back(partners_values(lowering, terms[i], view));
    lowering.pin(terms[i], values[i], view);
    const Value swapped = choice();
    lowering.unpin();
    count_unlike(first_of_terms + 2 * i, swapped, own);
    count_unlike(first_of_terms + 2 * i + 1, swapped, partners);
  }
  for (std::size_t i = 0; i < terms.size(); ++i) lowering.pin(terms[i], values[i], view);
  count_unlike(unlike_with_all_terms, choice(), partners);
}

Sensitivity indices_from(const std::vector<Expr>& terms, const std::vector<std::uint64_t>& counts) {
  const auto unlike = static_cast<double>(counts[unlike_partner]);
  const auto index = [unlike](double count) { return unlike > 0 ? std::clamp(count / unlike, 0.0, 1.0) : 0; };
  Sensitivity result = {.samples = counts[paired],
                        .variance = unlike / std::max(1.0, static_cast<double>(counts[paired])),
                        .chance = index(static_cast<double>(counts[unlike_with_all_terms])),
                        .terms = {}};
  for (std::size_t i = 0; i < terms.size(); ++i) {
    result.terms.push_back({terms[i], index(unlike - static_cast<double>(counts[first_of_terms + 2 * i + 1])),
                            index(static_cast<double>(counts[first_of_terms + 2 * i]))});
  }
  std::ranges::stable_sort(result.terms, std::greater(), &Influence::total);
  return result;
}

}  // namespace

std::vector<Sensitivity> sensitivities(const Story& story, const std::vector<RoleRef>& roles,
                                       std::uint64_t seed, std::uint64_t samples,
                                       const parallel::Control& control) {
  const vector::Layout layout(story);
  const vector::AttemptSearch search(story, layout);
  const parallel::Range pairs = {0, std::min(samples, most_sensitivity_samples) / 2 * 2};
  std::vector<Sensitivity> all;
  for (const RoleRef role : roles) {
    const std::vector<Expr> terms = terms_of(role.in(story.world));
    RoleTally empty(story.world, role, 0);
    empty.counts.assign(first_of_terms + 2 * terms.size(), 0);
    const RoleTally swaps = vector::PiePrograms(story, layout, search, role, count_swaps, pairs.size())
                                .run(empty, seed, pairs, {control.jobs, control.cancel});
    if (control.cancelled()) break;
    all.push_back(indices_from(terms, swaps.counts));
  }
  return all;
}

}  // namespace oddsmith::story
