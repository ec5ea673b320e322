#include "oddsmith/report/story/exact_measures.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/html/plot.h"
#include "oddsmith/report/story/exact.h"
#include "oddsmith/report/story/named_values.h"
#include "oddsmith/report/story/percentiles.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::report {
namespace {

using threads::value_text;

double chance_of_never_ending(const threads::Solution& solution) {
  double chance = 0;
  for (const threads::EndlessLoop& loop : solution.loops) chance += loop.probability;
  return chance;
}

std::string name_of_value(double value, ValueNames names) {
  return value >= 0 && value < static_cast<double>(names.size()) ? names[static_cast<std::size_t>(value)]
                                                                 : value_text(value);
}

std::string exact_figures_text(const stats::ExactDistribution& values, ValueNames names) {
  if (!names.empty()) {
    const auto [value, chance] = std::ranges::max(values.masses(), {}, &stats::Mass::chance);
    return fmt::format("most often {} {}", printable(name_of_value(value, names)), exact_share_text(chance));
  }
  return fmt::format("mean {}, deviation {}, from {} to {}", value_text(values.mean(), 10),
                     value_text(values.deviation()), value_text(values.lowest()),
                     value_text(values.highest()));
}

std::string exact_names_text(const stats::ExactDistribution& values, ValueNames names) {
  TextTable table("lll");
  for (const auto& [value, chance] : values.masses())
    table.add({name_of_value(value, names), exact_share_text(chance), bar(chance, 24)});
  return table.text();
}

// The figures, and then each kind of thread that they leave out.
std::vector<std::string> exact_measure_sentences(const std::string& formula,
                                                 const threads::ExactMeasure& measure,
                                                 const run::ExactResult& run) {
  const threads::Solution& solution = run.solution;
  const stats::ExactDistribution& values = measure.values;
  const std::string subject = printable(formula) + " at the end: ";
  if (values.empty())
    return {subject + (measure.not_finite > 0 ? "never a finite number" : "no thread ends")};
  std::vector<std::string> sentences = {
      subject + exact_figures_text(values, run.story->outline().value_names(formula))};
  if (solution.is_tail_cut)
    sentences.emplace_back("The longest threads are too rare to count, and may go beyond that range.");
  if (!solution.loops.empty())
    sentences.push_back(fmt::format("It leaves out the {} of threads that never end.",
                                    percent(chance_of_never_ending(solution))));
  if (measure.not_finite > 0)
    sentences.push_back(fmt::format("It leaves out the {} of threads where it is not a finite number.",
                                    percent(measure.not_finite)));
  return sentences;
}

// NaN without values.
stats::PercentileTable exact_percentiles(const stats::ExactDistribution& values) {
  stats::PercentileTable table;
  for (std::size_t i = 0; i < table.values.size(); ++i)
    table.values[i] = values.quantile(stats::usual_percentiles[i].share());
  return table;
}

// A few values are each a bin of their own.
std::string exact_histogram_text(const stats::ExactDistribution& values) {
  constexpr std::size_t most_listed = 32;
  std::vector<stats::ExactDistribution::Bin> bins;
  if (values.masses().size() <= most_listed) {
    for (const auto& [value, chance] : values.masses()) bins.push_back({value, value, chance});
  } else {
    bins = values.histogram();
  }
  const double tallest = std::ranges::max(bins, {}, &stats::ExactDistribution::Bin::chance).chance;
  const double gap = values.all_whole() ? 1 : 0;
  TextTable table("rlrl");
  for (const auto& [low, high, chance] : bins) {
    table.add({value_text(low), high - gap > low ? "to " + value_text(high - gap) : "", percent(chance),
               bar(chance / tallest, 24)});
  }
  return table.text();
}

}  // namespace

