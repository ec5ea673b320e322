#include "oddsmith/threads/pairing.h"

namespace oddsmith::threads {
namespace {

// For each side, where each outcome of a ThreadEnds stands among the paired ones.
using OutcomeNumbers = Both<std::vector<std::uint32_t>>;

OutcomeNumbers match_outcomes(Both<const Playable*> stories, std::vector<PairedOutcome>& paired) {
  OutcomeNumbers numbers;
  std::map<std::pair<Outcome::Kind, std::string>, std::uint32_t> known;
  for (const Side side : {new_side, old_side}) {
    const Outline& outline = stories[side]->outline();
    std::vector<Outcome> outcomes = outline.outcomes;
    outcomes.push_back({Outcome::Kind::loopybooby});
    for (const Outcome& outcome : outcomes) {
      const std::string name = outcome_name(outline, outcome);
      const auto [entry, is_new] = known.try_emplace({outcome.kind, name}, paired.size());
      if (is_new) paired.push_back({outcome.kind, name});
      numbers[side].push_back(entry->second);
    }
  }
  return numbers;
}

struct Differences {
  Both<std::vector<Movers>> only;
  std::vector<PairedMeasure> measures;

  void add(const Both<ThreadEnds>& ends, const OutcomeNumbers& numbers, parallel::Range threads) {
    const auto& [before, after] = ends;
    const std::uint64_t first = before.threads.begin;
    for (std::uint64_t thread = threads.begin; thread < threads.end; ++thread) {
      const std::uint32_t was = numbers[old_side][before.outcomes[thread - first]];
      const std::uint32_t is = numbers[new_side][after.outcomes[thread - first]];
      if (was == is) continue;
      only[old_side][was].merge({{1, thread}, is});
      only[new_side][is].merge({{1, thread}, was});
    }
    for (std::size_t i = 0; i < measures.size(); ++i) {
      for (std::uint64_t thread = threads.begin; thread < threads.end; ++thread) {
        if (measures[i].values.add(before.measures[i][thread - first], after.measures[i][thread - first]))
          measures[i].changed.add(thread);
      }
    }
  }

  void merge(const Differences& other) {
    for (const Side side : both_sides) merge_into(only[side], other.only[side]);
    merge_into(measures, other.measures);
  }
};

// An interrupted batch is dropped, so the first are small. Later ones fill the engines, in bounded memory.
parallel::Range next_batch(std::uint64_t done, parallel::Range threads, std::size_t measure_count) {
  constexpr std::uint64_t most_bytes_a_side = 16U << 20, largest_first = 1024;
  const std::uint64_t most = most_bytes_a_side / (sizeof(std::uint32_t) + measure_count * sizeof(double)) + 1;
  const std::uint64_t wanted = done == 0 ? std::min(threads.size() / 16 + 1, largest_first) : 3 * done;
  return {threads.begin + done, threads.begin + std::min(threads.size(), done + std::min(wanted, most))};
}

// Its progress is that of the whole run, of which `done` came before.
parallel::Control as_part(parallel::Control control, std::uint64_t done, std::uint64_t whole) {
  if (control.progress) {
    control.progress = [show = control.progress, done, whole](
                           std::uint64_t claimed, std::uint64_t /*total*/) { show(done + claimed, whole); };
  }
  return control;
}

}  // namespace

void Movers::merge(const Movers& other) {
  if (other.sighting.example < sighting.example) instead = other.instead;
  sighting.merge(other.sighting);
}

void PairedMeasure::merge(const PairedMeasure& other) {
  values.merge(other.values);
  changed.merge(other.changed);
}

Sighting Pairing::changed() const {
  Sighting all;
  for (const PairedOutcome& outcome : outcomes) all.merge(outcome.only[new_side].sighting);
  return all;
}

stats::Estimate Pairing::change(const PairedOutcome& outcome) const {
  return stats::share_change(outcome.only[new_side].sighting.count, outcome.only[old_side].sighting.count,
                             threads());
}

void Pairing::merge(Pairing other) {
  for (const Side side : both_sides) {
    tallies[side].merge(std::move(other.tallies[side]));
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      outcomes[i].counts[side] += other.outcomes[i].counts[side];
      outcomes[i].only[side].merge(other.outcomes[i].only[side]);
    }
  }
  merge_into(measures, other.measures);
}

Pairing play_pairs(Both<const Playable*> stories, std::uint64_t seed, parallel::Range threads,
                   const parallel::Control& control) {
  constexpr std::uint64_t pairs_a_chunk = 1U << 15;
  Pairing pairing = {{stories[old_side]->empty_tally(), stories[new_side]->empty_tally()}};
  const OutcomeNumbers numbers = match_outcomes(stories, pairing.outcomes);
  const std::size_t measure_count = pairing.tallies[old_side].measures.size();
  const std::vector<Movers> nobody(pairing.outcomes.size());
  const Differences none = {{nobody, nobody}, std::vector<PairedMeasure>(measure_count)};

  Differences all = none;
  Both<ThreadEnds> ends;
  while (pairing.threads() < threads.size()) {
    const parallel::Range batch = next_batch(pairing.threads(), threads, measure_count);
    const auto play = [&](Side side) {
      ends[side].prepare(batch, measure_count);
      return stories[side]->play_each(
          seed, ends[side],
          as_part(control, 2 * pairing.threads() + side * batch.size(), 2 * threads.size()));
    };
    Both<ThreadTally> played = {play(old_side), play(new_side)};
    if (played[old_side].threads < batch.size() || played[new_side].threads < batch.size()) break;
    for (const Side side : both_sides) pairing.tallies[side].merge(std::move(played[side]));
    const auto add = [&](Differences& own, parallel::Range chunk) { own.add(ends, numbers, chunk); };
    all.merge(
        parallel::reduce(batch, pairs_a_chunk, {control.jobs}, none, add, std::mem_fn(&Differences::merge))
            .first);
  }

  for (const Side side : both_sides) {
    const ThreadTally& tally = pairing.tallies[side];
    for (std::size_t i = 0; i < numbers[side].size(); ++i) {
      PairedOutcome& outcome = pairing.outcomes[numbers[side][i]];
      outcome.counts[side] += (i < tally.stopped.size() ? tally.stopped[i] : tally.loops).count;
      outcome.only[side] = all.only[side][numbers[side][i]];
    }
  }
  pairing.measures = std::move(all.measures);
  return pairing;
}

}  // namespace oddsmith::threads
