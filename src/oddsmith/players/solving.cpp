#include "oddsmith/players/solving.h"

#include <cmath>
#include <numeric>

#include "oddsmith/players/played_graph.h"
#include "oddsmith/threads/choice_search.h"

namespace oddsmith::players {
namespace {

using threads::Aim;
using threads::Solution;
using threads::StateGraph;

// The solver pays nothing to a thread that never ends. So for a mean, a payoff is the distance from the worst
// value. A state not yet followed pays the most, so that a player who stays away from it is right to.
stats::BestPlay best_for_mean(const StateGraph& graph, const stats::MarkovChain& process, const Aim& aim,
                              std::size_t measure) {
  const auto values_at = [&](std::uint32_t state) {
    std::string_view values = graph.end_at(state).value().values;
    for (std::size_t passed = 0; passed < measure; ++passed) threads::take_measure(values);
    std::vector<stats::Mass> masses = threads::take_measure(values);
    std::erase_if(masses, [](const stats::Mass& mass) { return !std::isfinite(mass.value); });
    return masses;
  };
  double least = INFINITY, most = -least;
  for (std::uint32_t state = 0; state < graph.chain.size(); ++state) {
    if (!process.from(state).empty()) continue;
    for (const stats::Mass& mass : values_at(state)) {
      least = std::min(least, mass.value);
      most = std::max(most, mass.value);
    }
  }
  // Even the worst value beats none, by a margin that is lost among the digits of any mean.
  const double margin = most > least ? (most - least) * 1e-10 : 1;
  const auto payoff_at = [&](std::uint32_t state) {
    if (state >= graph.chain.size()) return std::max(most - least, 0.0) + margin;
    double payoff = 0;
    for (const auto [value, chance] : values_at(state))
      payoff += chance * ((aim.wants_most ? value - least : most - value) + margin);
    return payoff;
  };
  return stats::solve_choices(process, payoff_at, true);
}

// To aim at the loopybooby is to aim away from all that ends. A state not yet followed counts against the
// player.
stats::BestPlay best_for_outcome(const StateGraph& graph, const stats::MarkovChain& process, const Aim& aim) {
  const bool is_about_ending = aim.subject.kind != threads::Outcome::Kind::loopybooby;
  const bool wants_most = aim.wants_most == is_about_ending;
  const auto payoff_at = [&](std::uint32_t state) {
    if (state >= graph.chain.size()) return wants_most ? 0.0 : 1.0;
    return aim.subject.is_about(graph.end_at(state).value().outcome) == is_about_ending ? 1.0 : 0.0;
  };
  return stats::solve_choices(process, payoff_at, wants_most);
}

// The states that a story has with some of its measures, among which is the aim's.
class Game {
 public:
  Game(const threads::Playable& story, const Aim& aim, std::vector<std::size_t> measures,
       std::uint64_t max_states)
      : story_(story),
        aim_(aim),
        measures_(std::move(measures)),
        search_(story.search_choices(measures_, max_states)) {}

  // Follows the states until `enough` are found. Nothing if cancelled.
  std::optional<Played> play(std::uint64_t enough, const parallel::Control& control) {
    search_->explore(enough, control);
    if (control.cancelled()) return std::nullopt;
    const StateGraph graph = search_->graph();
    stats::MarkovChain padded;
    if (!graph.is_whole()) padded = graph.chain;
    while (!graph.is_whole() && padded.size() < graph.parents.size()) padded.add_state({});
    const stats::MarkovChain& process = graph.is_whole() ? graph.chain : padded;
    best_ = aim_.subject.measure
                ? best_for_mean(graph, process, aim_,
                                std::ranges::find(measures_, *aim_.subject.measure) - measures_.begin())
                : best_for_outcome(graph, process, aim_);
    if (control.cancelled()) return std::nullopt;
    Played played = played_out(graph, process, best_, aim_.skill, story_.outline().option_count);
    search_->add_findings(played.solution);
    return played;
  }

  bool is_whole() { return search_->graph().is_whole(); }
  double best_payoff() const { return best_.worths[0].payoff; }
  std::unique_ptr<threads::Playable> into_player() {
    return search_->into_player(std::move(best_), aim_.skill);
  }

 private:
  const threads::Playable& story_;
  const Aim& aim_;
  std::vector<std::size_t> measures_;
  std::unique_ptr<threads::ChoiceSearch> search_;
  stats::BestPlay best_;
};

constexpr std::uint64_t all_states = ~0ULL;

}  // namespace

std::optional<Solution> solve_for(const threads::Playable& story, const Aim& aim, std::uint64_t max_states,
                                  const parallel::Control& control) {
  std::vector<std::size_t> measures(story.setting().measures.size());
  std::iota(measures.begin(), measures.end(), 0);
  Game game(story, aim, measures, max_states);
  std::optional<Played> unmeasured;
  double best_payoff = 0;
  // A measure may have no last value. It is then followed as in threads::solve.
  for (const std::uint64_t eighths : threads::eighths_to_look_at) {
    if (measures.empty()) break;
    std::optional<Played> played = game.play(max_states * eighths / 8, control);
    if (!played) return std::nullopt;
    if (game.is_whole()) return std::move(played->solution);
    if (played->unfollowed > 1e-16) continue;
    for (threads::ExactMeasure& measure : played->solution.measures) measure.values.trim();
    played->solution.is_tail_cut = true;
    if (aim.subject.measure) return std::move(played->solution);

    // The player may only have kept to the states that are known.
    if (!unmeasured) {
      Game plain(story, aim, {}, max_states);
      unmeasured = plain.play(all_states, control);
      if (!unmeasured) return std::nullopt;
      best_payoff = plain.best_payoff();
    }
    if (std::fabs(game.best_payoff() - best_payoff) > 1e-11 * best_payoff) continue;
    unmeasured->solution.measures = std::move(played->solution.measures);
    unmeasured->solution.is_tail_cut = true;
    return std::move(unmeasured->solution);
  }
  std::optional<Played> played = game.play(all_states, control);
  return played ? std::optional(std::move(played->solution)) : std::nullopt;
}

std::optional<Mastered> master(const threads::Playable& story, const Aim& aim, std::uint64_t max_states,
                               const parallel::Control& control) {
  Game game(story, aim, aim.subject.measure ? std::vector{*aim.subject.measure} : std::vector<std::size_t>(),
            max_states);
  std::optional<Played> played = game.play(all_states, control);
  if (!played) return std::nullopt;
  double endless = 0;
  for (const threads::Fate& fate : played->solution.fates)
    endless += fate.outcome.kind == threads::Outcome::Kind::loopybooby ? fate.probability : 0;
  return Mastered{game.into_player(), played->solution.states, endless, std::move(played->solution.advice)};
}

}  // namespace oddsmith::players
