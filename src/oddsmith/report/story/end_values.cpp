#include "oddsmith/report/story/end_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/text/text.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::report {

std::string spread_text(const stats::Summary& summary, ValueNames names) {
  if (!names.empty()) return commonest_text(summary, names);
  if (summary.count() == 0) return "";
  const double mean = summary.mean(), deviation = summary.deviation();
  if (deviation == 0) return threads::value_text(mean, 3);
  if (const double size = std::max(std::abs(mean), deviation); size < 1e-3 || size >= 1e8)
    return fmt::format("{:.3g} ± {:.2g}", mean, deviation);
  const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(deviation))), 0, 4);
  const bool shows_as_zero = std::abs(mean) < 0.5 * std::pow(10, -decimals);
  return fmt::format("{:.{}f} ± {:.{}f}", shows_as_zero ? 0 : mean, decimals, deviation, decimals);
}

std::vector<std::size_t> telling_terms(const threads::EndValues& watch) {
  std::vector<std::size_t> places;
  std::vector<double> explained(watch.terms.size());
  for (std::size_t i = 0; i < explained.size(); ++i) {
    stats::Summary all;
    for (const threads::EndValues::End& end : watch.ends) all.merge(end.terms[i]);
    if (all.deviation() == 0) continue;
    places.push_back(i);
    for (const threads::EndValues::End& end : watch.ends) {
      if (end.terms[i].count() == 0) continue;
      const double shift = (end.terms[i].mean() - all.mean()) / all.deviation();
      explained[i] += static_cast<double>(end.terms[i].count()) * shift * shift;
    }
  }
  std::ranges::stable_sort(places, std::greater(), [&](std::size_t i) { return explained[i]; });
  return places;
}

std::string end_values_text(const threads::Outline& outline, const threads::EndValues& watch) {
  constexpr std::size_t most_terms = 8, most_outcomes = 6;
  const std::vector<std::size_t> terms = telling_terms(watch);
  if (terms.empty()) return "";
  const auto ends = std::span(watch.ends).first(std::min(watch.ends.size(), most_outcomes));
  TextTable table("l" + std::string(ends.size(), 'r'));
  std::vector<std::string> row = {""};
  for (const threads::EndValues::End& end : ends) row.push_back(threads::outcome_name(outline, end.outcome));
  table.add(row);
  for (const std::size_t i : std::span(terms).first(std::min(terms.size(), most_terms))) {
    row = {watch.terms[i]};
    for (const threads::EndValues::End& end : ends)
      row.push_back(spread_text(end.terms[i], outline.value_names(watch.terms[i])));
    table.add(row);
  }
  return fmt::format(
      "\nValues at each outcome, the most telling first (mean ± sd at the end of the first {})\n{}",
      counted(watch.threads, "thread"), table.text());
}

Json end_values_json(const threads::Outline& outline, const threads::EndValues& watch,
                     const threads::Outcome& outcome) {
  const auto end = std::ranges::find(watch.ends, outcome, &threads::EndValues::End::outcome);
  if (end == watch.ends.end()) return nullptr;
  Json values = Json::array();
  for (std::size_t i = 0; i < watch.terms.size(); ++i) {
    values.push_back(summary_json(watch.terms[i], end->terms[i],
                                  end->possible.empty() ? stats::any_number : end->possible[i]));
    add_named_shares(values.back(), end->terms[i], outline.value_names(watch.terms[i]));
  }
  return values;
}

}  // namespace oddsmith::report