std::string exact_measures_text(const run::ExactResult& run) {
  const std::vector<std::string> formulas = run.story->setting().measures;
  std::string text;
  for (std::size_t i = 0; i < formulas.size(); ++i) {
    const threads::ExactMeasure& measure = run.solution.measures[i];
    text += fmt::format("\n{}\n", fmt::join(exact_measure_sentences(formulas[i], measure, run), "\n  "));
    if (const ValueNames names = run.story->outline().value_names(formulas[i]); !names.empty())
      text += exact_names_text(measure.values, names);
    else if (measure.values.masses().size() > 1)
      text +=
          percentiles_text(exact_percentiles(measure.values)) + "\n" + exact_histogram_text(measure.values);
  }
  return text;
}

Json exact_measures_json(const run::ExactResult& run) {
  const std::vector<std::string> formulas = run.story->setting().measures;
  Json list = Json::array();
  for (std::size_t i = 0; i < formulas.size(); ++i) {
    const auto& [values, finite, not_finite] = run.solution.measures[i];
    Json distribution = Json::array();
    for (const auto& [value, chance] : values.masses())
      distribution.push_back({{"value", float_json(value)}, {"probability", solved_json(chance)}});
    list.push_back({{"name", formulas[i]},
                    {"probability", solved_json(finite)},
                    {"not_finite", solved_json(not_finite)},
                    {"never_ends", solved_json(chance_of_never_ending(run.solution))},
                    {"tail_cut", run.solution.is_tail_cut},
                    {"mean", solved_json(values.mean())},
                    {"deviation", solved_json(values.deviation())},
                    {"min", float_json(values.lowest())},
                    {"max", float_json(values.highest())}});
    add_percentiles_json(list.back(), exact_percentiles(values));
    list.back()["distribution"] = std::move(distribution);
    const ValueNames names = run.story->outline().value_names(formulas[i]);
    if (names.empty()) continue;
    Json& shares = list.back()["names"] = Json::array();
    for (const auto& [value, chance] : values.masses())
      shares.push_back({{"name", name_of_value(value, names)}, {"probability", solved_json(chance)}});
  }
  return list;
}

namespace html {
namespace {

Html exact_names_chart(const stats::ExactDistribution& values, ValueNames names) {
  std::vector<Bar> rows;
  for (const auto& [value, chance] : values.masses())
    rows.push_back({name_of_value(value, names), {{chance, Colour::blue}}, exact_share_text(chance)});
  return bars(rows);
}

Html distribution_plot(const stats::ExactDistribution& values) {
  const std::vector<stats::ExactDistribution::Bin> bins = values.histogram();
  const bool is_whole = values.all_whole();
  const double shift = is_whole ? 0.5 : 0;
  if (bins.size() < 2) return {};
  Series columns{"", Mark::columns, Colour::blue, {}, bins.front().high - bins.front().low};
  for (const auto& [low, high, chance] : bins) {
    columns.data.push_back(
        {(low + high) / 2 - shift, chance, 0, span_label(low, high - 2 * shift) + ": " + percent(chance)});
  }
  return plot((is_whole ? whole_axis : number_axis)("value", bins.front().low, bins.back().high - 2 * shift),
              share_axis("chance", 0, highest({columns})), {columns});
}

}  // namespace

Html exact_measure_cards(const run::ExactResult& run) {
  const std::vector<std::string> formulas = run.story->setting().measures;
  Html cards;
  for (std::size_t i = 0; i < formulas.size(); ++i) {
    const threads::ExactMeasure& measure = run.solution.measures[i];
    Html body = paragraphs(exact_measure_sentences(formulas[i], measure, run));
    if (const ValueNames names = run.story->outline().value_names(formulas[i]); !names.empty())
      body += exact_names_chart(measure.values, names);
    else if (measure.values.masses().size() > 1)
      body += distribution_plot(measure.values) + percentiles_block(exact_percentiles(measure.values));
    cards += card(formulas[i], body);
  }
  return cards;
}

}  // namespace html
}  // namespace oddsmith::report
