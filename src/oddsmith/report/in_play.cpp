#include "oddsmith/report/in_play.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "oddsmith/report/json.h"
#include "oddsmith/report/story_words.h"
#include "oddsmith/report/text.h"
#include "oddsmith/story/value_text.h"

namespace oddsmith::report {
namespace {

// The histogram in one line.
std::string sparkline(const stats::Summary& summary) {
  constexpr std::array levels = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const std::vector<stats::Summary::Bin> bins = summary.histogram();
  const auto tallest = static_cast<double>(std::ranges::max(bins, {}, &stats::Summary::Bin::count).count);
  std::string line;
  for (const stats::Summary::Bin& bin : bins)
    line += levels[static_cast<std::size_t>(std::ceil(8 * static_cast<double>(bin.count) / tallest))];
  return line;
}

std::string values_in_play_text(const story::World& world, const story::RoleInPlay& played) {
  const std::vector<story::Expr> terms = story::terms_of(played.role.in(world));
  TextTable table("lrrll");
  table.add({"Values in play", "mean ± sd", "lowest", "", "highest"});
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const stats::Summary& summary = played.terms[i];
    std::vector<std::string> row = {formula::term_text(terms[i], world.names), spread_text(summary)};
    if (summary.lowest() < summary.highest()) {
      row.insert(row.end(), {story::value_text(summary.lowest(), 3), sparkline(summary),
                             story::value_text(summary.highest(), 3)});
    }
    table.add(row);
  }
  return terms.empty() ? "" : table.text();
}

}  // namespace

std::string share_name(const story::Role& role, std::size_t place) {
  return place < role.options.size()    ? role.options[place].name
         : place == role.options.size() ? "none"
                                        : "nobody";
}

std::string spread_text(const stats::Summary& summary) {
  if (summary.count() == 0) return "";
  const double mean = summary.mean(), deviation = summary.deviation();
  if (deviation == 0) return story::value_text(mean, 3);
  if (const double size = std::max(std::abs(mean), deviation); size < 1e-3 || size >= 1e8)
    return fmt::format("{:.3g} ± {:.2g}", mean, deviation);
  const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(deviation))), 0, 4);
  const bool shows_as_zero = std::abs(mean) < 0.5 * std::pow(10, -decimals);
  return fmt::format("{:.{}f} ± {:.{}f}", shows_as_zero ? 0 : mean, decimals, deviation, decimals);
}

Gap gap_in_play(const story::RoleInPlay& played, std::span<const std::uint64_t> theory) {
  const std::uint64_t tries = played.tries(), samples = std::reduce(theory.begin(), theory.end());
  Gap widest;
  for (std::size_t i = 0; i < theory.size(); ++i) {
    const stats::Interval a = stats::share_interval(played.counts[i], tries),
                          b = stats::share_interval(theory[i], samples);
    if (const double width = std::max(a.low - b.high, b.low - a.high); width > widest.width)
      widest = {i, width};
  }
  return widest;
}

std::string in_play_sentence(const story::World& world, const story::Watch& watch, std::size_t place,
                             std::span<const std::uint64_t> theory) {
  const story::RoleInPlay& played = watch.roles[place];
  const std::uint64_t tries = played.tries(), samples = std::reduce(theory.begin(), theory.end());
  if (tries == 0) return fmt::format("It never came up in {}.", counted(watch.threads, "thread"));
  const auto [widest, gap] = gap_in_play(played, theory);
  const std::string opening =
      fmt::format("It came up {} in {}", counted(tries, "time"), counted(watch.threads, "thread"));
  if (gap < least_notable_gap) return opening + ", and its shares there agree with this test.";
  return fmt::format("{}. There {} has {}, against {} in this test.", opening,
                     share_name(played.role.in(world), widest), share_text(played.counts[widest], tries),
                     share_text(theory[widest], samples));
}

