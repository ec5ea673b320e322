// Who played, how they were found, and what they make of each choice. The words are made from the JSON, which
// is all that a sweep or a batch keeps of a run.
#pragma once

#include "oddsmith/report/html/page.h"
#include "oddsmith/report/json.h"
#include "oddsmith/run/story/player_request.h"

namespace oddsmith::report {

// Each is null without a player. The last two say how far an aim was reached.
Json player_json(const std::optional<run::FoundPlayer>& player);
// `possible` is what each of the tally's measures could be.
Json player_json(const std::optional<run::FoundPlayer>& player, const threads::ThreadTally& tally,
                 std::span<const stats::Interval> possible);
Json player_json(const std::optional<run::FoundPlayer>& player, const threads::Solution& solution);

// Adds the key `player`, unless that is null.
void add_player(Json& result, Json player);
// Of a result; null if it has none.
const Json& player_of(const Json& result);
inline bool has_aim(const Json& player) { return player.contains("aim"); }

// "Player best:victory, solved exactly ...", and what follows from that. None for null.
std::vector<std::string> player_sentences(const Json& player);
// The same as lines.
std::string player_text(const Json& player);
// " --player 'best:mean:hp[hero]' --learn 2", which a replay needs. Empty without a player.
std::string player_flags(const std::optional<run::FoundPlayer>& player);
// "`replay --thread N --player random`, with the same story and flags, ..."; empty likewise.
std::string replay_sentence(const std::optional<run::FoundPlayer>& player);

// To go before a list of what was not reached.
inline constexpr std::string_view passed_by_sentence =
    "This is only where this player went. Others may reach the rest: try --player random.";

// The options that a player's JSON gives this `use`, the most often offered first.
std::vector<const Json*> options_used(const Json& player, std::string_view use);
// "flood/player/rebuild (crown.toml:32)"
std::string option_with_place(const Json& option);
// "best play", or "this player" if they were learned.
std::string_view who_advises(const Json& player);
// The choices that matter most, and the options that are never or always taken. Empty without an aim.
std::string advice_text(const Json& player);

namespace html {
// Its finding goes first, and its choices after the first section. It does nothing for null.
void add_player(Page& page, const Json& player);
Finding player_finding(const Json& player);
Section advice_section(const Json& player, std::string title);
}  // namespace html

}  // namespace oddsmith::report
