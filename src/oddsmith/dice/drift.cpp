// Do the odds change partway? Compares the throws before and after each of a few places: their mean, their
// share of doubles, and their share of each total and face.
#include <algorithm>
#include <bitset>
#include <cmath>
#include <functional>
#include <numbers>

#include "oddsmith/dice/checks.h"
#include "oddsmith/dice/evidence.h"
#include "oddsmith/dice/histogram.h"
#include "oddsmith/stats/tails.h"

namespace oddsmith::dice {
namespace {

constexpr std::size_t least_stretch = 10;

// The deviates of neighbouring places are correlated, and only the angles between them count.
double angles_between(const std::vector<std::size_t>& places, std::size_t throws) {
  const auto odds = [&](std::size_t i) {
    return static_cast<double>(places[i]) / static_cast<double>(throws - places[i]);
  };
  double angles = 0;
  for (std::size_t i = 1; i < places.size(); ++i) angles += std::acos(std::sqrt(odds(i - 1) / odds(i)));
  return angles;
}

// The chance that the deviate passes z at any of the places (Hunter 1976, Worsley 1982).
double tail_at_any_place(double z, double angles) {
  return -std::expm1(-2 * stats::normal_at_least(z) - angles * std::exp(-z * z / 2) / std::numbers::pi);
}

std::uint64_t doubles_among(std::span<const std::uint8_t> faces, std::size_t dice) {
  std::uint64_t doubles = 0;
  if (dice == 2) {
    for (std::size_t i = 0; i < faces.size(); i += 2) doubles += faces[i] == faces[i + 1];
    return doubles;
  }
  for (std::size_t first = 0; first < faces.size(); first += dice) {
    std::bitset<max_column_sides> seen;
    bool repeats = false;
    for (const std::uint8_t face : faces.subspan(first, dice)) {
      repeats |= seen[face];
      seen[face] = true;
    }
    doubles += repeats;
  }
  return doubles;
}

// The part of a Tally that is compared.
struct Stretch {
  std::uint64_t throws = 0;
  std::uint64_t doubles = 0;
  Counts totals;
  Counts faces;  // of all the dice together
};

// The counts from the start up to each place.
class EarlyStretches {
 public:
  EarlyStretches(const Sample& sample, const std::vector<std::size_t>& places) {
    const std::size_t totals = sample.dice.totals();
    const std::size_t dice = sample.tally.has_faces() ? sample.dice.count : 0;
    const std::size_t sides = dice > 0 ? sample.dice.sides : 0;
    counts_.resize(places.size() * (totals + sides));
    stretches_.reserve(places.size());
    std::uint64_t* row = counts_.data();
    std::uint64_t doubles = 0;
    std::size_t begin = 0;
    for (const std::size_t place : places) {
      if (begin > 0) std::copy(row - totals - sides, row, row);
      const auto sums = std::span(sample.throws.totals).subspan(begin, place - begin);
      const auto faces = std::span(sample.throws.faces).subspan(begin * dice, sums.size() * dice);
      count_cells(row, sums.size(), [sums](std::size_t i) { return sums[i]; });
      count_cells(row + totals, faces.size(), [faces](std::size_t i) { return faces[i]; });
      doubles += doubles_among(faces, dice);
      stretches_.push_back({place, doubles, {row, totals}, {row + totals, sides}});
      row += totals + sides;
      begin = place;
    }
  }
  EarlyStretches(const EarlyStretches&) = delete;
  EarlyStretches& operator=(const EarlyStretches&) = delete;

  auto begin() const { return stretches_.begin(); }
  auto end() const { return stretches_.end(); }

 private:
  std::vector<std::uint64_t> counts_;
  std::vector<Stretch> stretches_;
};

struct Shift {
  double z = 0;
  Subject subject = {Subject::Kind::mean};
  const Stretch* before = nullptr;

  void offer(double deviate, Subject what, const Stretch& early) {
    if (std::abs(deviate) > std::abs(z) || before == nullptr) *this = {deviate, what, &early};
  }

