#include "oddsmith/run/story/packed_threads.h"

#include "oddsmith/run/packed_tallies.h"

namespace oddsmith::run {

ODDSMITH_PACKED(threads::Movers, sighting, instead);
ODDSMITH_PACKED(threads::PairedMeasure, values, changed);
ODDSMITH_PACKED(stats::Interval, low, high);

template <>
struct Packed<stats::PairedValues> {
  static stats::PairedValues::State to(const stats::PairedValues& values) { return values.state(); }
  static stats::PairedValues from(const stats::PairedValues::State& state) {
    return stats::PairedValues(state);
  }
};

// The stories give the kind and the name.
template <>
struct Packed<threads::PairedOutcome> {
  static auto fields(auto& packed) {
    auto& [kind, name, counts, only] = packed;
    return std::tie(counts, only);
  }
};

// The job gives the question, and the rest comes only in the merge.
template <>
struct Packed<rare::Estimate> {
  static auto fields(auto& packed) {
    auto& [question, method, doubt, chance, interval, is_reached, is_confirmed, lines, runs, steps, guides] =
        packed;
    return std::tie(doubt, chance, interval, is_reached, lines, runs, steps, guides);
  }
};

std::string packed_tally(const threads::Playable& story, const threads::ThreadTally& tally) {
  std::string bytes = pack(tally) + (story.outline().is_script ? pack(tally.script) : "");
  for (const stats::Distribution& measure : tally.measures) bytes += pack(measure.counts());
  return bytes;
}

threads::ThreadTally unpacked_tally(const threads::Playable& story, std::string_view bytes) {
  threads::ThreadTally tally = story.empty_tally();
  Unpacker unpacker(bytes);
  unpacker.get(tally);
  if (story.outline().is_script) unpacker.get(tally.script);
  if (!unpacker.is_at_end()) {
    for (stats::Distribution& measure : tally.measures) {
      stats::Distribution::Counts counts;
      unpacker.get(counts);
      measure = {measure, counts};
    }
  }
  unpacker.expect_end();
  Unpacker::expect(tally.is_sound(story.outline()));
  return tally;
}

std::string packed_pairing(threads::Both<const threads::Playable*> stories, const threads::Pairing& pairing) {
  Packer packer;
  for (const threads::Side side : threads::both_sides)
    packer.put(packed_tally(*stories[side], pairing.tallies[side]));
  packer.put(pairing.outcomes);
  packer.put(pairing.measures);
  return std::move(packer.bytes);
}

threads::Pairing unpacked_pairing(threads::Both<const threads::Playable*> stories, std::string_view bytes) {
  threads::Pairing pairing = threads::play_pairs(stories, 0, {}, {});
  Unpacker unpacker(bytes);
  for (const threads::Side side : threads::both_sides) {
    std::string tally;
    unpacker.get(tally);
    pairing.tallies[side] = unpacked_tally(*stories[side], tally);
  }
  unpacker.get(pairing.outcomes);
  unpacker.get(pairing.measures);
  unpacker.expect_end();
  Unpacker::expect(pairing.tallies[threads::new_side].threads == pairing.threads() &&
                   pairing.tallies[threads::new_side].measures.size() == pairing.measures.size());
  for (const threads::PairedOutcome& outcome : pairing.outcomes) {
    for (const threads::Movers& movers : outcome.only)
      Unpacker::expect(movers.instead < pairing.outcomes.size());
  }
  return pairing;
}

std::string packed_split(const std::optional<rare::Estimate>& split) { return split ? pack(*split) : ""; }

rare::Estimate unpacked_split(const rare::Question& question, std::string_view bytes) {
  auto split = unpack(bytes, rare::Estimate{question});
  Unpacker::expect(static_cast<unsigned>(split.doubt) <
                   static_cast<unsigned>(rare::Estimate::Doubt::interrupted));
  return split;
}

}  // namespace oddsmith::run
