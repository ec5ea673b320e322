#include "oddsmith/threads/shifts.h"

#include "oddsmith/threads/matching.h"

namespace oddsmith::threads {
namespace {

// Whether the exact odds say that the other side has it too, and only missed it. They do not if it is a
// thousand times rarer there, or so common that just the limit on a thread's length can have hidden it.
bool was_only_missed(const Match& match, std::uint64_t threads) {
  if (!match.other.probability) return true;
  const double expected = *match.other.probability * static_cast<double>(threads);
  return expected < enough_witnesses && 1000 * expected > static_cast<double>(match.own.witnesses);
}

// Nothing, unless there is a sign that only its own side has it.
std::optional<Shift::Basis> basis_of(const Match& match, std::uint64_t threads) {
  using enum Feature::Standing;
  const Feature::Standing own = match.own.standing, other = match.other.standing;
  if (own < possible || other == seen) return std::nullopt;
  if (other == absent) return Shift::Basis::file;
  if (other < unseen) return Shift::Basis::proof;
  if (own != seen || (other == possible && was_only_missed(match, threads))) return std::nullopt;
  return match.own.witnesses >= enough_witnesses ? Shift::Basis::sample : Shift::Basis::unsure;
}

bool is_meant(const Outline& outline, const Feature& feature) {
  return feature.kind == Feature::Kind::ending &&
         is_meant_ending(outline, {Outcome::Kind::ending, feature.verb});
}

// To delete an ending or cut it off is to lose it, even if it is too rare for the threads to have found it.
std::optional<Shift::Basis> basis_of_loss(const Match& ending) {
  using enum Feature::Standing;
  if (ending.other.standing == absent) return Shift::Basis::file;
  if (ending.other.standing == cut_off && ending.own.standing >= unseen) return Shift::Basis::proof;
  return std::nullopt;
}

class Inquiry {
 public:
  Inquiry(Both<const Playable*> stories, std::uint64_t seed, const Pairing& pairing,
          Both<std::optional<Solution>> solutions)
      : stories_(stories),
        seed_(seed),
        loopybooby_(*std::ranges::find(pairing.outcomes, Outcome::Kind::loopybooby, &PairedOutcome::kind)),
        sides_{
            Evidence(*stories[old_side], seed, pairing.tallies[old_side], std::move(solutions[old_side])),
            Evidence(*stories[new_side], seed, pairing.tallies[new_side], std::move(solutions[new_side]))} {}

  void settle_doubts(const parallel::Control& control);
  Shifts conclusion() const;

 private:
  std::uint64_t threads() const { return sides_[old_side].tally().threads; }
  std::uint64_t affordable_threads() const;
  bool has_doubts() const;
  void add_shifts(std::vector<Shift>& shifts, Side side, const std::vector<Match>& matches) const;
  // Of outcomes, loops and faults.
  std::vector<Shift> weighty_shifts() const;
  void explain(std::vector<Shift>& shifts) const;

