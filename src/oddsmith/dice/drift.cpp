// Do the odds change partway? Compares the throws before and after each of a few places: their mean, their
// share of doubles, and their share of each total and face.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "oddsmith/dice/evidence.h"
#include "oddsmith/dice/tests.h"
#include "oddsmith/stats/tails.h"

namespace oddsmith::dice {
namespace {

constexpr std::size_t least_stretch = 10;

// The chance that the deviate passes z at any of the places (Hunter 1976, Worsley 1982). The deviates of
// neighbouring places are correlated, and only the angles between them count.
double tail_at_any_place(double z, const std::vector<std::size_t>& places, std::size_t throws) {
  const auto odds = [&](std::size_t i) {
    return static_cast<double>(places[i]) / static_cast<double>(throws - places[i]);
  };
  double angles = 0;
  for (std::size_t i = 1; i < places.size(); ++i) angles += std::acos(std::sqrt(odds(i - 1) / odds(i)));
  return -std::expm1(-2 * stats::normal_at_least(z) - angles * std::exp(-z * z / 2) / std::numbers::pi);
}

struct Shift {
  double z = 0;
  Subject subject = {Subject::Kind::mean};
  std::size_t place = 0;

  void offer(double deviate, Subject what, std::size_t where) {
    if (std::abs(deviate) > std::abs(z) || place == 0) *this = {deviate, what, where};
  }
};

Estimate estimate_of(Subject subject, const Dice& dice, const Tally& tally) {
  switch (subject.kind) {
    case Subject::Kind::face:
      return share_estimate(tally.face_counts(dice)[subject.value], tally.throws * dice.count);
    case Subject::Kind::total: return share_estimate(tally.totals[subject.value], tally.throws);
    case Subject::Kind::doubles: return share_estimate(tally.doubles, tally.throws);
    default: return mean_estimate(tally.totals);
  }
}

}  // namespace

std::vector<std::size_t> change_places(std::size_t throws) {
  const std::size_t parts = std::clamp<std::size_t>(throws / (4 * least_stretch), 3, 24);
  std::vector<std::size_t> places;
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
  Tally early(dice, whole.has_faces());
  for (const std::size_t place : places) {
    early.add(dice, sample.throws, early.throws, place);
    const auto part = static_cast<double>(place);
    mean.offer(mean_deviate(moments(Counts(early.totals)).mean * part, part, whole_moments,
                            static_cast<double>(whole.throws)),
               {Subject::Kind::mean}, place);
    for (std::size_t total = 0; total < dice.totals(); ++total) {
      value.offer(share_deviate(early.totals[total], place, whole.totals[total], whole.throws, value.z),
                  {Subject::Kind::total, total}, place);
    }
    if (!whole.has_faces()) continue;
    doubles.offer(share_deviate(early.doubles, place, whole.doubles, whole.throws, doubles.z),
                  {Subject::Kind::doubles}, place);
    const std::vector<std::uint64_t> faces = early.face_counts(dice);
    for (std::size_t face = 0; face < dice.sides; ++face) {
      value.offer(share_deviate(faces[face], place * dice.count, whole_faces[face], whole.throws * dice.count,
                                value.z),
                  {Subject::Kind::face, face}, place);
    }
  }

  // The mean, the doubles and all the values together each get an equal part of the false alarms.
  const auto p_of = [&](const Shift& shift) {
    const std::size_t tries = &shift == &value ? dice.totals() + (whole.has_faces() ? dice.sides : 0) : 1;
    return stats::best_of(tail_at_any_place(std::abs(shift.z), places, whole.throws),
                          static_cast<double>(tries * (whole.has_faces() ? 3 : 2)));
  };
  const Shift* best = std::abs(doubles.z) > std::abs(mean.z) ? &doubles : &mean;
  if (p_of(value) < p_of(*best)) best = &value;
  const double p = p_of(*best);

  Tally before(dice, whole.has_faces());
  before.add(dice, sample.throws, 0, best->place);
  Tally after = whole;
  after -= before;
  findings.push_back({.test = Test::drift,
                      .statistic = best->z,
                      .p = p,
                      .score = p,
                      .subject = best->subject,
                      .observed = estimate_of(best->subject, dice, before),
                      .others = estimate_of(best->subject, dice, after),
                      .place = best->place});
}

}  // namespace oddsmith::dice
