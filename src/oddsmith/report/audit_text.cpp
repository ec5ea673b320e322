#include <fmt/format.h>

#include <algorithm>

#include "oddsmith/report/audit.h"
#include "oddsmith/report/audit_words.h"
#include "oddsmith/report/text.h"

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

std::string p_words(double p) { return p < 1e-300 ? "<1e-300" : fmt::format("{:.3g}", p); }

std::string verdict(const dice::Audit& audit) {
  const std::string method = audit.simulated_logs == 0
                                 ? ""
                                 : fmt::format(" ({} simulated)", counted(audit.simulated_logs, "fair log"));
  const std::string meaning =
      audit.verdict() == dice::Verdict::consistent
          ? fmt::format("Fair dice give a log at least this odd {:.0f}% of the time.", 100 * audit.p)
          : fmt::format("The chance that fair dice give a log this odd is {}.", odds_against(audit.p));
  return fmt::format("Verdict: {}{}\n", dice::verdict_name(audit.verdict()),
                     audit.verdict() == dice::Verdict::consistent ? " with fair dice" : "") +
         wrapped("  ", fmt::format("{} Overall p {}, allowing for {}{}.", meaning, p_words(audit.p),
                                   counted(audit.findings.size(), "test"), method)) +
         (audit.is_sorted ? wrapped("  ",
                                    "The dice are written in order of size, which is no bias; tests of their "
                                    "order are left out.")
                          : "");
}

std::string what_is_off(const dice::Audit& audit) {
  dice::Findings findings = audit.findings;
  std::erase_if(findings, [](const dice::Finding& finding) {
    return dice::verdict_for(finding.p_adjusted) == dice::Verdict::consistent;
  });
  std::ranges::stable_sort(findings, {}, &dice::Finding::score);
  std::string text = "\nWhat is off\n";
  for (const dice::Finding& finding : findings) {
    text += wrapped("  - ", fmt::format("{} Allowing for all the tests: {}.",
                                        finding_sentence(audit, finding), odds_against(finding.p_adjusted)));
  }
  return text + (findings.size() > 1 ? "  One cause can upset several tests.\n" : "");
}

std::string how_rigged(const dice::Audit& audit, const dice::Assessment& assessed) {
  const std::vector<dice::Mechanism>& ranked = assessed.explanation.ranked;
  const bool fits = assessed.explanation.fits;
  if (ranked.empty()) return "";
  std::string text = fmt::format("\nHow it may be rigged{}\n",
                                 assessed.name.empty() ? "" : " for " + printable(assessed.name));
  if (ranked.front().kind == dice::Mechanism::Kind::fair)
    return text + "  None of the known mechanisms explains the log better than chance does.\n";
  if (!fits) text += "  None of the known mechanisms fits. The nearest:\n";
  for (std::size_t i = 0;
       i < std::min<std::size_t>(3, ranked.size()) && (i == 0 || ranked[i].support >= 0.05); ++i) {
    const std::string support = fits ? fmt::format(" Support {:.0f}%.", 100 * ranked[i].support) : "";
    text += wrapped(fmt::format("  {}. ", i + 1), mechanism_sentence(audit.dice, ranked[i]) + support);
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
  std::vector<const dice::Assessment*> shown;
  shown.reserve(audit.groups.size());
  for (const dice::Assessment& group : audit.groups) shown.push_back(&group);
  if (shown.size() > most_rows) std::ranges::stable_sort(shown, {}, &dice::Assessment::p);
  shown.resize(std::min(shown.size(), most_rows));
  TextTable table("lrrrrr");
  table.add({"group", "throws", "mean", "chi-square", "its p", "p of all its tests"});
  std::string mechanisms;
  for (const dice::Assessment* group : shown) {
    const double mean = dice::find_test(group->findings, dice::Test::trend)->observed.value +
                        static_cast<double>(audit.dice.lowest_total);
    const dice::Finding& fit = group->findings.front();
    table.add({group->name, grouped(group->tally.throws), fmt::format("{:.3f}", mean),
               fmt::format("{:.2f}", fit.statistic), p_words(fit.p), p_words(group->p)});
    mechanisms += how_rigged(audit, *group);
  }
  return mechanisms +
         (shown.size() < audit.groups.size() ? "\nThe oddest groups, each taken alone\n"
                                             : "\nEach group taken alone\n") +
         table.text();
}

std::string counts(const dice::Dice& dice, dice::Subject::Kind kind, const std::vector<std::uint64_t>& seen,
                   std::uint64_t trials) {
  if (seen.empty() || seen.size() > most_rows) return "";
  const bool are_faces = kind == dice::Subject::Kind::face;
  const auto most = static_cast<double>(std::ranges::max(seen));
  TextTable table("rrrl");
  table.add({are_faces ? "face" : "total", "seen", "fair", ""});
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const double chance = are_faces ? 1 / static_cast<double>(dice.sides) : dice.chances[i];
    table.add({subject_label(dice, {kind, i}), grouped(seen[i]),
               fmt::format("{:.1f}", chance * static_cast<double>(trials)),
               bar(static_cast<double>(seen[i]) / most, 40)});
  }
  return "\n" + table.text();
}

