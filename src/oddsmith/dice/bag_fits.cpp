// Mechanisms that deal rather than roll: a shuffle bag, and a list of throws that is played in a loop.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "oddsmith/dice/fits.h"
#include "oddsmith/stats/tails.h"

namespace oddsmith::dice {
namespace {

constexpr std::size_t most_copies_in_bag = 60;
constexpr std::size_t largest_fair_bag = 10'000;
constexpr std::size_t largest_loaded_bag = 500;
constexpr std::size_t longest_loop = 1 << 20;

// Whether the stream, from some place within the first bag on, is one whole bag after another.
template <class Value>
bool is_bag_after_bag(const std::vector<Value>& stream, const std::vector<std::int64_t>& bag,
                      std::size_t size) {
  const auto holds_from = [&](std::size_t start) {
    std::vector<std::int64_t> left = bag;
    for (std::size_t i = 0, end = start; i < stream.size(); ++i) {
      if (i == end) {
        left = bag;
        end += size;
      }
      if (--left[stream[i]] < 0) return false;
    }
    return true;
  };
  // A sliding window finds the few starts that are worth following.
  std::vector<std::int64_t> left = bag;
  std::size_t overdrawn = 0;
  for (std::size_t i = 0; i + 1 < 2 * size; ++i) {
    if (i >= size) overdrawn -= left[stream[i - size]]++ < 0;
    overdrawn += --left[stream[i]] < 0;
    if (i + 1 >= size && overdrawn == 0 && holds_from(i + 1 - size)) return true;
  }
  return false;
}

// Looks for the smallest bag that the stream never contradicts.
template <class Value>
class BagSearch {
 public:
  BagSearch(Subject::Kind of, const std::vector<Value>& stream, Chances fair)
      : of_(of), stream_(stream), fair_(fair) {}

  // `unit` is the smallest bag that has the fair chances.
  std::optional<Mechanism> fair_bag(double unit) const {
    const auto largest = static_cast<double>(std::min(largest_fair_bag, stream_.size() / 2));
    for (std::size_t copies = 1; copies <= most_copies_in_bag; ++copies) {
      const double size = unit * static_cast<double>(copies);
      if (size > largest) break;
      if (auto bag = bag_of(fair_, static_cast<std::size_t>(size), std::log(most_copies_in_bag))) return bag;
    }
    return std::nullopt;
  }

  // One whose contents follow the log's own counts. It pays for the choice among all contents of its size.
  std::optional<Mechanism> loaded_bag(Counts counts) const {
    if (std::ranges::max(counts) == stream_.size()) return std::nullopt;
    std::vector<double> shares(counts.begin(), counts.end());
    for (double& share : shares) share /= static_cast<double>(stream_.size());
    const auto dividers = static_cast<double>(counts.size() - 1);
    for (std::size_t size = 2; size <= std::min(largest_loaded_bag, stream_.size() / 4); ++size) {
      const auto draws = static_cast<double>(size);
      const double contents = stats::log_factorial(draws + dividers) - stats::log_factorial(draws) -
                              stats::log_factorial(dividers);
      if (auto bag = bag_of(shares, size, std::log(largest_loaded_bag) + contents)) {
        for (const double share : shares) bag->weights.push_back(std::round(share * draws) / draws);
        return bag;
      }
    }
    return std::nullopt;
  }

 private:
  std::optional<Mechanism> bag_of(Chances shares, std::size_t size, double penalty) const {
    const auto draws = static_cast<double>(size);
    std::vector<std::int64_t> bag;
    for (const double share : shares) bag.push_back(std::llround(share * draws));
    if (std::reduce(bag.begin(), bag.end()) != static_cast<std::int64_t>(size) ||
        !is_bag_after_bag(stream_, bag, size)) {
      return std::nullopt;
    }
    double gain = -stats::log_factorial(draws);
    for (std::size_t i = 0; i < bag.size(); ++i) {
      const auto copies = static_cast<double>(bag[i]);
      if (copies > 0) gain += stats::log_factorial(copies) - copies * std::log(fair_[i]);
    }
    const Mechanism found{.kind = Mechanism::Kind::bag,
                          .gain = gain * std::floor(static_cast<double>(stream_.size()) / draws),
                          .penalty = penalty + std::log(draws),  // for where the first bag starts
                          .subject = {of_},
                          .size = size};
    return found.score() > 0 ? std::optional(found) : std::nullopt;
  }

