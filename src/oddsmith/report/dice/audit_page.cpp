#include <fmt/format.h>

#include <array>

#include "oddsmith/report/dice/audit.h"
#include "oddsmith/report/dice/audit_charts.h"
#include "oddsmith/report/dice/audit_words.h"
#include "oddsmith/report/html/blocks.h"

namespace oddsmith::report::html {
namespace {

constexpr std::size_t most_groups = 40;

std::vector<Finding> audit_findings(const dice::Audit& audit) {
  constexpr std::size_t most_riggings = 4;
  constexpr std::array colours = {Colour::blue, Colour::orange, Colour::red};
  const Colour colour = colours.at(static_cast<std::size_t>(audit.verdict()));
  std::vector<Finding> findings = {
      {colour, "Verdict", "The log is " + verdict_words(audit), verdict_sentences(audit)}};
  for (const auto& [title, caveat, mechanisms] : riggings(audit, most_groups)) {
    if (findings.size() > most_riggings) break;
    // A first mechanism of several sentences would make too long a headline.
    std::vector<std::string> details = mechanisms;
    std::string headline = caveat;
    if (caveat.empty()) {
      headline = details[0].substr(0, details[0].find(". "));
      details[0].erase(0, headline.size() + 1);
    }
    findings.push_back({colour, title, headline, details});
  }
  if (audit.verdict() != dice::Verdict::biased && !audit.blind_spots.empty()) {
    findings.push_back({Colour::grey, "Blind spots", "A log of this size could miss a small bias"});
    for (const dice::BlindSpot& spot : audit.blind_spots)
      findings.back().details.push_back(blind_spot_sentence(audit.dice, spot));
  }
  return findings;
}

}  // namespace

Page audit_page(const run::AuditResult& run) {
  const auto& [read, audit, seed, status] = run;
  const std::string bands =
      "With fair dice a dot stays in its blue band 19 times in 20, so an odd one outside is no news. "
      "As often, all of a chart's dots stay in the grey.";
  const Html faces = count_charts(audit, dice::Subject::Kind::face);
  return {
      "audit",
      fmt::format("{} of {}", counted(audit.tally.throws, "throw"), audit.dice.name),
      reading_text(read),
      {seed},
      audit_findings(audit),
      {{"What is off", "The strongest evidence comes first. One cause can upset several tests.",
        card("", bullets(oddity_sentences(audit)))},
       {"Faces", bands, faces},
       {"Sums", faces.markup.empty() ? bands : "", count_charts(audit, dice::Subject::Kind::total)},
       {"Over time", "The log in equal stretches. Odds that change partway show as a step.",
        time_charts(audit, read.log.throws)},
       {"Pairs",
        "How often each pair came up, and how far that is from fair: orange for more and blue for fewer. A "
        "ringed cell is past the limit of chance.",
        pair_grids(audit, read.log.throws)},
       {"Groups", audit.groups.size() > most_groups ? "The oddest, each taken alone." : "Each taken alone.",
        side_by_side(group_chart(audit, most_groups) +
                     card("Their tests", table_of(groups_table(audit, most_groups))))},
       {"The tests", "An adjusted p allows for all the tests together; the verdict rests on the least.",
        card("", table_of(tests_table(audit)))}}};
}

}  // namespace oddsmith::report::html
