#include "oddsmith/report/html/page.h"

#include <boost/algorithm/string/replace.hpp>

#include "oddsmith/report/html/blocks.h"

namespace oddsmith::report::html {

Finding verdict_finding(bool holds, std::string_view claim, std::string_view observed) {
  return {holds ? Colour::green : Colour::red, holds ? "Expectation met" : "Expectation failed",
          fmt::format("`{}`: {}", claim, observed)};
}

std::string page_text(const Page& page, std::string_view command_line) {
  std::vector<Fields> findings;
  findings.reserve(page.findings.size());
  for (const Finding& finding : page.findings) {
    findings.push_back({{"colour", colour_class(finding.colour)},
                        {"label", finding.label},
                        {"headline", prose(finding.headline)},
                        {"details", paragraphs(finding.details)}});
  }
  std::vector<Fields> sections;
  for (const auto& [title, guide, body] : page.sections) {
    if (body.markup.empty()) continue;
    sections.push_back({{"number", std::to_string(sections.size() + 1)},
                        {"heading", title},
                        {"guide", prose(guide)},
                        {"body", body}});
  }
  std::vector<std::string> seeds;
  seeds.reserve(page.seeds.size());
  for (const std::uint64_t seed : page.seeds) seeds.push_back(std::to_string(seed));
  const Fields fields = {
      {"style", style_sheet("page")},
      {"command", page.command},
      {"title", Verbatim{page.title}},
      {"setting", page.setting},
      {"findings", findings},
      {"has_contents", sections.size() > 3 && sections.size() <= 16},
      {"sections", sections},
      {"command_line", Verbatim{command_line}},
      {"seeds", page.seeds.empty() ? "" : (seeds.size() > 1 ? "seeds " : "seed ") + first_few(seeds, 8)}};
  // As an entity, the page's own mark of direction can be printed.
  return boost::replace_all_copy(render("page", fields).markup, "\u200e", "&lrm;") + "\n";
}

}  // namespace oddsmith::report::html