  Subject::Kind of_;
  const std::vector<Value>& stream_;
  Chances fair_;
};

// Where only sums were written, a bag of faces still shows: the throws that empty it add up to their mean.
std::optional<Mechanism> bag_behind_sums(const Dice& dice, std::span<const std::uint16_t> totals) {
  const auto top = static_cast<std::int64_t>(dice.totals() - 1);
  const auto comes_out_even = [&](std::size_t start, std::size_t period) {
    for (; start + period <= totals.size(); start += period) {
      const auto window = totals.subspan(start, period);
      if (2 * std::accumulate(window.begin(), window.end(), std::int64_t{0}) != top * std::ssize(window))
        return false;
    }
    return true;
  };
  const double variance = moments(dice.chances).variance;
  for (std::size_t size = dice.sides; size <= largest_loaded_bag; size += dice.sides) {
    const std::size_t period = size / std::gcd(size, dice.count);
    for (std::size_t start = 0; start < period && 4 * period <= totals.size(); ++start) {
      if (!comes_out_even(start, period)) continue;
      // Fair dice would hit each of those sums with the chance at the peak of a normal curve.
      const auto throws = static_cast<double>(period);
      const double windows = std::floor(static_cast<double>(totals.size() - start) / throws);
      Mechanism found{.kind = Mechanism::Kind::bag,
                      .gain = windows * std::log(2 * std::numbers::pi * variance * throws) / 2,
                      .penalty = std::log(most_copies_in_bag * throws),
                      .subject = {Subject::Kind::face},
                      .size = size};
      if (found.score() > 0) return found;
    }
  }
  return std::nullopt;
}

// By the failure function of Knuth, Morris and Pratt.
std::size_t shortest_period(std::span<const std::uint16_t> totals) {
  std::vector<std::uint32_t> borders(totals.size());
  for (std::uint32_t i = 1, border = 0; i < totals.size(); borders[i++] = border) {
    while (border > 0 && totals[i] != totals[border]) border = borders[border - 1];
    border += totals[i] == totals[border];
  }
  return totals.size() - borders.back();
}

}  // namespace

Mechanism fit_bag(const Sample& sample, const Cells& cells, const Finding& evenness) {
  const Dice& dice = sample.dice;
  const auto sides = static_cast<double>(dice.sides);
  const std::vector<double> face_chances = equal_chances(dice.sides);
  const BagSearch faces(Subject::Kind::face, sample.throws.faces, face_chances);
  const BagSearch totals(Subject::Kind::total, sample.throws.totals, dice.chances);
  std::optional<Mechanism> exact;
  if (sample.tally.has_faces()) exact = faces.fair_bag(sides);
  if (!exact && dice.count > 0) exact = totals.fair_bag(std::pow(sides, static_cast<double>(dice.count)));
  if (!exact) exact = totals.loaded_bag(sample.tally.totals);
  if (!exact && sample.tally.has_faces()) exact = faces.loaded_bag(sample.tally.face_counts(dice));
  if (!exact && dice.count > 1 && !sample.tally.has_faces())
    exact = bag_behind_sums(dice, sample.throws.totals);
  if (exact) return *exact;
  // A bag that is refilled early, or a log with gaps, is judged by how far the scatter of its counts shrinks.
  const double scatter = std::min(1.0, (evenness.statistic + 0.1) / evenness.df);
  return {.kind = Mechanism::Kind::bag,
          .gain = evenness.df / 2 * (scatter - 1 - std::log(scatter)),
          .penalty = cells.number_penalty()};
}

std::optional<Mechanism> fit_loop(const Sample& sample) {
  const std::span totals(sample.throws.totals);
  if (totals.empty()) return std::nullopt;
  const std::size_t period = shortest_period(totals.first(std::min(totals.size(), 2 * longest_loop)));
  const std::span again = totals.subspan(period);
  if (period == 1 || again.size() < period || !std::equal(again.begin(), again.end(), totals.begin()))
    return std::nullopt;
  Mechanism loop{
      .kind = Mechanism::Kind::loop, .penalty = std::log(static_cast<double>(totals.size())), .size = period};
  for (const std::uint16_t total : again) loop.gain -= std::log(sample.dice.chances[total]);
  return loop;
}

}  // namespace oddsmith::dice
