#include "oddsmith/run/story/comparison.h"

#include "oddsmith/run/story/packed_threads.h"

namespace oddsmith::run {
namespace {

// Exact odds are only further evidence, so a story that has too many states does without.
std::optional<threads::Solution> solution_if_cheap(const threads::Playable& story,
                                                   const threads::PlayStyle& style, std::uint64_t max_states,
                                                   const parallel::Control& control) {
  if (max_states == 0 || control.cancelled()) return std::nullopt;
  try {
    return players::solve(story, style, max_states, {control.jobs, control.cancel});
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::vector<ComparedMeasure> compared_measures(const std::vector<std::string>& formulas,
                                               const CompareResult& result) {
  std::vector<ComparedMeasure> measures;
  measures.reserve(formulas.size());
  for (const std::string& formula : formulas) measures.push_back({formula});
  for (const threads::Side side : threads::both_sides) {
    const threads::ThreadTally& tally = result.pairing.tallies[side];
    const std::vector<stats::Interval> possible = result.sides[side].story->measure_extremes(tally);
    for (std::size_t i = 0; i < measures.size(); ++i) {
      if (result.sides[side].has_measure[i]) measures[i].summaries[side] = tally.measures[i];
      measures[i].possible[side] = possible[i];
    }
  }
  for (std::size_t i = 0; i < measures.size(); ++i) {
    const auto& [before, after] = measures[i].summaries;
    if (!before || !after) continue;
    const auto& [values, changed] = result.pairing.measures[i];
    measures[i].changed = changed;
    if (before->count() == 0 || after->count() == 0) continue;
    measures[i].change = values.change(*before, measures[i].possible[threads::old_side], *after,
                                       measures[i].possible[threads::new_side]);
  }
  return measures;
}

// A player who wins more often has lost no ending, unless it is their aim or no play leads there any more.
// `unreached` is over all play of the new story, if that was solved.
void excuse_avoided_endings(CompareResult& result, const std::optional<threads::Unreached>& unreached) {
  const std::optional<FoundPlayer>& player = result.sides[threads::old_side].player;
  if (!has_aim(player)) return;
  const threads::Aim& aim = player->style.aim;
  for (threads::Shift& shift : result.shifts.all) {
    const threads::Feature& feature = shift.feature;
    if (feature.kind != threads::Feature::Kind::ending || shift.side != threads::old_side) continue;
    const bool is_wanted = aim.wants_most && !aim.subject.measure && aim.subject.verb &&
                           aim.subject.is_about({threads::Outcome::Kind::ending, feature.verb});
    const bool is_gone =
        shift.basis == threads::Shift::Basis::file ||
        (unreached ? is_among(feature.name, *unreached) : shift.basis == threads::Shift::Basis::proof);
    shift.is_avoided = !is_wanted && !is_gone;
  }
}

}  // namespace

Comparison::Comparison(const CompareRequest& request, const Host& host)
    : inputs_(read_inputs(request, host)),
      seed_(request.seed),
      samples_(request.samples),
      max_states_(request.max_states),
      learned_(host.learned),
      pairing_(threads::play_pairs(stories(), seed_, {}, {})) {}

std::uint64_t Comparison::samples() {
  const auto [before, after] = stories();
  if (!samples_) samples_ = std::min(before->usual_threads(), after->usual_threads());
  return *samples_;
}

void Comparison::find_players(const parallel::Control& control) {
  for (threads::Side side = 0; side < inputs_.players.size(); ++side) {
    ComparedStory& compared = inputs_.sides[side];
    if (compared.player) continue;
    compared.player = within({compared.file}, "", [&] {
      return inputs_.players[side].find(compared.story, seed_, control, learned_.get(), side);
    });
    if (!compared.player) return;
    compared.story = compared.player->story;
  }
}

void Comparison::play(parallel::Range threads, const parallel::Control& control) {
  pairing_.merge(threads::play_pairs(stories(), seed_, threads, control));
}

std::string Comparison::saved() const { return packed_pairing(stories(), pairing_); }
void Comparison::merge(std::string_view saved) { pairing_.merge(unpacked_pairing(stories(), saved)); }

CompareResult Comparison::result(const parallel::Control& control) {
  using threads::new_side;
  CompareResult result = {inputs_.sides, inputs_.notes, seed_, samples(), std::move(pairing_)};
  result.measures = compared_measures(inputs_.measures, result);
  threads::Both<std::optional<threads::Solution>> solutions = {solve(threads::old_side, control),
                                                               solve(new_side, control)};
  std::optional<threads::Unreached> unreached;
  if (solutions[new_side]) unreached = solutions[new_side]->coverage.verbs;
  result.shifts = threads::find_shifts(stories(), seed_, result.pairing, std::move(solutions), control);
  excuse_avoided_endings(result, unreached);
  result.status = status_of(control.cancelled(), result.fails());
  return result;
}

threads::Both<const threads::Playable*> Comparison::stories() const {
  return {inputs_.sides[threads::old_side].story.get(), inputs_.sides[threads::new_side].story.get()};
}

std::optional<threads::Solution> Comparison::solve(threads::Side side,
                                                   const parallel::Control& control) const {
  // The odds of the best player prove nothing of one who has only learned.
  const std::optional<FoundPlayer>& player = inputs_.sides[side].player;
  const bool is_learned = player && player->method == players::Player::Method::learned;
  return solution_if_cheap(*inputs_.unmeasured[side], inputs_.styles[side], is_learned ? 0 : max_states_,
                           control);
}

}  // namespace oddsmith::run
