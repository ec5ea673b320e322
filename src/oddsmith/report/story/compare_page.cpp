#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/html/charts.h"
#include "oddsmith/report/story/compare_words.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/story_words.h"

namespace oddsmith::report::html {
namespace {

constexpr std::size_t most_harms_on_a_page = 6, most_names_on_a_page = 60, most_outcomes_drawn = 30,
                      most_changes_on_a_page = 500;

std::vector<Finding> edit_findings(const run::CompareResult& run) {
  std::vector<Finding> findings;
  if (run.partial()) findings.push_back({Colour::orange, "Partial", draws_sentence(run)});
  if (const std::vector<std::string> notes = compare_notes(run); !notes.empty())
    findings.push_back({Colour::orange, "Note", notes.front(), {notes.begin() + 1, notes.end()}});
  if (const std::vector<std::string> who = compared_player_sentences(run); !who.empty())
    findings.push_back({Colour::blue, "Player", who.front(), {who.begin() + 1, who.end()}});
  if (run.pairing.threads() == 0) return findings;
  const std::vector<Harm> harms = first_harms(run, most_harms_on_a_page);
  findings.push_back({run.fails() ? Colour::red : Colour::green,
                      std::string(verdict_word(run)),
                      verdict_sentence(run),
                      {changed_sentence(run) + ". " + more_harms_sentence(run, harms.size())}});
  for (const Harm& harm : harms) {
    std::vector<std::string> details = {harm.evidence};
    if (!harm.example.empty()) details.push_back(harm.example);
    details.insert(details.end(), harm.reasons.begin(), harm.reasons.end());
    findings.push_back({Colour::red, harm.label, harm.name, std::move(details)});
  }
  return findings;
}

Html change_bars(const run::CompareResult& run) {
  const std::uint64_t threads = run.pairing.threads();
  std::vector<const threads::PairedOutcome*> outcomes = outcomes_by_change(run);
  outcomes.resize(std::min(outcomes.size(), most_outcomes_drawn));
  std::vector<Bar> rows;
  for (const threads::PairedOutcome* outcome : outcomes) {
    const auto [before, after] = outcome->counts;
    const auto [least, most] = std::ranges::minmax(outcome->counts);
    const std::string tip =
        fmt::format("from {} to {}", share_text(before, threads), share_text(after, threads));
    rows.push_back({outcome->name,
                    {{share_of(least, threads), Colour::grey, tip},
                     {share_of(most - least, threads), after > before ? Colour::blue : Colour::orange, tip}},
                    share_change_text(run.pairing.change(*outcome)),
                    outcome->kind == threads::Outcome::Kind::threadkiller ? "threadkiller" : ""});
  }
  if (rows.empty()) return {};
  return bars(rows) +
         legend({{"share in both", Colour::grey}, {"rise", Colour::blue}, {"fall", Colour::orange}});
}

}  // namespace

Page compare_page(const run::CompareResult& run) {
  const std::string& title = run.outline(threads::new_side).title;
  Page page = {"compare",
               title.empty() ? "What the edit did" : title,
               draws_sentence(run),
               {run.seed},
               edit_findings(run)};
  std::vector<std::string> lists;
  for (const auto& [heading, names] : reach_lists(run))
    lists.push_back(fmt::format("{}: {}", heading, first_few(names, most_names_on_a_page)));
  page.sections = {
      {"How the threads end", "The largest change comes first, in points.",
       card("", change_bars(run)) +
           card("", table_of(outcome_changes_table(run, most_changes_on_a_page)), changes_guide)},
      {"Measures", "At the end of the threads.", card("", table_of(measure_changes_table(run)))},
      {"What came and went", "Things are matched by name.", card("", bullets(lists))},
      advice_section(side_player_json(run, threads::old_side), "The player's choices in the old story"),
      advice_section(side_player_json(run, threads::new_side), "The player's choices in the new story"),
      {"What was compared", "Each old thread is set against the new thread that had the same draws.",
       card("", bullets({"Old: " + side_setting(run, threads::old_side),
                         "New: " + side_setting(run, threads::new_side)}))}};
  return page;
}

}  // namespace oddsmith::report::html
