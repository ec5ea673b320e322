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

stats::Worth worth_of_value(double value, const Aim& aim) {
  const double gain = aim.wants_most ? value : -value;
  return {.chance = 1, .gain = std::max(gain, 0.0), .cost = std::max(-gain, 0.0)};
}

// First the thread must end with a number, and then that counts. A state not yet followed is worth the best
// number met, so that a player who stays away from it is right to.
stats::BestPlay best_for_mean(const StateGraph& graph, const stats::MarkovChain& process, const Aim& aim,
                              std::size_t measure) {
  const auto worth_of_end = [&](std::uint32_t state) {
    std::string_view values = graph.end_at(state).value().values;
    for (std::size_t passed = 0; passed < measure; ++passed) threads::take_measure(values);
    stats::Worth worth;
    for (const auto [value, chance] : threads::take_measure(values)) {
      if (std::isfinite(value)) worth.add(worth_of_value(value, aim), chance, 0);
    }
    return worth;
  };
  std::optional<stats::Worth> best;
  for (std::uint32_t state = 0; !graph.is_whole() && state < graph.chain.size(); ++state) {
    if (!process.from(state).empty()) continue;
    if (const stats::Worth worth = worth_of_end(state); !best || worth.value() > best->value()) best = worth;
  }
  stats::Worth unknown = best.value_or(stats::Worth());
  unknown.chance = 1;
  // Over many thousands of events, rounding takes a sure end a little below 1. That must not outrank the
  // mean.
  constexpr double slack = 1000;
  return stats::solve_choices(
      process,
      [&](std::uint32_t state) { return state < graph.chain.size() ? worth_of_end(state) : unknown; },
      {.slack = slack});
}

// A state not yet followed counts against the player.
stats::BestPlay best_for_outcome(const StateGraph& graph, const stats::MarkovChain& process, const Aim& aim) {
  // To aim at the loopybooby is to aim away from all that ends. Its own chance is the value, which tells
  // apart what is lost in the last digits of the other.
  const bool is_about_ending = aim.subject.kind != threads::Outcome::Kind::loopybooby;
  stats::Preference preference = {.wants_most = aim.wants_most == is_about_ending};
  if (!is_about_ending) (aim.wants_most ? preference.hopeless.gain : preference.hopeless.cost) = 1;
  const auto worth_at = [&](std::uint32_t state) {
    const bool counts = state < graph.chain.size()
                            ? aim.subject.is_about(graph.end_at(state).value().outcome) == is_about_ending
                            : !preference.wants_most;
    return stats::Worth{.chance = counts ? 1.0 : 0.0};
  };
  return stats::solve_choices(process, worth_at, preference);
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
    const stats::MarkovChain padded = graph.is_whole() ? stats::MarkovChain() : graph.padded_chain();
    const stats::MarkovChain& process = graph.is_whole() ? graph.chain : padded;
    best_ = aim_.subject.measure
                ? best_for_mean(graph, process, aim_,
                                std::ranges::find(measures_, *aim_.subject.measure) - measures_.begin())
                : best_for_outcome(graph, process, aim_);
    if (control.cancelled()) return std::nullopt;
    Played played = played_out(graph, process, best_, aim_, story_.outline().option_count);
    search_->add_findings(played.solution);
    return played;
  }

  bool is_whole() { return search_->graph().is_whole(); }
  double best_chance() const { return best_.worths[0].chance; }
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
  double best_chance = 0;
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
      best_chance = plain.best_chance();
    }
    if (std::fabs(game.best_chance() - best_chance) > 1e-11 * best_chance) continue;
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
