#include "oddsmith/ink/shipped.h"

#include <cmath>

namespace oddsmith::ink {
namespace {

using threads::ThreadTally;

// Thousands of shares may be compared, and none should differ by luck.
constexpr double clear_errors = 5;

bool draws_by_chance(const fast::Program& program) {
  return std::ranges::any_of(program.origins, [&program](Address address) {
    const Op op = program.script->code[address].op;
    return op == Op::random || op == Op::list_random || op == Op::shuffle;
  });
}

// By a point or more, or by a fifth of the rarer side.
bool shares_differ(double a, double of_a, double b, double of_b) {
  const double pooled = (a * of_a + b * of_b) / (of_a + of_b), gap = std::abs(a - b);
  const double error = std::sqrt(pooled * (1 - pooled) * (1 / of_a + 1 / of_b));
  return gap > clear_errors * error && gap >= std::min({0.01, std::max(a, b) / 5, (1 - std::min(a, b)) / 5});
}

bool means_differ(const stats::Summary& a, const stats::Summary& b) {
  if (a.count() == 0 || b.count() == 0) return false;
  const double deviation = std::max(a.deviation(), b.deviation()), gap = std::abs(a.mean() - b.mean());
  const double error =
      deviation * std::sqrt(1 / static_cast<double>(a.count()) + 1 / static_cast<double>(b.count()));
  return gap > clear_errors * error && gap >= deviation / 50;
}

std::vector<Difference> differences(const Story& story, const ThreadTally& independent,
                                    const ThreadTally& shipped) {
  const threads::Outline& outline = story.outline();
  const auto of_independent = static_cast<double>(independent.threads),
             of_shipped = static_cast<double>(shipped.threads);
  std::vector<Difference> found;
  const auto compare = [&](Difference::Kind kind, const std::string& name, std::uint64_t a, std::uint64_t b) {
    const Difference each = {kind, name, static_cast<double>(a) / of_independent,
                             static_cast<double>(b) / of_shipped};
    if (shares_differ(each.independent, of_independent, each.shipped, of_shipped)) found.push_back(each);
  };
  for (std::size_t i = 0; i < outline.outcomes.size(); ++i) {
    compare(
        Difference::Kind::outcome,
        fmt::format("{}:{}", kind_name(outline.outcomes[i].kind), outcome_name(outline, outline.outcomes[i])),
        independent.stopped[i].count, shipped.stopped[i].count);
  }
  compare(Difference::Kind::outcome, "loopybooby", independent.loops.count, shipped.loops.count);
  for (std::size_t i = 0; i < independent.measures.size(); ++i) {
    if (means_differ(independent.measures[i], shipped.measures[i]))
      found.push_back({Difference::Kind::mean, story.setup().measures[i], independent.measures[i].mean(),
                       shipped.measures[i].mean()});
  }
  for (std::size_t place = 0; place < outline.places.size(); ++place)
    compare(Difference::Kind::knot, outline.places[place].name, independent.script.entered[place],
            shipped.script.entered[place]);
  // Nearly every shuffled line's share moves a little, so only those that players never get are told.
  for (std::size_t spot = 0; spot < outline.sources.size(); ++spot) {
    if (shipped.script.reached[spot] == 0 && independent.script.reached[spot] > 0)
      compare(Difference::Kind::line, outline.sources[spot].location.text(), independent.script.reached[spot],
              0);
  }
  return found;
}

}  // namespace

void compare_with_shipped(Findings& findings, const Story& story, std::uint64_t seed,
                          const ThreadTally& tally, const parallel::Control& control) {
  if (story.setup().is_shipped || tally.threads < shipped_seeds || !draws_by_chance(story.program())) return;
  // The shipped threads would be the random reader's, so a guide's would differ from them by more than
  // chance.
  if (story.guide()) return;
  const std::uint64_t usual = story.usual_threads();
  const std::uint64_t wanted = std::min({tally.threads, usual, std::max(tally.threads, usual) / 4});
  const std::uint64_t threads = std::max<std::uint64_t>(wanted / shipped_seeds, 1) * shipped_seeds;
  Setup setup = story.setup();
  setup.is_shipped = true;
  ThreadTally shipped = story.with_setup(setup).play(seed, {0, threads}, {control.jobs, control.cancel});
  if (shipped.threads < threads) return;
  findings.differences = differences(story, tally, shipped);
  if (!findings.differences.empty()) findings.shipped = std::move(shipped);
}

}  // namespace oddsmith::ink
