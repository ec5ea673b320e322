#include "oddsmith/report/story/in_play.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "oddsmith/report/story/end_values.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/text/text.h"
#include "oddsmith/threads/value_text.h"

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
    const std::string term = formula::term_text(terms[i], world.names);
    std::vector<std::string> row = {term, spread_text(summary, world.value_names(term))};
    if (world.value_names(term).empty() && summary.lowest() < summary.highest()) {
      row.insert(row.end(), {threads::value_text(summary.lowest(), 3), sparkline(summary),
                             threads::value_text(summary.highest(), 3)});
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
  for (const story::Expr& term : story::terms_of(role)) {
    const std::string name = formula::term_text(term, world.names);
    const stats::Summary& summary = played.terms[terms.size()];
    terms.push_back(summary_json(name, summary, played.possible[terms.size()]));
    add_named_shares(terms.back(), summary, world.value_names(name));
  }
  return {{"summary", in_play_sentence(world, watch, place, theory)},
          {"threads", watch.threads},
          {"tries", played.tries()},
          {"options", std::move(options)},
          {"terms", std::move(terms)}};
}

}  // namespace oddsmith::report