  // Offers the share of each value, out of `part` trials early on and `whole` in all.
  void offer_shares(Subject::Kind kind, const Stretch& early, Counts early_counts, std::uint64_t part,
                    Counts whole_counts, std::uint64_t whole) {
    const auto trials = static_cast<double>(part);
    const auto all = static_cast<double>(whole);
    const double per_trial = 1 / all;
    // Most values fall short of z by far more than any rounding, which takes no root or division to see.
    const double spread = 0.99 * trials * (all - trials) / (all - 1);
    for (std::size_t value = 0; value < early_counts.size(); ++value) {
      const double share = static_cast<double>(whole_counts[value]) * per_trial;
      const double excess = static_cast<double>(early_counts[value]) - trials * share;
      if (excess * excess + 0.01 < z * z * spread * share * (1 - share)) continue;
      offer(share_deviate(early_counts[value], part, whole_counts[value], whole, z), {kind, value}, early);
    }
  }
};

Estimate estimate_of(Subject subject, const Dice& dice, const Stretch& stretch) {
  switch (subject.kind) {
    case Subject::Kind::face:
      return share_estimate(stretch.faces[subject.value], stretch.throws * dice.count);
    case Subject::Kind::total: return share_estimate(stretch.totals[subject.value], stretch.throws);
    case Subject::Kind::doubles: return share_estimate(stretch.doubles, stretch.throws);
    default: return mean_estimate(stretch.totals);
  }
}

std::vector<std::uint64_t> counts_after(Counts early, Counts whole) {
  std::vector<std::uint64_t> late(early.size());
  std::ranges::transform(whole, early, late.begin(), std::minus());
  return late;
}

}  // namespace

std::vector<std::size_t> change_places(std::size_t throws) {
  const std::size_t parts = std::clamp<std::size_t>(throws / (4 * least_stretch), 3, 24);
  std::vector<std::size_t> places;
  places.reserve(2 * parts);
  for (std::size_t place = throws / parts / 2; place >= least_stretch; place /= 2) places.push_back(place);
  std::ranges::reverse(places);
  for (std::size_t part = 1; part < parts && throws / parts >= least_stretch; ++part) {
    places.push_back(throws * part / parts);
  }
  return places;
}

void add_drift_test(const Sample& sample, Findings& findings) {
  const Dice& dice = sample.dice;
  const Tally& whole = sample.tally;
  const std::vector<std::size_t> places = change_places(sample.throws.size());
  if (places.empty()) return;
  const Moments whole_moments = moments(Counts(whole.totals));
  const std::vector<std::uint64_t> whole_faces = whole.face_counts(dice);

  Shift mean;
  Shift doubles;
  Shift value;
  const EarlyStretches stretches(sample, places);
  for (const Stretch& early : stretches) {
    const auto part = static_cast<double>(early.throws);
    mean.offer(mean_deviate(moments(early.totals).mean * part, part, whole_moments,
                            static_cast<double>(whole.throws)),
               {Subject::Kind::mean}, early);
    value.offer_shares(Subject::Kind::total, early, early.totals, early.throws, whole.totals, whole.throws);
    if (!whole.has_faces()) continue;
    doubles.offer(share_deviate(early.doubles, early.throws, whole.doubles, whole.throws, doubles.z),
                  {Subject::Kind::doubles}, early);
    value.offer_shares(Subject::Kind::face, early, early.faces, early.throws * dice.count, whole_faces,
                       whole.throws * dice.count);
  }

  const double angles = angles_between(places, whole.throws);
  // The mean, the doubles and all the values together each get an equal part of the false alarms.
  const auto p_of = [&](const Shift& shift) {
    const std::size_t tries = &shift == &value ? dice.totals() + (whole.has_faces() ? dice.sides : 0) : 1;
    return stats::best_of(tail_at_any_place(std::abs(shift.z), angles),
                          static_cast<double>(tries * (whole.has_faces() ? 3 : 2)));
  };
  const Shift* best = std::abs(doubles.z) > std::abs(mean.z) ? &doubles : &mean;
  if (p_of(value) < p_of(*best)) best = &value;
  const double p = p_of(*best);

  const Stretch& before = *best->before;
  const std::vector<std::uint64_t> late_totals = counts_after(before.totals, whole.totals);
  const std::vector<std::uint64_t> late_faces = counts_after(before.faces, whole_faces);
  const Stretch after{whole.throws - before.throws, whole.doubles - before.doubles, late_totals, late_faces};
  findings.push_back({.test = Test::drift,
                      .statistic = best->z,
                      .p = p,
                      .score = p,
                      .subject = best->subject,
                      .observed = estimate_of(best->subject, dice, before),
                      .others = estimate_of(best->subject, dice, after),
                      .place = before.throws});
}

}  // namespace oddsmith::dice
