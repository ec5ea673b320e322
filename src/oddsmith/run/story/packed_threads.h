// What a shard stores of a story's threads. Like run/packed_tallies.h, this is the stored format.
#pragma once

#include "oddsmith/rare/estimate.h"
#include "oddsmith/threads/pairing.h"

namespace oddsmith::run {

// Each `unpacked_` function throws Error for bytes that do not suit its stories.

std::string packed_tally(const threads::Playable& story, const threads::ThreadTally& tally);
threads::ThreadTally unpacked_tally(const threads::Playable& story, std::string_view bytes);

std::string packed_pairing(threads::Both<const threads::Playable*> stories, const threads::Pairing& pairing);
threads::Pairing unpacked_pairing(threads::Both<const threads::Playable*> stories, std::string_view bytes);

// No estimate is no bytes, and those are not to be unpacked.
std::string packed_split(const std::optional<rare::Estimate>& split);
rare::Estimate unpacked_split(const rare::Question& question, std::string_view bytes);

}  // namespace oddsmith::run
