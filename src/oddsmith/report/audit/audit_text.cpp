#include <fmt/ranges.h>

#include <algorithm>

#include "oddsmith/report/audit/audit.h"
#include "oddsmith/report/audit/kinds.h"

namespace oddsmith::report {
namespace {
namespace audit_sections {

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

std::string listed(std::string_view title, const std::vector<std::string>& sentences) {
  std::string text = sentences.empty() ? "" : fmt::format("\n{}\n", title);
  for (const std::string& sentence : sentences) text += wrapped("  - ", sentence);
  return text;
}

std::string account_text(const Account& account) {
  std::string text = fmt::format("{}\n\nVerdict: {}\n", printable(account.title), account.verdict_words);
  for (const std::string& sentence : account.verdict_sentences) text += wrapped("  ", sentence);
  text += listed("What is off", account.oddities);
  if (account.oddities.size() > 1) text += "  One cause can upset several tests.\n";
  for (const auto& [title, caveat, mechanisms] : account.riggings) {
    text += fmt::format("\n{}\n{}", title, caveat.empty() ? "" : wrapped("  ", caveat));
    for (std::size_t i = 0; i < mechanisms.size(); ++i)
      text += wrapped(fmt::format("  {}. ", i + 1), mechanisms[i]);
  }
  if (account.group_count > 0) {
    text += account.group_count > most_audit_rows ? "\nThe oddest groups, each taken alone\n"
                                                  : "\nEach group taken alone\n";
    text += account.groups.text();
  }
  if (account.verdict != dice::Verdict::biased)
    text += listed("What a log of this size could miss", account.blind_spots);
  for (const TextTable& table : account.counts) text += "\n" + table.text();
  return text + "\n" + account.tests.text();
}

}  // namespace audit_sections
}  // namespace

std::string reading_text(const run::AuditResult& run) {
  using namespace audit_sections;
  const io::LogReading& reading = run.reading;
  const std::string columns = reading.columns.empty() ? "" : ": " + first_few(reading.columns, 12);
  std::string text = wrapped(
      "", fmt::format("Read {} as {}, with {}{}.", reading.file, reading.format, reading.layout, columns));
  if (reading.dice_were_inferred) {
    const std::string& dice = std::get<run::AuditedDice>(run.audited).audit.dice.name;
    text += wrapped("  ", fmt::format("The dice seem to be {}; pass --dice if they are not.", dice));
  }
  if (!reading.ignored_columns.empty())
    text += wrapped("  ", fmt::format("Ignored: {}.", first_few(reading.ignored_columns, 12)));
  for (const io::Skipped& skipped : reading.skipped) text += skipped_rows(skipped);
  for (const std::string& note : reading.notes) text += wrapped("  ", note);
  return text;
}

std::string audit_text(const run::AuditResult& run) {
  const Account account = std::visit([](const auto& audited) { return account_of(audited); }, run.audited);
  return reading_text(run) + "\n" + audit_sections::account_text(account);
}

}  // namespace oddsmith::report
