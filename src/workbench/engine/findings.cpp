#include "workbench/engine/findings.h"

#include "oddsmith/report/ink/ink.h"
#include "oddsmith/report/story/dead_end.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/threadtest_words.h"

namespace oddsmith::workbench {
namespace {

using report::html::Finding;

// The largest first.
std::vector<Finding> threadkillers(const run::ThreadtestResult& run) {
  constexpr std::size_t most_cards = 6;
  std::vector<Finding> cards;
  const auto add = [&cards](std::string headline, std::vector<std::string> reasons) {
    cards.push_back({report::html::Colour::red, "Threadkiller", std::move(headline), std::move(reasons)});
  };
  if (run.ink) {
    for (const report::InkFault& fault : report::ink_faults(run)) {
      if (fault.kind == threads::Outcome::Kind::threadkiller) add(fault.headline, fault.reasons);
    }
  } else {
    for (const auto& [outcome, sighting] : run.tally.outcomes(run.outline())) {
      if (outcome.kind == threads::Outcome::Kind::threadkiller && cards.size() <= most_cards)
        add(report::threadkiller_sentence(run, outcome.verb),
            report::reason_sentences(run.outline(), run.diagnosis.dead_ends.at(outcome.verb).last_turn));
    }
  }
  if (cards.size() <= most_cards) return cards;
  cards.resize(most_cards);
  add("Rarer threads die in other places", {"The margin marks each."});
  return cards;
}

Finding how_the_player_was_found(const run::ThreadtestResult& run, const Json& player) {
  Finding finding = report::html::player_finding(player);
  finding.headline = run.player->method == players::Player::Method::solved
                         ? "The best choices were worked out exactly"
                         : "This player learned by practice, so a better one may exist";
  return finding;
}

}  // namespace

std::vector<Finding> full_findings(const run::ThreadtestResult& run, const Json& player) {
  std::vector<Finding> all;
  if (run::has_aim(run.player)) all.push_back(how_the_player_was_found(run, player));
  for (Finding& finding : report::html::threadtest_findings(run)) {
    if (finding.label == "Coverage")
      finding.details = run.ink ? report::ink_coverage_sentences(run) : report::coverage_sentences(run);
    std::ranges::move(finding.label == "Threadkiller" ? threadkillers(run) : std::vector{finding},
                      std::back_inserter(all));
  }
  return all;
}

Json findings_json(const std::vector<Finding>& findings) {
  Json list = Json::array();
  for (const auto& [colour, label, headline, details] : findings) {
    list.push_back(report::json_object({{"colour", report::html::colour_class(colour)},
                                        {"label", label},
                                        {"headline", headline},
                                        {"details", details}}));
  }
  return list;
}

}  // namespace oddsmith::workbench
