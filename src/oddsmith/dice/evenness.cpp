// Are the counts too even, as from a shuffle bag? Takes the lower tail of Pearson's sum over the whole log
// and over consecutive windows of several lengths, because a bag's size and first draw are unknown.
#include <algorithm>
#include <array>

#include "oddsmith/dice/checks.h"
#include "oddsmith/dice/evidence.h"
#include "oddsmith/dice/histogram.h"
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
  // Any tail that cannot be under `to_beat` may be given as 1.
  double lower_tail(Chances chances, double to_beat) const {
    const auto cells = static_cast<double>(chances.size());
    const auto n = static_cast<double>(length);
    double rarity = 0;
    for (const double chance : chances) rarity += 1 / chance;
    const double variance = 2 * (cells - 1) + (rarity - cells * cells - 2 * cells + 2) / n;
    if (!(variance > 0)) return 1;
    const double scale = variance / (2 * (cells - 1));
    const double half_step = rarity / cells / n;  // Counts are whole, so a sum of 0 is no miracle.
    if (to_beat < 0.5 && sum + half_step > df(chances)) return 1;  // The median is under the mean.
    return stats::chi_square_at_most((sum + half_step) / scale, df(chances) / scale);
  }
};

// Windows are scored a batch at a time, side by side, which the compiler turns into vector arithmetic.
constexpr std::size_t window_batch = 4 * window_growth;

// `counts` are at [cell * window_batch + window].
void score_windows(Scatter& scatter, const double* counts, std::size_t windows, Chances rarities) {
  std::array<double, window_batch> squares{};
  for (const double rarity : rarities) {
#pragma GCC unroll 12
    for (std::size_t i = 0; i < window_batch; ++i) squares[i] += counts[i] * counts[i] * rarity;
    counts += window_batch;
  }
  const auto length = static_cast<double>(scatter.length);
  double sum = scatter.sum;
#pragma GCC unroll 12
  for (std::size_t i = 0; i < window_batch; ++i) sum += i < windows ? squares[i] / length - length : 0;
  scatter.sum = sum;
  scatter.windows += windows;
}

// Adds up a batch by threes, into a third of the batch of the next length.
void join_windows(const double* counts, std::size_t cells, double* longer) {
  static_assert(window_growth == 3);
  for (std::size_t cell = 0; cell < cells; ++cell, counts += window_batch, longer += window_batch) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < window_batch / 3; ++i)
      longer[i] = counts[3 * i] + counts[3 * i + 1] + counts[3 * i + 2];
  }
}

// Each window's counts are added into the next longer one, so the stream is read once.
template <class Value>
std::vector<Scatter> window_scatters(const std::vector<Value>& stream, const Classes& classes,
                                     std::size_t per_throw) {
  std::vector<Scatter> scatters;
  scatters.reserve(8);
  const std::size_t cells = classes.size();
  const std::size_t shortest = (std::max<std::size_t>(cells, 4) + per_throw - 1) / per_throw * per_throw;
  for (std::size_t length = shortest; 2 * length <= stream.size(); length *= window_growth) {
    scatters.push_back({length});
  }
  if (scatters.empty()) return scatters;
  std::vector<double> rarities = classes.chances;
  for (double& rarity : rarities) rarity = 1 / rarity;
  const std::size_t batch_size = cells * window_batch;
  std::vector<double> batches((scatters.size() + 1) * batch_size);
  const std::uint16_t* const class_of = classes.of_value.data();

  const Value* values = stream.data();
  for (std::size_t left = stream.size() / shortest; left > 0;) {
    std::size_t windows = std::min(left, window_batch);
    double* counts = batches.data();
    std::fill_n(counts, batch_size, 0);
    for (std::size_t offset = 0; offset < shortest; ++offset) {
      count_cells(counts, windows, [=](std::size_t window) {
        return class_of[values[window * shortest + offset]] * window_batch + window;
      });
    }
    values += windows * shortest;
    left -= windows;
    for (Scatter& scatter : scatters) {
      if (windows < window_batch && left > 0) break;
      const std::size_t waiting = scatter.windows / window_growth % window_batch;
      score_windows(scatter, counts, windows, rarities);
      join_windows(counts, cells, counts + batch_size + waiting);
      windows = waiting + windows / window_growth;
      counts += batch_size;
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
      const double tail = scatter.lower_tail(classes.chances, best_.tail);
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
