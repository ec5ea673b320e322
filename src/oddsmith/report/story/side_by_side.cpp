#include "oddsmith/report/story/side_by_side.h"

#include <fmt/format.h>

#include <algorithm>

#include "oddsmith/report/batch/runs_page.h"
#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/story/exact.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/rare.h"
#include "oddsmith/report/story/story_sweep.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/story/threadtest.h"
#include "oddsmith/report/story/verdicts.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::report {
namespace {

constexpr const char* partial_players_sentence =
    "Partial: interrupted before every player had played every thread.";

class PlayerColumns {
 public:
  explicit PlayerColumns(const Json& results)
      : results_(results), table_("l" + std::string(results.size(), 'r')) {
    add_row("", [](const Json& result) { return result["player"]["name"].get<std::string>(); });
  }

  TextTable table(std::size_t most_outcomes) && {
    const Json& first = results_[0];
    add_outcomes(most_outcomes);
    if (first.contains("rare"))
      add_row(rare_heading(first["rare"]), [](const Json& result) { return rare_cell(result["rare"]); });
    add_row("mean length", [](const Json& result) {
      return number_cell(result.contains("lengths") ? result["lengths"]["mean"] : result["expected_length"]);
    });
    for (std::size_t i = 0; i < first["measures"].size(); ++i) add_measure(i);
    for (std::size_t i = 0; i < first["expectations"].size(); ++i) {
      add_row(first["expectations"][i]["name"], [i](const Json& result) {
        return verdict_label(result["expectations"][i]["verdict"].get<std::string>());
      });
    }
    return std::move(table_);
  }

 private:
  // By the name of its row, what each player has of a share.
  using Shares = std::vector<std::pair<std::string, std::vector<const Json*>>>;

  static std::string number_cell(const Json& number) {
    return number.is_null() ? "-" : threads::value_text(number);
  }

  static double size_of(const Json* share) {
    return share == nullptr
               ? 0
               : (*share)[share->contains("probability") ? "probability" : "share"].get<double>();
  }

  void add_row(const std::string& name, const std::function<std::string(const Json& result)>& cell_of) {
    std::vector<std::string> cells = {name};
    for (const Json& result : results_) cells.push_back(cell_of(result));
    table_.add(std::move(cells));
  }

  // The largest that any player has comes first.
  Shares gather(const std::function<std::vector<const Json*>(const Json& result)>& lists_of) const {
    Shares shares;
    std::map<std::string, std::size_t> places;
    for (std::size_t player = 0; player < results_.size(); ++player) {
      for (const Json* list : lists_of(results_[player])) {
        for (const Json& share : *list) {
          const std::string name = (share.value("kind", "") == "threadkiller" ? "threadkiller " : "") +
                                   share["name"].get<std::string>();
          const auto [place, is_new] = places.try_emplace(name, shares.size());
          if (is_new) shares.emplace_back(name, std::vector<const Json*>(results_.size()));
          shares[place->second].second[player] = &share;
        }
      }
    }
    std::ranges::stable_sort(shares, std::greater(), [](const auto& row) {
      return size_of(std::ranges::max(row.second, {}, size_of));
    });
    return shares;
  }

  // An outcome that a player only avoids is not one that can never happen.
  static std::string share_cell(const Json* share, const Json& result, bool has_margin) {
    if (result["command"] == "exact") {
      if (share != nullptr && (size_of(share) > 0 || share->contains("route")))
        return exact_share_text(size_of(share));
      if (share != nullptr) return share->value("avoided", false) ? "avoided" : "never";
      return has_aim(result["player"]) ? exact_share_text(0) : "never";
    }
    if (size_of(share) == 0) return "never seen";
    return percent(size_of(share)) +
           (has_margin ? " " + margin_text((*share)["count"], result["samples"]) : "");
  }

  void add_shares(const std::string& prefix, const Shares& shares, std::size_t most) {
    for (const auto& [name, each] : std::span(shares).first(std::min(shares.size(), most))) {
      std::vector<std::string> cells = {prefix + name};
      for (const Json* share : each)
        cells.push_back(share_cell(share, results_[cells.size() - 1], prefix.empty()));
      table_.add(std::move(cells));
    }
    if (shares.size() > most) table_.add({fmt::format("--json has {} more", grouped(shares.size() - most))});
  }

  void add_outcomes(std::size_t most) {
    add_shares("", gather([](const Json& result) {
                 return std::vector{&result["outcomes"], &result["unseen_endings"]};
               }),
               most);
  }

  void add_measure(std::size_t i) {
    constexpr std::size_t most_names = 12;
    const std::string name = results_[0]["measures"][i]["name"];
    const Shares names = gather([i](const Json& result) {
      const Json& measure = result["measures"][i];
      return measure.contains("names") ? std::vector{&measure["names"]} : std::vector<const Json*>();
    });
    if (!names.empty()) return add_shares(name + " = ", names, most_names);
    add_row("mean " + name, [i](const Json& result) {
      const Json& measure = result["measures"][i];
      return measure.contains("ci") ? measure_cell(measure) : number_cell(measure["mean"]);
    });
    add_row("p10, p50, p90 " + name,
            [i](const Json& result) { return percentiles_cell(result["measures"][i]["percentiles"]); });
  }

