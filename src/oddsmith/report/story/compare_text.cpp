// A comparison for the terminal, and the same in Markdown.
#include "oddsmith/report/story/compare_words.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/text/markdown.h"

namespace oddsmith::report {
namespace {

// The JSON has everything. These keep to a screen or two, and to what a pull request's comment may hold.
constexpr std::size_t most_harms_of_a_kind = 5, most_changes_shown = 30, most_names_listed = 12;

std::string harms_text(const run::CompareResult& run) {
  const std::vector<Harm> harms = first_harms(run, most_harms_of_a_kind);
  std::string text;
  for (const Harm& harm : harms) {
    text += fmt::format("\n{}: {}\n  {}\n", harm.label, harm.name, harm.evidence);
    if (!harm.example.empty()) text += fmt::format("  {}\n", printable(harm.example));
    for (const std::string& reason : harm.reasons) text += fmt::format("    - {}\n", reason);
  }
  const std::string more = more_harms_sentence(run, harms.size());
  return more.empty() ? text : fmt::format("{}\n{}\n", text, more);
}

std::string harms_markdown(const run::CompareResult& run) {
  constexpr std::size_t most_reasons = 5;
  const std::vector<Harm> harms = first_harms(run, most_harms_of_a_kind);
  std::string text;
  for (const Harm& harm : harms) {
    text += fmt::format("\n**{}:** {}. {}\n\n", harm.label, markdown_code(harm.name), harm.evidence);
    if (!harm.example.empty()) text += fmt::format("- {}\n", markdown_code(harm.example));
    for (const std::string& reason :
         std::span(harm.reasons).first(std::min(harm.reasons.size(), most_reasons)))
      text += fmt::format("- {}\n", markdown_code(reason));
    if (harm.reasons.size() > most_reasons) text += "- and more, which `replay` lists\n";
  }
  const std::string more = more_harms_sentence(run, harms.size());
  return more.empty() ? text : fmt::format("{}\n{}\n", text, more);
}

std::string list_markdown(const NameList& list) {
  std::string text = fmt::format("- {}: ", list.title);
  for (std::size_t i = 0; i < std::min(list.names.size(), most_names_listed); ++i)
    text += (i > 0 ? ", " : "") + markdown_code(list.names[i]);
  if (list.names.size() > most_names_listed)
    text += fmt::format(" and {} more", grouped(list.names.size() - most_names_listed));
  return text + "\n";
}

}  // namespace

std::string compare_text(const run::CompareResult& run) {
  std::string text = fmt::format("Old: {}\nNew: {}\n{}\n", side_setting(run, threads::old_side),
                                 side_setting(run, threads::new_side), draws_sentence(run));
  for (const std::string& sentence : compared_player_sentences(run)) text += sentence + "\n";
  for (const std::string& note : compare_notes(run)) text += note + "\n";
  if (run.pairing.threads() == 0) return text;
  text += fmt::format("\n{}: {}\n{}", verdict_word(run), verdict_sentence(run), harms_text(run));
  text +=
      fmt::format("\n{}\n{}", changed_sentence(run), outcome_changes_table(run, most_changes_shown).text());
  if (!run.measures.empty()) text += "\n" + measure_changes_table(run).text();
  text += fmt::format("\n{}\n", changes_guide);
  std::vector<std::string> lines;
  for (const auto& [title, names] : reach_lists(run))
    lines.push_back(fmt::format("{}: {}", title, first_few(names, most_names_listed)));
  text += titled_list("What came and went", lines);
  const std::string advice = advice_text(side_player_json(run, threads::new_side));
  return advice.empty() ? text : text + "\nIn the new story" + advice;
}

std::string compare_markdown(const run::CompareResult& run) {
  std::string text;
  if (run.pairing.threads() > 0) {
    text = fmt::format("### {}: {}\n{}", verdict_word(run), verdict_sentence(run), harms_markdown(run));
    text += fmt::format("\n#### {}\n\n{}", changed_sentence(run),
                        markdown_table(outcome_changes_table(run, most_changes_shown), outcome_name_column));
    if (!run.measures.empty()) text += "\n" + markdown_table(measure_changes_table(run), measure_name_column);
    text += fmt::format("\n{}\n", changes_guide);
    const std::vector<NameList> lists = reach_lists(run);
    if (!lists.empty()) text += "\n#### What came and went\n\n";
    for (const NameList& list : lists) text += list_markdown(list);
  }
  text += fmt::format("\n#### What was compared\n\n- Old: {}\n- New: {}\n- {}\n",
                      markdown_code(side_setting(run, threads::old_side)),
                      markdown_code(side_setting(run, threads::new_side)), draws_sentence(run));
  for (const std::string& sentence : compared_player_sentences(run))
    text += fmt::format("- {}\n", markdown_code(sentence));
  for (const std::string& note : compare_notes(run)) text += fmt::format("- {}\n", markdown_code(note));
  return text;
}

}  // namespace oddsmith::report
