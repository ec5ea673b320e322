#include "oddsmith/story/vector/watcher.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "oddsmith/story/vector/decisions.h"

namespace oddsmith::story::vector {
namespace {

template <class Compute>
formula::Program probe_program(const ThreadPrograms& programs, Phase phase, Compute compute) {
  return programs.after_event(phase, [&](Lowering& lowering, const Frame& frame) {
    lowering.counts_faults = false;
    lowering.output(Number(compute(lowering, frame)));
  });
}

// Reads the reactor from the keenest's column.
Probes::Term role_term_probe(const ThreadPrograms& programs, const Expr& term) {
  const int cast = programs.story.world.cast_size();
  const auto value = [&](Lowering& lowering, Frame view) {
    const auto last = static_cast<float>(cast - 1);
    const Value reactor = lowering.input(column::keenest, formula::Bounds::between(-1, last, true));
    view.self = greater(reactor, 0.0F);
    view.target = lowering.parameter(parameter::candidate, last);
    const Value applies =
        both(formula::is_less(Value(-1.0F), reactor),
             is_for_each_target(term) ? if_equal(view.target, view.self, 0.0F, 1.0F) : 1.0F);
    return if_flag(applies, lowering.term_value(term, view), formula::not_a_number);
  };
  return {probe_program(programs, Phase::event, value), is_for_each_target(term) ? cast : 1};
}

}  // namespace

Probes::Probes(const ThreadPrograms& programs, const Watch& watch) {
  for (const RoleInPlay& watched : watch.roles) {
    const Role& role = watched.role.in(programs.story.world);
    roles_of_verb.emplace(watched.role.verb, roles.size());
    OfRole& probes = roles.emplace_back();
    // The same draws cast the same reactor again.
    probes.reactor = probe_program(programs, Phase::event, [&](Lowering& lowering, const Frame& frame) {
      const Casting reactor = cast_role(lowering, role, frame);
      return if_flag(reactor.found, reactor.actor, -1.0F);
    });
    for (const Expr& term : terms_of(role)) probes.terms.push_back(role_term_probe(programs, term));
  }
  for (const Expr& term : watch.end_terms) {
    end_terms.push_back({probe_program(programs, Phase::measure, [&](Lowering& lowering, const Frame& frame) {
      return lowering.term_value(term, frame);
    })});
  }
}

void Watcher::see_choices(RoleRef role, formula::Bindings bindings, std::size_t lanes) {
  const std::uint32_t* const choices = bindings.columns[column::result];
  std::uint32_t* const keenest = bindings.columns[column::keenest];
  for (auto [entry, end] = probes_.roles_of_verb.equal_range(role.verb); entry != end; ++entry) {
    RoleInPlay& watched = seen.roles[entry->second];
    if (watched.role != role) continue;
    const Probes::OfRole& probes = probes_.roles[entry->second];
    reactors_.resize(std::max(reactors_.size(), lanes + formula::padding));
    bindings.columns[column::keenest] = keenest;
    bindings.columns[column::result] = reactors_.data();
    machine_.run(probes.reactor, bindings, lanes);
    for (std::size_t i = 0; i < lanes; ++i)
      ++watched.counts[std::bit_cast<float>(reactors_[i]) < 0 ? watched.counts.size() - 1 : choices[i]];
    bindings.columns[column::keenest] = reactors_.data();
    sum_up(probes.terms, bindings, lanes, watched.terms);
  }
}

void Watcher::see_end(const Outcome& outcome, formula::Bindings bindings, std::size_t lanes) {
  const auto end = std::ranges::find(seen.ends, outcome, &threads::EndValues::End::outcome);
  if (end != seen.ends.end()) sum_up(probes_.end_terms, bindings, lanes, end->terms);
}

void Watcher::sum_up(const std::vector<Probes::Term>& terms, formula::Bindings bindings, std::size_t lanes,
                     std::vector<stats::Summary>& summaries) {
  values_.resize(std::max(values_.size(), lanes + formula::padding));
  bindings.columns[column::result] = values_.data();
  for (std::size_t i = 0; i < terms.size(); ++i) {
    for (int candidate = 0; candidate < terms[i].candidates; ++candidate) {
      bindings.parameters[parameter::candidate] = static_cast<float>(candidate);
      machine_.run(terms[i].value, bindings, lanes);
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        if (const double value = number_in(bindings, lane); !std::isnan(value)) summaries[i].add(value);
      }
      values_seen += lanes;
    }
  }
}

}  // namespace oddsmith::story::vector
