#include "oddsmith/story/vector/watcher.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "oddsmith/story/vector/decisions.h"

namespace oddsmith::story::vector {
namespace {

template <class Compute>
formula::Program probe_program(const Story& story, const Layout& layout, Phase phase, Compute compute) {
  Lowering lowering(story, layout, Lowering::Lanes::by_column);
  lowering.counts_faults = false;
  lowering.output(Number(compute(lowering, lowering.resume(phase))));
  return formula::assemble(lowering.graph());
}

// Reads the reactor from the keenest's column.
Probes::Term role_term_probe(const Story& story, const Layout& layout, const Expr& term) {
  const int cast = story.world.cast_size();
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
  return {probe_program(story, layout, Phase::event, value), is_for_each_target(term) ? cast : 1};
}

}  // namespace

Probes::Probes(const Story& story, const Layout& layout, const Watch& watch) {
  for (const RoleInPlay& watched : watch.roles) {
    const Role& role = watched.role.in(story.world);
    roles_of_verb.emplace(watched.role.verb, roles.size());
    OfRole& probes = roles.emplace_back();
    // The same draws cast the same reactor again.
    probes.reactor = probe_program(story, layout, Phase::event, [&](Lowering& lowering, const Frame& frame) {
      const Casting reactor = cast_role(lowering, role, frame);
      return if_flag(reactor.found, reactor.actor, -1.0F);
    });
    for (const Expr& term : terms_of(role)) probes.terms.push_back(role_term_probe(story, layout, term));
  }
  for (const Expr& term : watch.end_terms) {
    end_terms.push_back(probe_program(
        story, layout, Phase::measure,
        [&](Lowering& lowering, const Frame& frame) { return lowering.term_value(term, frame); }));
  }
  const auto add_tag = [&](const Outcome& outcome) {
    end_of_tag.push_back(std::ranges::find(watch.ends, outcome, &threads::EndValues::End::outcome) -
                         watch.ends.begin());
  };
  std::ranges::for_each(story.world.outcomes, add_tag);
  add_tag({Outcome::Kind::loopybooby});
}

Watcher::Watcher(const Probes& probes, Watch empty)
    : seen_(std::move(empty)), probes_(probes), unsummed_(seen_.ends.size() * probes.end_terms.size()) {}

Watch Watcher::seen() && {
  for (auto values = unsummed_.begin(); threads::EndValues::End & end : seen_.ends) {
    for (stats::Summary& term : end.terms) term.add(*values++);
  }
  return std::move(seen_);
}

void Watcher::see_choices(const Station& station, formula::Bindings bindings, std::size_t lanes) {
  const std::uint32_t* const choices = bindings.columns[column::result];
  std::uint32_t* const keenest = bindings.columns[column::keenest];
  for (auto [entry, end] = probes_.roles_of_verb.equal_range(station.verb); entry != end; ++entry) {
    RoleInPlay& watched = seen_.roles[entry->second];
    if (watched.role.role != station.role) continue;
    const Probes::OfRole& probes = probes_.roles[entry->second];
    reactors_.resize(std::max(reactors_.size(), lanes + formula::padding));
    bindings.columns[column::keenest] = keenest;
    bindings.columns[column::result] = reactors_.data();
    machine_.run(probes.reactor, bindings, lanes);
    // The director has many exits for no open scene.
    const std::size_t none = watched.counts.size() - 2;
    for (std::size_t i = 0; i < lanes; ++i)
      ++watched.counts[std::bit_cast<float>(reactors_[i]) < 0
                           ? none + 1
                           : std::min<std::size_t>(choices[i] - station.first_exit, none)];
    bindings.columns[column::keenest] = reactors_.data();
    sum_up(probes.terms, bindings, lanes, watched.terms);
  }
}

void Watcher::see_ends(const formula::Bindings& bindings, std::size_t lanes) {
  constexpr std::size_t summed_together = 64;
  const std::size_t terms = probes_.end_terms.size(), ends = seen_.ends.size();
  const std::uint32_t* const tags = bindings.columns[column::tag];
  const std::uint32_t* const heads = bindings.columns[column::result];
  const std::uint32_t* const tails = bindings.columns[column::tail];
  for (std::size_t i = 0; i < terms; ++i) {
    machine_.run(probes_.end_terms[i], bindings, lanes);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const std::size_t end = probes_.end_of_tag[tags[lane]];
      if (end == ends) continue;
      ++values_seen;
      if (tails[lane] != 0) {
        seen_.ends[end].terms[i].add(number_in(bindings, lane));
        continue;
      }
      std::vector<float>& values = unsummed_[end * terms + i];
      values.push_back(std::bit_cast<float>(heads[lane]));
      if (values.size() < summed_together) continue;
      seen_.ends[end].terms[i].add(values);
      values.clear();
    }
  }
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
