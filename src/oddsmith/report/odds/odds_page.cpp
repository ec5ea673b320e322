#include "oddsmith/report/odds/odds.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/html/charts.h"
#include "oddsmith/report/html/plot.h"
#include "oddsmith/report/odds/odds_goal.h"
#include "oddsmith/report/odds/odds_prose.h"
#include "oddsmith/stats/tails.h"

namespace oddsmith::report::html {
namespace {
namespace sampler_odds {

constexpr std::array titles = {
    "Weighted choice", "Shuffle bag", "Urn",           "Rerolls", "Pseudo-random distribution",
    "Pity timer",      "Accumulator", "Mean of rolls", "Dice",    "Normal distribution"};
static_assert(titles.size() == odds::kind_names.size());

std::string_view misses(double count) { return count == 1 ? "miss" : "misses"; }

std::string share_of_players(double chance) { return chance == 0 ? "none" : short_percent(chance); }

Finding drought_finding(const odds::ItemModel& item, const odds::ItemDetail& detail) {
  const double own = detail.own.drought.percentile_99();
  Finding finding{Colour::blue, "Droughts",
                  fmt::format("99% of the waits for '{}' take at most {} {}", item.name,
                              odds_prose::length(own), misses(own))};
  finding.details.push_back(item.memory
                                ? fmt::format("With plain rolls at the same rate it is {}.",
                                              odds_prose::length(detail.plain.drought.percentile_99()))
                                : "Draws are independent, so this is plain chance.");
  finding.details.push_back(item.max_drought
                                ? fmt::format("No drought can be longer than {}.", grouped(*item.max_drought))
                                : "There is no limit to a drought.");
  return finding;
}

std::vector<Finding> findings(const odds::Odds& result) {
  constexpr std::size_t most_items = 3;
  const odds::SamplerModel& model = result.model;
  std::vector<Finding> all;
  if (model.numbers) {
    const std::string lines = odds_prose::numbers(*model.numbers);
    const auto at = [&](double level) {
      return model.numbers->percentiles.at(std::ranges::find(odds::number_levels, level) -
                                           odds::number_levels.begin());
    };
    all.push_back({Colour::blue,
                   "Spread",
                   lines.substr(0, lines.find('\n')),
                   {fmt::format("The median is {:.7g}. The middle half runs from {:.7g} to {:.7g}, and the "
                                "middle 98% from {:.7g} to {:.7g}.",
                                at(50), at(25), at(75), at(1), at(99))}});
    if (model.numbers->tail_bound > 0) all.back().details.push_back(odds_prose::cut_tail(*model.numbers));
  }
  std::vector<std::size_t> items = result.featured;
  items.resize(std::min(items.size(), most_items));
  if (items.empty() && !model.numbers) {
    const auto rate = [](const odds::ItemModel& item) { return item.rate.hit; };
    items.push_back(std::ranges::max_element(model.items, {}, rate) - model.items.begin());
  }
  for (const std::size_t index : items) {
    const odds::ItemModel& item = model.items[index];
    // The lowest total of ten dice is no headline.
    if (model.numbers && !result.featured_were_asked_for && item.rate.hit < 1e-5) continue;
    all.push_back({Colour::blue, "Rate",
                   fmt::format("'{}' comes up {} of the time", item.name, percent(item.rate.hit))});
    if (model.prd_constant) all.back().details.push_back(odds_prose::prd_constant(*model.prd_constant) + ".");
    if (!result.details.contains(index)) continue;
    const odds::ItemDetail& detail = *result.details.at(index);
    const double tries = detail.own.drought.mean + 1;
    all.back().details.push_back(
        fmt::format("It takes {} tries on average.",
                    tries < 1000 ? fmt::format("{:.4g}", tries) : odds_prose::length(std::round(tries))));
    all.push_back(drought_finding(item, detail));
    if (detail.risks.empty() || result.featured.size() > 1) continue;
    const auto& [question, chance, plain] = detail.risks.front();
    all.push_back({Colour::orange, "New players",
                   fmt::format("{} meet {}", share_of_players(chance), odds_prose::question(question))});
    if (item.memory)
      all.back().details.push_back(fmt::format("With plain rolls: {}.", share_of_players(plain)));
  }
  return all;
}

Html item_bars(const odds::SamplerModel& model) {
  constexpr std::size_t most_open = 20, most_rows = 1000;
  std::vector<Bar> first, rest;
  double likeliest = 0;
  for (const odds::ItemModel& item : model.items) likeliest = std::max(likeliest, item.rate.hit);
  for (const odds::ItemModel& item : std::span(model.items).first(std::min(model.items.size(), most_rows))) {
    (first.size() < most_open ? first : rest)
        .push_back({item.name,
                    {{item.rate.hit / (model.items.size() > most_open ? likeliest : 1)}},
                    percent(item.rate.hit),
                    item.max_drought ? "longest drought " + grouped(*item.max_drought) : ""});
  }
  return card("", bars(first) + folded("The next " + counted(rest.size(), "item"), bars(rest)),
              model.items.size() > most_rows ? "`--json` lists them all." : "");
}

Html number_charts(const odds::SamplerModel& model) {
  const odds::NumberOdds& spread = *model.numbers;
  if (model.items.empty()) {
    Series line{"", Mark::line}, dots{"", Mark::dots};
    for (std::size_t i = 0; i < spread.percentiles.size(); ++i) {
      line.data.push_back({spread.percentiles[i], odds::number_levels[i] / 100, 0,
                           fmt::format("{:.7g}", spread.percentiles[i])});
    }
    dots.data = line.data;
    return card("Percentiles",
                plot(number_axis("value", spread.percentiles.front(), spread.percentiles.back()),
                     share_axis("chance of at most this", 0, 1), {line, dots}));
  }
  // A dice item is named for its total. Of an endless tail, only what can be seen is drawn.
  std::span<const odds::ItemModel> items = model.items;
  constexpr double unseen = 1e-4;
  double left = 1;
  for (; !spread.least && left - items.front().rate.hit > 1 - unseen; items = items.subspan(1))
    left -= items.front().rate.hit;
  for (double tail = 0; !spread.most && (tail += items.back().rate.hit) < unseen;)
    items = items.first(items.size() - 1);
  const auto total = [](const odds::ItemModel& item) { return std::stod(item.name); };
  const double least = total(items.front()), most = total(items.back());
  double unit = 1;  // the least gap between totals, but no finer than the chart
  for (std::size_t i = 1; i < items.size(); ++i)
    unit = std::min(unit, std::max(total(items[i]) - total(items[i - 1]), (most - least) / 1000));
  const double step = unit * std::ceil(((most - least) / unit + 1) / 100);
  Series chances{"", Mark::columns, Colour::blue, {}, step}, at_least = chances;
  double first = 0;
  for (const odds::ItemModel& item : items) {
    const double start = least + step * std::floor((total(item) - least) / step + 1e-7),
                 x = start + (step - unit) / 2;
    if (chances.data.empty() || chances.data.back().x != x) {
      first = total(item);
      chances.data.push_back({x});
      at_least.data.push_back(
          {x, left, 0, fmt::format("{} or more: {}", item.name, percent(std::max(left, item.rate.hit)))});
    }
    Datum& column = chances.data.back();
    column.y += item.rate.hit;
    column.tip = (unit == 1 ? span_label(start, start + step - 1) : span_label(first, total(item))) + ": " +
                 percent(column.y);
    left -= item.rate.hit;
  }
  const Axis x =
      unit == 1 ? whole_axis("total", least, most) : number_axis("total", least - step, most + step);
  const Html exactly = unit == 1 ? histogram_plot("total", "chance", {chances})
                                 : plot(x, share_axis("chance", 0, highest({chances})), {chances});
  return side_by_side(card("Exactly this total", exactly) +
                      card("This total or more", plot(x, share_axis("chance", 0, 1), {at_least})));
}

// Empty if the droughts are mostly longer than the lengths whose chances are listed.
Html drought_charts(const odds::ItemModel& item, const odds::ItemDetail& detail) {
  const odds::RunLengths& own = detail.own.drought;
  if (own.beyond > 0.5) return {};
  const double longest = std::max({own.percentile_99(), detail.plain.drought.percentile_90(), 4.0});
  const auto lengths =
      static_cast<std::size_t>(std::min<double>(longest * 1.2 + 1, odds::max_listed_lengths));
  const auto columns = [&](const char* name, std::vector<double> chances) {
    chances.resize(lengths);
    return histogram(name, 0, chances);
  };
  if (!item.memory)
    return card("How long droughts are",
                histogram_plot("misses in a row", "share of droughts", {columns("", own.chances)}));
  Series plain = columns("plain rolls", detail.plain.drought.chances);
  // A last column of fewer lengths would put a kink in the line.
  if (lengths % static_cast<std::size_t>(plain.width) != 0) plain.data.pop_back();
  plain.mark = Mark::line;
  plain.colour = Colour::orange;

  Series hazard{"this sampler", Mark::line};
  double left = 1;
  for (std::size_t i = 0; i < std::min(lengths + lengths / 2, own.chances.size()) && left > 1e-9;
       left -= own.chances[i++]) {
    const double chance = std::min(1.0, own.chances[i] / left);
    hazard.data.push_back(
        {static_cast<double>(i), chance, 0, fmt::format("after {}: {}", i, percent(chance))});
  }
  const Axis x = whole_axis("misses so far", 0, hazard.data.back().x);
  const Series flat{
      "plain rolls", Mark::line, Colour::orange, {{x.low, item.rate.hit}, {x.high, item.rate.hit}}};
  const Series dots{"", Mark::dots, Colour::blue,
                    hazard.data.size() <= 40 ? hazard.data : std::vector<Datum>()};
  return card("How long droughts are", histogram_plot("misses in a row", "share of droughts",
                                                      {columns("this sampler", own.chances), plain})) +
         card("The chance of a hit as a drought goes on",
              plot(x, share_axis("chance of a hit", 0, highest({hazard, flat})), {hazard, flat, dots}));
}

Html percentile_bars(const odds::ItemModel& item, const odds::ItemDetail& detail) {
  const auto &own = detail.own.drought.percentiles, &plain = detail.plain.drought.percentiles;
  const double longest = std::max({own.back(), plain.back(), 1.0});
  std::vector<Bar> rows;
  for (std::size_t i = 0; i < own.size(); ++i) {
    rows.push_back({fmt::format("{}% of them", odds::percentile_levels[i]),
                    {{own[i] / longest}},
                    odds_prose::length(own[i])});
    if (item.memory)
      rows.push_back(
          {"", {{plain[i] / longest, Colour::orange}}, odds_prose::length(plain[i]), "plain rolls"});
  }
  return card("The misses that droughts stay within", bars(rows));
}

Html waiting(const odds::ItemModel& item, const odds::ItemDetail& detail) {
  return side_by_side(drought_charts(item, detail) + percentile_bars(item, detail) +
                      card("What new players meet", table_of(odds_prose::risks(detail)))) +
         card("Waits, droughts and streaks", table_of(odds_prose::runs(item, detail)));
}

// The likeliest few and the rarest few of the table's items.
std::vector<std::size_t> curve_items(const odds::SamplerSpec& sampler, std::vector<std::size_t> items) {
  if (items.size() <= series_colours) return items;
  std::ranges::stable_sort(items, std::greater(), [&](std::size_t item) { return sampler.weights[item]; });
  items.erase(items.begin() + 3, items.end() - 3);
  return items;
}

Html temperature_charts(const odds::SamplerSpec& sampler, const odds::Odds& result) {
  constexpr int points = 48;
  const odds::TemperatureTable& table = *result.temperatures;
  const bool shows_chosen = sampler.temperature >= 1.0 / 1024 && sampler.temperature <= 1024;
  const double chosen = shows_chosen ? sampler.temperature : 1;
  const Axis x = doubling_axis("temperature", std::min(0.125, chosen), std::max(16.0, chosen));
  const std::vector<std::size_t> items = curve_items(sampler, table.shown);
  std::vector<Series> curves, rare_curves;
  curves.reserve(items.size() + 1);
  for (const std::size_t item : items)
    curves.push_back({sampler.names[item], Mark::line, series_colour(curves.size())});
  for (std::size_t count = 1; count <= std::min<std::uint64_t>(table.picks, 3); ++count) {
    rare_curves.push_back({fmt::format("{} or more", count), Mark::line, series_colour(count - 1)});
  }
  for (int point = 0; point <= points; ++point) {
    const double temperature = x.low * std::pow(x.high / x.low, 1.0 * point / points);
    const std::vector<double> chances = value_or_throw(sampling::probabilities(sampler.weights, temperature));
    for (std::size_t i = 0; i < items.size(); ++i) curves[i].data.push_back({temperature, chances[items[i]]});
    double rare = 0;
    for (const std::size_t item : table.rare) rare = std::min(1.0, rare + chances[item]);
    for (std::size_t i = 0; i < rare_curves.size(); ++i) {
      rare_curves[i].data.push_back({temperature, stats::binomial_at_least(i + 1, table.picks, rare)});
    }
  }
  const auto drawn = [&](std::vector<Series> series) {
    const Axis y = share_axis("chance", 0, highest(series));
    if (shows_chosen) series.push_back(marker(fmt::format("now {:g}", chosen), chosen, y));
    return plot(x, y, series);
  };
  Html cards = card("Each item's chance", drawn(curves),
                    items.size() < sampler.names.size()
                        ? fmt::format("{} of the {}.", items.size(), counted(sampler.names.size(), "item"))
                        : "");
  if (!table.rare.empty()) {
    cards += card("Rare items in " + counted(table.picks, "pick"), drawn(rare_curves),
                  "Rare: " + odds_prose::rare_names(table, result.model));
  }
  return side_by_side(cards) +
         folded("The figures", card("", table_of(odds_prose::temperatures(table, result.model))));
}

}  // namespace sampler_odds
}  // namespace

Page odds_page(const run::OddsResult& run) {
  const auto& [sampler, result] = run;
  using namespace sampler_odds;
  const odds::SamplerModel& model = result.model;
  Page page{
      "odds",
      titles.at(static_cast<std::size_t>(sampler.kind)) + (sampler.dice.empty() ? "" : " " + sampler.dice),
      "Worked out exactly, not sampled. A drought is the misses between two hits.",
      {},
      findings(result)};
  page.sections.push_back({"In the long run", fmt::format("{}", fmt::join(sampler.reading, " ")),
                           model.numbers ? number_charts(model) : item_bars(model)});
  if (result.temperatures) {
    page.sections.push_back(
        {"Temperature",
         "Cold favours the heaviest item, 1 keeps the weights as they are, and heat evens them out.",
         temperature_charts(sampler, result)});
  }
  for (const std::size_t index : result.featured) {
    if (!result.details.contains(index)) continue;
    const odds::ItemModel& item = model.items[index];
    page.sections.push_back({fmt::format("Waiting for '{}'", item.name),
                             item.memory ? "Plain rolls are independent ones that hit just as often." : "",
                             waiting(item, *result.details.at(index))});
  }
  if (result.goal) lead_with_goal(result, page);
  return page;
}

}  // namespace oddsmith::report::html
