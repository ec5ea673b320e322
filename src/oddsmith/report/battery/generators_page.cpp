#include "oddsmith/report/battery/battery.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "oddsmith/report/battery/battery_words.h"
#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/html/charts.h"

namespace oddsmith::report::html {
namespace {
namespace generators {

using battery::Comparison;
using battery::Verdict;
using Ranking = std::vector<const Comparison*>;

Colour verdict_colour(Verdict verdict) {
  return std::array{Colour::blue, Colour::yellow, Colour::red}.at(static_cast<std::size_t>(verdict));
}

std::string speed(const Comparison& row) { return fmt::format("{:.2f} GB/s", row.bytes_per_second / 1e9); }

std::vector<Finding> findings(const Ranking& ranking) {
  std::vector<Finding> all;
  for (const Verdict verdict : {Verdict::pass, Verdict::suspicious, Verdict::fail}) {
    const auto rows = std::ranges::equal_range(ranking, verdict, {},
                                               [](const Comparison* row) { return row->result.verdict; });
    if (rows.empty()) continue;
    std::vector<std::string> names;
    for (const Comparison* row : rows)
      names.push_back(fmt::format("{}{}", row->generator.name,
                                  row->result.only_seeding_fails() ? " (its seeding only)" : ""));
    const Comparison& fastest = *rows.front();
    const std::string part = fmt::format("{} of {}", rows.size(), counted(ranking.size(), "generator"));
    all.push_back({verdict_colour(verdict),
                   std::array{"Passed", "Suspicious", "Failed"}.at(static_cast<std::size_t>(verdict)),
                   verdict == Verdict::pass   ? fmt::format("{} is the fastest that passes, at {}",
                                                            fastest.generator.name, speed(fastest))
                   : verdict == Verdict::fail ? part + " failed"
                                              : part + " gave a suspicious result",
                   {(verdict == Verdict::pass ? part + " passed: " : "") + first_few(names, 12) + "."}});
    if (verdict != Verdict::fail) all.back().details.push_back(rng::summary(fastest.result));
  }
  return all;
}

Html speeds(const Ranking& ranking) {
  double fastest = 0;
  for (const Comparison* row : ranking) fastest = std::max(fastest, row->bytes_per_second);
  std::vector<Bar> rows;
  for (const Comparison* row : ranking) {
    rows.push_back({std::string(row->generator.name),
                    {{row->bytes_per_second / fastest, verdict_colour(row->result.verdict),
                      rng::size(row->generator.state_bytes) + " of state"}},
                    speed(*row),
                    std::string(rng::name(row->result.verdict))});
  }
  return card("Speed on one core", bars(rows), "Measured on the machine that made this page.");
}

Html failures(const Ranking& ranking) {
  Html cards;
  for (const Comparison* row : ranking) {
    if (row->result.verdict == Verdict::pass) continue;
    cards += card(row->generator.name, paragraphs({rng::summary(row->result)}),
                  fmt::format("Used in: {}", row->generator.used_in));
  }
  return side_by_side(cards);
}

}  // namespace generators
}  // namespace

Html endurance_chart(std::vector<TestedStream> streams) {
  std::ranges::stable_sort(
      streams, {}, [](const TestedStream& stream) { return std::pair(stream.verdict, ~stream.bytes); });
  const auto doublings = [](const TestedStream& stream) {
    return std::log2(1 + static_cast<double>(stream.bytes) / 1024);
  };
  double most = 0;
  for (const TestedStream& stream : streams) most = std::max(most, doublings(stream));
  std::vector<Bar> rows;
  rows.reserve(streams.size());
  for (const TestedStream& stream : streams) {
    rows.push_back({stream.name,
                    {{doublings(stream) / most, generators::verdict_colour(stream.verdict)}},
                    rng::size(stream.bytes),
                    std::string(rng::name(stream.verdict))});
  }
  return card("Bytes tested", bars(rows), "Testing stops at the first failure. The scale is logarithmic.");
}

Page generators_page(const run::RngCompareResult& run) {
  const auto& [rows, request, status] = run;
  using namespace generators;
  Ranking ranking;
  ranking.reserve(rows.size());
  for (const Comparison& row : rows) ranking.push_back(&row);
  std::ranges::stable_sort(ranking, {}, [](const Comparison* row) {
    return std::pair(row->result.verdict, -row->bytes_per_second);
  });
  std::vector<TestedStream> streams;
  streams.reserve(ranking.size());
  for (const Comparison* row : ranking)
    streams.push_back({std::string(row->generator.name), row->result.verdict, row->result.bytes});
  return {
      "rng compare",
      "Generators compared",
      fmt::format("{}, up to {} of each, seed {}", counted(rows.size(), "generator"),
                  rng::size(request.max_bytes), request.seed),
      {request.seed},
      findings(ranking),
      {{"Ranking", "Those that pass come first.", side_by_side(speeds(ranking) + endurance_chart(streams))},
       {"What the flaws mean for a game", "", failures(ranking)}}};
}

}  // namespace oddsmith::report::html