std::string in_play_text(const story::World& world, const story::Watch& watch, std::size_t place,
                         std::span<const std::uint64_t> theory) {
  const story::RoleInPlay& played = watch.roles[place];
  std::string sentence = "\n  " + printable(in_play_sentence(world, watch, place, theory)) + "\n";
  if (played.tries() == 0) return sentence;
  TextTable table("lrrl");
  table.add({"", "this test", "in play"});
  for (std::size_t i = 0; i < theory.size(); ++i) {
    if (i >= played.role.in(world).options.size() && theory[i] + played.counts[i] == 0) continue;
    table.add({share_name(played.role.in(world), i),
               share_text(theory[i], std::reduce(theory.begin(), theory.end())),
               share_text(played.counts[i], played.tries()), share_bar(played.counts[i], played.tries())});
  }
  return sentence + table.text() + values_in_play_text(world, played);
}

Json in_play_json(const story::World& world, const story::Watch& watch, std::size_t place,
                  std::span<const std::uint64_t> theory) {
  const story::RoleInPlay& played = watch.roles[place];
  const story::Role& role = played.role.in(world);
  Json options = Json::array(), terms = Json::array();
  for (std::size_t i = 0; i < played.counts.size(); ++i)
    options.push_back(share_json(share_name(role, i), played.counts[i], played.tries()));
  for (const story::Expr& term : story::terms_of(role))
    terms.push_back(summary_json(formula::term_text(term, world.names), played.terms[terms.size()]));
  return {{"summary", in_play_sentence(world, watch, place, theory)},
          {"threads", watch.threads},
          {"tries", played.tries()},
          {"options", std::move(options)},
          {"terms", std::move(terms)}};
}

std::vector<std::size_t> telling_terms(const story::Watch& watch) {
  std::vector<std::size_t> places;
  std::vector<double> explained(watch.end_terms.size());
  for (std::size_t i = 0; i < explained.size(); ++i) {
    stats::Summary all;
    for (const story::Watch::End& end : watch.ends) all.merge(end.terms[i]);
    if (all.deviation() == 0) continue;
    places.push_back(i);
    for (const story::Watch::End& end : watch.ends) {
      if (end.terms[i].count() == 0) continue;
      const double shift = (end.terms[i].mean() - all.mean()) / all.deviation();
      explained[i] += static_cast<double>(end.terms[i].count()) * shift * shift;
    }
  }
  std::ranges::stable_sort(places, std::greater(), [&](std::size_t i) { return explained[i]; });
  return places;
}

std::string end_values_text(const story::World& world, const story::Watch& watch) {
  constexpr std::size_t most_terms = 8, most_outcomes = 6;
  const std::vector<std::size_t> terms = telling_terms(watch);
  if (terms.empty()) return "";
  const auto ends = std::span(watch.ends).first(std::min(watch.ends.size(), most_outcomes));
  TextTable table("l" + std::string(ends.size(), 'r'));
  std::vector<std::string> row = {""};
  for (const story::Watch::End& end : ends) row.push_back(story::outcome_name(world, end.outcome));
  table.add(row);
  for (const std::size_t i : std::span(terms).first(std::min(terms.size(), most_terms))) {
    row = {formula::term_text(watch.end_terms[i], world.names)};
    for (const story::Watch::End& end : ends) row.push_back(spread_text(end.terms[i]));
    table.add(row);
  }
  return fmt::format(
      "\nValues at each outcome, the most telling first (mean ± sd at the end of the first {})\n{}",
      counted(watch.threads, "thread"), table.text());
}

Json end_values_json(const story::World& world, const story::Watch& watch, const story::Outcome& outcome) {
  const auto end = std::ranges::find(watch.ends, outcome, &story::Watch::End::outcome);
  if (end == watch.ends.end()) return nullptr;
  Json values = Json::array();
  for (const story::Expr& term : watch.end_terms)
    values.push_back(summary_json(formula::term_text(term, world.names), end->terms[values.size()]));
  return values;
}

}  // namespace oddsmith::report
