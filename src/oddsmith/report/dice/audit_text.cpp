#include <fmt/format.h>

#include <algorithm>

#include "oddsmith/report/dice/audit.h"
#include "oddsmith/report/dice/audit_words.h"

namespace oddsmith::report {
namespace {
namespace audit_sections {

constexpr std::size_t most_rows = 40;

// A paragraph in lines of at most 100 bytes, all but the first indented under `lead`.
std::string wrapped(std::string_view lead, std::string_view words) {
  const std::size_t width = 100 - lead.size();
  std::string text(lead);
  while (words.size() > width && words.rfind(' ', width) != std::string_view::npos) {
    const std::size_t end = words.rfind(' ', width);
    text += fmt::format("{}\n{:{}}", printable(words.substr(0, end)), "", lead.size());
    words.remove_prefix(end + 1);
  }
  return text + printable(words) + "\n";
}

std::string skipped_rows(const io::Skipped& skipped) {
  std::vector<std::string> rows;
  rows.reserve(skipped.first_lines.size() + 1);
  for (std::size_t i = 0; i < skipped.first_lines.size(); ++i)
    rows.push_back(fmt::format("line {}: {}", skipped.first_lines[i], skipped.first_texts[i]));
  if (!rows.empty() && rows.size() < skipped.count) rows.emplace_back("...");
  return wrapped("  ", fmt::format("Skipped {}{}{}{}.", counted(skipped.count, skipped.noun),
                                   skipped.why.empty() ? "" : " ", skipped.why,
                                   rows.empty() ? "" : fmt::format(" ({})", fmt::join(rows, "; "))));
}

std::string verdict(const dice::Audit& audit) {
  std::string text = fmt::format("Verdict: {}\n", verdict_words(audit));
  for (const std::string& sentence : verdict_sentences(audit)) text += wrapped("  ", sentence);
  return text;
}

std::string what_is_off(const dice::Audit& audit) {
  const std::vector<std::string> sentences = oddity_sentences(audit);
  std::string text = "\nWhat is off\n";
  for (const std::string& sentence : sentences) text += wrapped("  - ", sentence);
  return text + (sentences.size() > 1 ? "  One cause can upset several tests.\n" : "");
}

std::string how_rigged(const dice::Audit& audit) {
  std::string text;
  for (const auto& [title, caveat, mechanisms] : riggings(audit, most_rows)) {
    text += fmt::format("\n{}\n{}", title, caveat.empty() ? "" : wrapped("  ", caveat));
    for (std::size_t i = 0; i < mechanisms.size(); ++i)
      text += wrapped(fmt::format("  {}. ", i + 1), mechanisms[i]);
  }
  return text;
}

std::string what_could_be_missed(const dice::Audit& audit) {
  std::string text = "\nWhat a log of this size could miss\n";
  for (const dice::BlindSpot& spot : audit.blind_spots)
    text += wrapped("  - ", blind_spot_sentence(audit.dice, spot));
  return text;
}

std::string groups(const dice::Audit& audit) {
  if (audit.groups.empty()) return "";
  return (audit.groups.size() > most_rows ? "\nThe oddest groups, each taken alone\n"
                                          : "\nEach group taken alone\n") +
         groups_table(audit, most_rows).text();
}

std::string counts(const dice::Dice& dice, dice::Subject::Kind kind, const std::vector<std::uint64_t>& seen,
                   std::uint64_t trials) {
  if (seen.empty() || seen.size() > most_rows) return "";
  const bool are_faces = kind == dice::Subject::Kind::face;
  const auto most = static_cast<double>(std::ranges::max(seen));
  TextTable table("rrrl");
  table.add({are_faces ? "face" : "total", "seen", "fair", ""});
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const double chance = fair_chance(dice, {kind, i});
    table.add({subject_label(dice, {kind, i}), grouped(seen[i]),
               fmt::format("{:.1f}", chance * static_cast<double>(trials)),
               bar(static_cast<double>(seen[i]) / most, 40)});
  }
  return "\n" + table.text();
}

}  // namespace audit_sections
}  // namespace

std::string reading_text(const io::DiceLog& read) {
  using namespace audit_sections;
  const io::LogReading& reading = read.reading;
  const std::string columns = reading.columns.empty() ? "" : ": " + first_few(reading.columns, 12);
  std::string text = wrapped(
      "", fmt::format("Read {} as {}, with {}{}.", reading.file, reading.format, reading.layout, columns));
  if (reading.dice_were_inferred)
    text += wrapped("  ",
                    fmt::format("The dice seem to be {}; pass --dice if they are not.", read.log.dice.name));
  if (!reading.ignored_columns.empty())
    text += wrapped("  ", fmt::format("Ignored: {}.", first_few(reading.ignored_columns, 12)));
  for (const io::Skipped& skipped : reading.skipped) text += skipped_rows(skipped);
  for (const std::string& note : reading.notes) text += wrapped("  ", note);
  return text;
}

std::string audit_text(const dice::Audit& audit) {
  using namespace audit_sections;
  const dice::Dice& dice = audit.dice;
  const dice::Tally& tally = audit.tally;
  std::string text =
      fmt::format("{} of {}\n\n", counted(tally.throws, "throw"), printable(dice.name)) + verdict(audit);
  if (audit.verdict() != dice::Verdict::consistent) text += what_is_off(audit);
  text += how_rigged(audit) + groups(audit);
  if (audit.verdict() != dice::Verdict::biased) text += what_could_be_missed(audit);
  text += counts(dice, dice::Subject::Kind::face, tally.face_counts(dice), tally.throws * dice.count);
  if (dice.count != 1) text += counts(dice, dice::Subject::Kind::total, tally.totals, tally.throws);
  return text + "\n" + tests_table(audit).text();
}

}  // namespace oddsmith::report
