// Rows a second, on one core, from the text of a log to its verdict. The peer only counts the last cell of
// each row, as one would first with the standard library.
#include <benchmark/benchmark.h>
#include <fmt/ranges.h>

#include <sstream>

#include "oddsmith/run/dice/audit.h"
#include "tests/promises/games.h"
#include "tests/support/memory_host.h"

namespace oddsmith::promises {
namespace {
namespace speeds {

constexpr std::uint32_t rows = 1'000'000;
using Flags = std::vector<std::pair<std::string, std::string>>;

// Of 250 accounts with two banners each.
std::string pulls() {
  const std::vector<std::uint8_t> marks = games::log_of(games::banner, 1, 500, rows / 500, 1).marks(0);
  std::string text = "account,banner,rarity\n";
  for (std::uint32_t row = 0; row < rows; ++row) {
    text += fmt::format("user{},{},{}\n", row / 4000, row / 2000 % 2 == 0 ? "standard" : "limited",
                        marks[row] != 0 ? 5 : 3 + (row % 9 == 0));
  }
  return text;
}

std::string shots() {
  const Log log = games::shots(games::true_hit, rows, 1);
  const std::vector<std::uint8_t> marks = log.marks(0);
  std::string text = "shot,shown,result\n";
  for (std::uint32_t row = 0; row < rows; ++row)
    text += fmt::format("{},{:.0f}%,{}\n", row + 1, 100 * log.shown[row], marks[row] != 0 ? "hit" : "miss");
  return text;
}

std::string shuffles() {
  games::Random random(1);
  std::array cards = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
  std::string text;
  for (std::uint32_t row = 0; row < rows; ++row) {
    std::ranges::shuffle(cards, random);
    text += fmt::format("{}\n", fmt::join(cards, ","));
  }
  return text;
}

void speed_audit(benchmark::State& state, std::string (*log)(), Flags flags) {
  const std::string text = log();
  flags.emplace_back("LOG", "log");
  const auto request = test::request_with<run::AuditRequest>(flags);
  const run::Host host{[&](const std::string& name) { return run::input_of_bytes(name, text); },
                       [] { return parallel::Control{.jobs = 1}; }};
  for (auto _ : state) benchmark::DoNotOptimize(perform(request, host).status);
  state.SetItemsProcessed(state.iterations() * rows);
}
BENCHMARK_CAPTURE(speed_audit, rates, pulls, Flags{{"--column", "rarity"}, {"--rates", "5=1.6%,4=11%"}});
BENCHMARK_CAPTURE(speed_audit, against, pulls,
                  Flags{{"--hit", "5"},
                        {"--by", "account,banner"},
                        {"--against", "pity 0.6% --soft 74 --ramp 6% --hard 90"}});
BENCHMARK_CAPTURE(speed_audit, fit, pulls, Flags{{"--hit", "5"}, {"--by", "account,banner"}});
BENCHMARK_CAPTURE(speed_audit, shown, shots, Flags{{"--shown", "shown"}});
BENCHMARK_CAPTURE(speed_audit, shuffles, shuffles, Flags{{"--shuffles", ""}});

void speed_count(benchmark::State& state, std::string (*log)()) {
  const std::string text = log();
  for (auto _ : state) {
    std::istringstream stream(text);
    std::map<std::string, std::uint64_t> counts;
    for (std::string line; std::getline(stream, line);) ++counts[line.substr(line.rfind(',') + 1)];
    benchmark::DoNotOptimize(counts.size());
  }
  state.SetItemsProcessed(state.iterations() * rows);
}
BENCHMARK_CAPTURE(speed_count, pulls, pulls);
BENCHMARK_CAPTURE(speed_count, shots, shots);
BENCHMARK_CAPTURE(speed_count, shuffles, shuffles);

}  // namespace speeds
}  // namespace
}  // namespace oddsmith::promises
