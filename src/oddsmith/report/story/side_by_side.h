// One command's results for several players. Its JSON has `players`, with a whole result for each.
#pragma once

#include "oddsmith/report/html/page.h"
#include "oddsmith/report/json.h"
#include "oddsmith/run/story/exact.h"
#include "oddsmith/run/story/side_by_side.h"

namespace oddsmith::report {

Json players_document(std::string_view command, Json results, bool partial);
// The one result itself, or else the document of them all.
Json one_or_several_players(Json results);
// `json_of` makes each player's.
Json side_by_side_json(const run::SideBySideResult& run, Json (*json_of)(const run::ThreadtestResult&));

// What the player is called among a run's constants: "player", unless that is one of them.
std::string player_key(const Json& constants);
// Of a run of a sweep or a batch, {"constants", "result", ...}. If it has several players, this hands over a
// run for each, with the player as one more constant. Any other run is handed over as it is.
void for_each_player(const Json& run, const std::function<void(const Json&)>& take);
// Of a story's result: its expectations, its targets or its comparison. It is false for any other.
bool do_claims_hold(const Json& result);

// A threadtest, or exact odds, with a column for each player.
struct SideBySide {
  std::string title = {};
  std::string setting = {};
  Json json = {};

  // Without details, the JSON has only what the text and the page show.
  SideBySide(const run::SideBySideResult& run, bool with_details);
  explicit SideBySide(std::span<const run::ExactResult> results);
};

std::string side_by_side_text(const SideBySide& all);
html::Page side_by_side_page(const SideBySide& all);

}  // namespace oddsmith::report
