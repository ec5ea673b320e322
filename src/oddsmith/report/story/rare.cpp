#include "oddsmith/report/story/rare.h"

#include <fmt/ranges.h>

#include <cmath>

#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/text/text.h"

namespace oddsmith::report {
namespace {

using Doubt = rare::Estimate::Doubt;

std::uint64_t whole_lines(const rare::Estimate& estimate) { return std::llround(estimate.lines); }

std::string doubt_reason(const rare::Estimate& estimate) {
  switch (estimate.doubt) {
    case Doubt::never_reached:
      return fmt::format(
          "no thread reached it, even in {} that favoured the unusual; it may be impossible, or need a "
          "--progress that leads there",
          counted(estimate.steps, "step"));
    case Doubt::few_lines: return "it can happen, but too few independent threads reached it for a figure";
    case Doubt::uneven_runs:
      return fmt::format("it can happen, but the {} disagree too much, and a few lucky ones carry the figure",
                         counted(estimate.runs, "run"));
    case Doubt::contradicted:
      return "plain threads reached it more often than the copied ones allow, so those missed a way there; "
             "try more --samples";
    default: return "it was interrupted";
  }
}

std::string chance_range(double low, double high) { return fmt::format("{:.3g} to {:.3g}", low, high); }

std::string rare_headline(const rare::Estimate& estimate) {
  const std::string name = printable(estimate.question.goal.text);
  if (!estimate.is_trusted()) return name + ": no estimate can be trusted";
  return fmt::format("{}: {:.3g}, or {} (95% interval {})", name, estimate.chance,
                     one_in(1 / rounded_to_digits(1 / estimate.chance, 2)),
                     chance_range(estimate.interval.low, estimate.interval.high));
}

std::vector<std::string> rare_details(const rare::Estimate& estimate) {
  constexpr std::size_t most_guides = 4;
  if (estimate.method == rare::Estimate::Method::plain && estimate.is_trusted()) {
    return {fmt::format("It is common enough to count: {} of {}.", grouped(whole_lines(estimate)),
                        counted(estimate.runs, "plain thread"))};
  }
  if (estimate.method == rare::Estimate::Method::exact)
    return {"Copied threads missed a way there, so this is the story's exact chance."};
  std::vector<std::string> details = {
      estimate.is_trusted()
          ? fmt::format("Promising threads were copied, in {} worth {} independent successes.",
                        counted(estimate.runs, "run"), grouped(whole_lines(estimate)))
          : fmt::format("Why: {}.", doubt_reason(estimate))};
  if (!estimate.guides.empty())
    details.push_back(fmt::format("Progress was judged by: {}.", first_few(estimate.guides, most_guides)));
  const std::string& given = estimate.question.progress;
  if (!given.empty() && !estimate.guides.empty() && std::ranges::count(estimate.guides, given) == 0)
    details.push_back(fmt::format("--progress {} added little to that.", quoted_formula(given)));
  if (estimate.is_trusted() && !estimate.is_confirmed)
    details.emplace_back(
        "A way there that no thread found, such as one freak throw of several dice, would add to it.");
  return details;
}

}  // namespace

void add_rare(Json& result, const std::optional<rare::Estimate>& estimate) {
  if (!estimate) return;
  constexpr std::array methods = {"plain", "splitting", "exact"};
  const bool is_trusted = estimate->is_trusted();
  const std::string& given = estimate->question.progress;
  result["rare"] = json_object({{"name", estimate->question.goal.text},
                                {"probability", is_trusted ? Json(ten_digits(estimate->chance)) : Json()},
                                {"ci", is_trusted ? interval_json(estimate->interval) : Json()},
                                {"reason", is_trusted ? Json() : Json(doubt_reason(*estimate))},
                                {"reached", estimate->is_reached},
                                {"method", methods.at(static_cast<std::size_t>(estimate->method))},
                                {"progress", given.empty() ? Json() : Json(given)},
                                {"guided_by", estimate->guides},
                                {"successes", whole_lines(*estimate)},
                                {"runs", estimate->runs},
                                {"steps", estimate->steps}});
}

std::string rare_text(const std::optional<rare::Estimate>& estimate) {
  if (!estimate) return "";
  return fmt::format("\nRare outcome\n  {}\n  {}\n", rare_headline(*estimate),
                     fmt::join(rare_details(*estimate), "\n  "));
}

void add_rare(html::Page& page, const std::optional<rare::Estimate>& estimate) {
  if (!estimate) return;
  page.findings.insert(page.findings.begin(),
                       {estimate->is_trusted() ? html::Colour::blue : html::Colour::orange, "Rare outcome",
                        rare_headline(*estimate), rare_details(*estimate)});
}

std::string rare_heading(const Json& rare) { return "rare " + rare.at("name").get<std::string>(); }

std::string rare_cell(const Json& rare) {
  if (rare.at("probability").is_null()) return rare.at("reached") ? "no trusted figure" : "never reached";
  return fmt::format("{:.3g} ({})", rare.at("probability").get<double>(),
                     chance_range(rare.at("ci").at(0), rare.at("ci").at(1)));
}

}  // namespace oddsmith::report