  Both<const Playable*> stories_;
  std::uint64_t seed_;
  PairedOutcome loopybooby_;
  Both<Evidence> sides_;
};

void Inquiry::add_shifts(std::vector<Shift>& shifts, Side side, const std::vector<Match>& matches) const {
  for (const Match& match : matches) {
    std::optional<Shift::Basis> basis = basis_of(match, threads());
    if (!basis && side == old_side && is_meant(sides_[side].outline(), match.own))
      basis = basis_of_loss(match);
    if (basis) shifts.push_back({side, match.own, *basis});
  }
}

std::vector<Shift> Inquiry::weighty_shifts() const {
  const Both<std::vector<Feature>> outcomes = {sides_[old_side].outcomes(), sides_[new_side].outcomes()};
  std::vector<Shift> shifts;
  for (const Side side : both_sides) {
    const Evidence &own = sides_[side], &other = sides_[other_than(side)];
    add_shifts(shifts, side, match_by_name(outcomes[side], outcomes[other_than(side)]));
    add_shifts(shifts, side, match_loops(own, other, loopybooby_.only[side].sighting.count == 0));
    add_shifts(shifts, side, match_faults(own, other));
  }
  return shifts;
}

// With barely enough witnesses, the other side may still have it a few times more rarely. A fault gets its
// witnesses only from further runs.
bool Inquiry::has_doubts() const {
  return std::ranges::any_of(weighty_shifts(), [](const Shift& shift) {
    if (shift.basis < Shift::Basis::sample) return false;
    if (shift.feature.kind == Feature::Kind::fault) return shift.basis == Shift::Basis::unsure;
    return shift.is_harm() && shift.feature.witnesses < 10 * enough_witnesses;
  });
}

// A few seconds' worth, or as many again as were asked for.
std::uint64_t Inquiry::affordable_threads() const {
  constexpr double most_events = 1e8;
  std::uint64_t most = UINT64_MAX;
  for (const Side side : both_sides) {
    const auto by_length = static_cast<std::uint64_t>(most_events / (sides_[side].tally().mean_length() + 1));
    most = std::min({most, by_length, 3 * stories_[side]->usual_threads()});
  }
  return std::max(most, threads());
}

// The runs start small and grow slowly, so that a common fault soon has its witnesses and a rare one can.
void Inquiry::settle_doubts(const parallel::Control& control) {
  constexpr std::uint64_t growth = 8, runs_between_checks = 8;
  if (threads() == 0 || !has_doubts()) return;
  const std::uint64_t first = threads(), more = affordable_threads();
  const std::uint64_t smallest = std::clamp<std::uint64_t>(more / 256, 1, 64);
  for (std::uint64_t runs = 1; threads() < first + more; ++runs) {
    const std::uint64_t size = std::max(smallest, (threads() - first) / growth);
    const parallel::Range range = {threads(), std::min(threads() + size, first + more)};
    const auto play = [&](Side side) {
      return stories_[side]->play(seed_, range, {control.jobs, control.cancel});
    };
    Both<ThreadTally> played = {play(old_side), play(new_side)};
    if (control.cancelled()) return;
    for (const Side side : both_sides) sides_[side].add(std::move(played[side]));
    if (control.progress) control.progress(threads() - first, more);
    if (runs % runs_between_checks == 0 && !has_doubts()) return;
  }
}

void Inquiry::explain(std::vector<Shift>& shifts) const {
  constexpr std::size_t most_loops = 10;  // each may be played on for long
  std::size_t loops = 0;
  for (Shift& shift : shifts) {
    if (!shift.is_harm() || shift.feature.sighting.count == 0) continue;
    if (shift.feature.kind == Feature::Kind::threadkiller)
      shift.dead_end = sides_[new_side].dead_end(shift.feature);
    if (shift.feature.kind == Feature::Kind::loop && ++loops <= most_loops)
      shift.loop = sides_[new_side].loop(shift.feature);
  }
}

Shifts Inquiry::conclusion() const {
  Shifts shifts = {.all = weighty_shifts(), .threads = threads()};
  const Both<std::vector<Feature>> parts = {sides_[old_side].verbs_and_options(),
                                            sides_[new_side].verbs_and_options()};
  for (const Side side : both_sides) {
    const Evidence &own = sides_[side], &other = sides_[other_than(side)];
    shifts.is_solved[side] = own.solution().has_value();
    for (const Match& match : match_by_name(own.outcomes(), other.outcomes())) {
      if (match.other.standing == Feature::Standing::absent && is_meant(own.outline(), match.own))
        shifts.only_in[side].push_back(match.own);
    }
    const std::vector<Match> matches = match_by_name(parts[side], parts[other_than(side)]);
    add_shifts(shifts.all, side, matches);
    for (const Match& match : matches) {
      if (match.other.standing == Feature::Standing::absent) shifts.only_in[side].push_back(match.own);
    }
    std::ranges::stable_sort(shifts.only_in[side], {}, &Feature::kind);
  }
  std::ranges::stable_sort(shifts.all, {}, [](const Shift& shift) {
    return std::pair(shift.feature.kind, UINT64_MAX - shift.feature.sighting.count);
  });
  explain(shifts.all);
  return shifts;
}

}  // namespace

bool Shift::is_harm() const {
  if (feature.kind == Feature::Kind::verb || feature.kind == Feature::Kind::option || is_avoided)
    return false;
  return side == (feature.kind == Feature::Kind::ending ? old_side : new_side);
}

Shifts find_shifts(Both<const Playable*> stories, std::uint64_t seed, const Pairing& pairing,
                   Both<std::optional<Solution>> solutions, const parallel::Control& control) {
  Inquiry inquiry(stories, seed, pairing, std::move(solutions));
  inquiry.settle_doubts(control);
  return inquiry.conclusion();
}

}  // namespace oddsmith::threads
