// Are the counts too even, as from a shuffle bag? Takes the lower tail of Pearson's sum over the whole log
// and over consecutive windows of several lengths, because a bag's size and first draw are unknown.
#include <algorithm>
#include <cmath>
#include <utility>

#include "oddsmith/dice/evidence.h"
#include "oddsmith/dice/tests.h"
#include "oddsmith/stats/chi_square.h"

namespace oddsmith::dice {
namespace {

constexpr std::size_t window_growth = 3;

// The sum of Pearson's statistic over windows of one length.
struct Scatter {
  std::size_t length = 0;
  std::size_t windows = 0;
  double sum = 0;

  double df(Chances chances) const { return static_cast<double>(windows * (chances.size() - 1)); }

  // By a chi-square scaled to the exact mean and variance (Haldane, 1937).
  double lower_tail(Chances chances) const {
    const auto cells = static_cast<double>(chances.size());
    const auto n = static_cast<double>(length);
    double rarity = 0;
    for (const double chance : chances) rarity += 1 / chance;
    const double variance = 2 * (cells - 1) + (rarity - cells * cells - 2 * cells + 2) / n;
    if (!(variance > 0)) return 1;
    const double scale = variance / (2 * (cells - 1));
    const double half_step = rarity / cells / n;  // Counts are whole, so a sum of 0 is no miracle.
    return stats::chi_square_at_most((sum + half_step) / scale, df(chances) / scale);
  }
};

// Each window's counts are added into the next longer one, so the stream is read once.
template <class Value>
std::vector<Scatter> window_scatters(const std::vector<Value>& stream, const Classes& classes,
                                     std::size_t per_throw) {
  std::vector<Scatter> scatters;
  const std::size_t shortest =
      (std::max<std::size_t>(classes.size(), 4) + per_throw - 1) / per_throw * per_throw;
  for (std::size_t length = shortest; 2 * length <= stream.size(); length *= window_growth) {
    scatters.push_back({length});
  }
  const std::size_t cells = classes.size();
  std::vector<double> rarities = classes.chances;
  for (double& rarity : rarities) rarity = 1 / rarity;
  std::vector<std::int32_t> counts((scatters.size() + 1) * cells);
  for (std::size_t first = 0; !scatters.empty() && first + shortest <= stream.size(); first += shortest) {
    for (std::size_t i = first; i < first + shortest; ++i) ++counts[classes.of_value[stream[i]]];
    std::int32_t* window = counts.data();
    for (Scatter& scatter : scatters) {
      double squares = 0;
      for (std::size_t i = 0; i < cells; ++i) {
        const double count = window[i];
        squares += count * count * rarities[i];
        window[cells + i] += std::exchange(window[i], 0);
      }
      const auto length = static_cast<double>(scatter.length);
      scatter.sum += squares / length - length;
      if (++scatter.windows % window_growth != 0) break;
      window += cells;
    }
  }
  return scatters;
}

class EvennessSearch {
 public:
  template <class Value>
  void look_at(Subject::Kind kind, const std::vector<Value>& stream, Counts counts, Chances chances,
               std::size_t per_throw) {
    const Classes classes(chances, 0.01);
    if (classes.size() < 2) return;
    std::vector<Scatter> scatters = window_scatters(stream, classes, per_throw);
    const double total = total_of(counts);
    scatters.push_back({static_cast<std::size_t>(total), 1,
                        stats::chi_square(classes.pooled(counts), classes.chances).statistic});
    for (const Scatter& scatter : scatters) {
      const double tail = scatter.lower_tail(classes.chances);
      if (++tries_ > 1 && tail >= best_.tail) continue;
      best_.statistic = std::max(0.0, scatter.sum);
      best_.df = scatter.df(classes.chances);
      best_.subject.kind = kind;
      best_.tail = tail;
      best_.place = scatter.length / per_throw;
    }
  }

  void add_to(Findings& findings) {
    best_.p = best_.score = stats::best_of(best_.tail, tries_);
    if (tries_ > 0) findings.push_back(best_);
  }

 private:
  Finding best_{.test = Test::too_even};
  double tries_ = 0;
};

}  // namespace

void add_evenness_test(const Sample& sample, Findings& findings) {
  const Dice& dice = sample.dice;
  EvennessSearch search;
  search.look_at(Subject::Kind::total, sample.throws.totals, sample.tally.totals, dice.chances, 1);
  if (sample.tally.has_faces()) {
    search.look_at(Subject::Kind::face, sample.throws.faces, sample.tally.face_counts(dice),
                   equal_chances(dice.sides), dice.count);
  }
  search.add_to(findings);
}

}  // namespace oddsmith::dice
