#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/html/charts.h"
#include "oddsmith/report/story/exact.h"
#include "oddsmith/report/story/exact_measures.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/story/transcripts.h"

namespace oddsmith::report::html {

Page exact_page(const run::ExactResult& run) {
  const auto& [story, solution, status, player] = run;
  const threads::Outline& outline = story->outline();
  Page page{
      "exact", outline.title.empty() ? "Exact odds" : outline.title, exact_setting(*story, solution), {}};
  for (const threads::ExactVerdict& verdict : solution.verdicts)
    page.findings.push_back(verdict_finding(verdict.holds, verdict.claim, observed_text(verdict)));
  for (const ExactFlaw& flaw : largest_flaws(outline, solution)) {
    page.findings.push_back({outcome_colour(flaw.kind), flaw.label, flaw.sentence});
    if (!flaw.route.empty()) page.findings.back().details = {flaw.route};
  }
  if (page.findings.size() == solution.verdicts.size())
    page.findings.push_back({Colour::blue, "Endings",
                             has_aim(player) ? "Every thread of this player reaches an ending"
                                             : "Every possible thread reaches an ending"});
  if (const auto guessed = guessed_externals(outline, solution); !guessed.empty())
    page.findings.insert(
        page.findings.begin(),
        {Colour::orange, "Guess", "These odds depend on a guess", {guess_sentence(guessed)}});
  page.findings.push_back({Colour::blue, "Length", expected_length_sentence(outline, solution)});
  if (const auto faults = exact_fault_sentences(outline, solution); !faults.empty())
    page.findings.push_back({Colour::orange, "Formulas", std::string(faults_title), {first_few(faults, 3)}});

  std::vector<Bar> rows;
  rows.reserve(solution.fates.size());
  for (const threads::Fate& fate : solution.fates) {
    rows.push_back({threads::outcome_name(outline, fate.outcome),
                    {{fate.probability, outcome_colour(fate.outcome.kind), one_in(fate.probability)}},
                    exact_share_text(fate.probability),
                    fate.outcome.kind == threads::Outcome::Kind::threadkiller ? "threadkiller" : ""});
  }
  for (const MissedEnding& ending : missed_endings(run))
    rows.push_back({ending.name, {}, exact_share_text(0), ending.remark()});
  page.sections = {
      {"How it ends", has_aim(player) ? "This player has no other outcome." : "No other outcome is possible.",
       card("", bars(rows))},
      {"Measures", "", exact_measure_cards(run)},
      {"Coverage", fmt::format("Over {}.", coverage_scope(run)),
       card("", bullets(coverage_sentences(outline, solution.coverage)))}};
  add_player(page, player_json(player, solution));
  return page;
}

}  // namespace oddsmith::report::html