std::string tests(const dice::Audit& audit) {
  TextTable table("lrrr");
  table.add({"test", "statistic", "p", "adjusted"});
  for (const dice::Finding& finding : audit.findings) {
    table.add({std::string(dice::test_name(finding.test)), fmt::format("{:.6g}", finding.statistic),
               p_words(finding.p), p_words(finding.p_adjusted)});
  }
  return "\n" + table.text();
}

std::string listed(const std::vector<std::string>& names) {
  constexpr std::size_t most = 12;
  if (names.size() <= most) return fmt::format("{}", fmt::join(names, ", "));
  return fmt::format("{} and {} more", fmt::join(names.begin(), names.begin() + most, ", "),
                     grouped(names.size() - most));
}

}  // namespace audit_sections
}  // namespace

std::string reading_text(const io::DiceLog& read) {
  using namespace audit_sections;
  const io::LogReading& reading = read.reading;
  std::string text = wrapped("", fmt::format("Read {} as {}, with {}: {}.", reading.file, reading.format,
                                             reading.layout, listed(reading.columns)));
  if (reading.dice_were_inferred)
    text += wrapped("  ",
                    fmt::format("The dice seem to be {}; pass --dice if they are not.", read.log.dice.name));
  if (!reading.ignored_columns.empty())
    text += wrapped("  ", fmt::format("Ignored: {}.", listed(reading.ignored_columns)));
  for (const io::Skipped& skipped : reading.skipped) {
    const auto& lines = skipped.first_lines;
    const std::string where =
        fmt::format(" (line{} {}{})", skipped.count == 1 ? "" : "s", fmt::join(lines, ", "),
                    skipped.count > lines.size() ? ", ..." : "");
    text +=
        wrapped("  ", fmt::format("Skipped {}{}{}{}.", counted(skipped.count, skipped.noun),
                                  skipped.why.empty() ? "" : " ", skipped.why, lines.empty() ? "" : where));
  }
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
  // What is done to one group says more than its trace in the pool.
  const auto is_explained = [](const dice::Assessment& group) { return group.explanation.fits; };
  if (std::ranges::none_of(audit.groups, is_explained)) text += how_rigged(audit, audit);
  text += groups(audit);
  if (audit.verdict() != dice::Verdict::biased) text += what_could_be_missed(audit);
  text += counts(dice, dice::Subject::Kind::face, tally.face_counts(dice), tally.throws * dice.count);
  if (dice.count != 1) text += counts(dice, dice::Subject::Kind::total, tally.totals, tally.throws);
  return text + tests(audit);
}

}  // namespace oddsmith::report