  const Json& results_;
  TextTable table_;
};

Json unswept_run(const SideBySide& all) {
  return json_object({{"constants", Json::object()}, {"result", all.json}});
}

}  // namespace

Json players_document(std::string_view command, Json results, bool partial) {
  Json json = json_document(command);
  json["partial"] = partial;
  json["players"] = std::move(results);
  return json;
}

Json one_or_several_players(Json results) {
  if (results.size() == 1) return std::move(results[0]);
  const std::string command = results.at(0).at("command");
  return players_document(command, std::move(results), false);
}

Json side_by_side_json(const run::SideBySideResult& run, Json (*json_of)(const run::ThreadtestResult&)) {
  Json results = Json::array();
  for (const run::ThreadtestResult& result : run.players) results.push_back(json_of(result));
  return players_document("threadtest", std::move(results), run.status == run::Status::interrupted);
}

std::string player_key(const Json& constants) { return constants.contains("player") ? "--player" : "player"; }

void for_each_player(const Json& run, const std::function<void(const Json&)>& take) {
  if (!run.at("result").contains("players")) return take(run);
  for (const Json& result : run.at("result").at("players")) {
    Json constants = run.at("constants");
    constants[player_key(run.at("constants"))] = result.at("player").at("name");
    take(json_object(
        {{"name", run.value("name", "")}, {"constants", std::move(constants)}, {"result", result}}));
  }
}

bool do_claims_hold(const Json& result) {
  if (result.at("command") == "compare") return result.at("verdict") == "passes";
  if (result.at("command") == "tune") return result.at("met");
  return result.contains("expectations") &&
         std::ranges::all_of(result["expectations"],
                             [](const Json& claim) { return claim.at("holds") == true; });
}

SideBySide::SideBySide(const run::SideBySideResult& run, bool with_details)
    : json(side_by_side_json(run, with_details ? threadtest_json : threadtest_figures_json)) {
  if (run.players.empty()) return;
  const run::ThreadtestResult& first = run.players.front();
  title = first.outline().title;
  setting =
      story_setting(*first.story, counted(first.tally.threads, "thread") + " for each player", first.seed);
}

SideBySide::SideBySide(std::span<const run::ExactResult> results)
    : title(results.front().story->outline().title),
      setting(story_setting(*results.front().story, "Exact odds for each player", std::nullopt)) {
  Json each = Json::array();
  for (const run::ExactResult& result : results) each.push_back(exact_json(result));
  json = players_document("exact", std::move(each), false);
}

std::string side_by_side_text(const SideBySide& all) {
  constexpr std::size_t most_outcomes = 30;
  const Json& results = all.json["players"];
  std::string partial = all.json["partial"] == true ? fmt::format("{}\n", partial_players_sentence) : "";
  if (results.empty()) return partial;
  RunNotes notes;
  std::set<std::string> guessed;
  for (const Json& result : results) {
    notes.add_flaws("", {{"player", result["player"]["name"]}}, result);
    add_guessed(guessed, result);
  }
  std::string text = fmt::format("{}{}\n{}{}\nHow the threads end\n{}{}", title_line(all.title), all.setting,
                                 partial, guess_line({guessed.begin(), guessed.end()}),
                                 PlayerColumns(results).table(most_outcomes).text(), notes.text());
  for (const Json& result : results) {
    if (has_aim(result["player"]))
      text += "\n" + player_text(result["player"]) + advice_text(result["player"]);
  }
  return text + "\nGive one --player for the whole report on that player.\n";
}

html::Page side_by_side_page(const SideBySide& all) {
  constexpr std::size_t most_outcomes = 500;
  const Json& results = all.json["players"];
  html::RunsPage runs;
  for_each_player(unswept_run(all),
                  [&runs](const Json& run) { runs.add("", run["constants"], run["result"]); });
  html::Page page = runs.page(all.json["command"], all.title.empty() ? "Players" : all.title, all.setting);
  std::erase_if(page.findings, [](const html::Finding& finding) { return finding.label == "Players"; });
  if (all.json["partial"] == true)
    page.findings.insert(page.findings.begin(),
                         {html::Colour::orange, "Interrupted", partial_players_sentence});
  if (results.empty()) return page;
  page.sections.insert(page.sections.begin(),
                       {"Side by side", all.json["command"] == "exact" ? "" : "± is the 95% interval.",
                        html::card("", html::table_of(PlayerColumns(results).table(most_outcomes)))});
  for (const Json& result : results) {
    const Json& player = result["player"];
    page.findings.push_back(html::player_finding(player));
    page.sections.push_back(
        html::advice_section(player, "The choices of " + player["name"].get<std::string>()));
  }
  return page;
}

}  // namespace oddsmith::report
