// Loaded faces in three forms: one face, a steady slope, or each face with a weight of its own.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "oddsmith/dice/fits.h"

namespace oddsmith::dice {
namespace {

std::vector<double> normalised(std::vector<double> weights) {
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= sum;
  return weights;
}

// The chances times e^(slope * value), with the slope that gives them this mean.
std::vector<double> sloped(Chances fair, double mean) {
  std::vector<double> weights(fair.size());
  double high = std::min(8.0, 300 / static_cast<double>(fair.size()));
  double low = -high;
  for (int step = 0; step < 50; ++step) {
    const double slope = (low + high) / 2;
    const double ratio = std::exp(slope);
    double factor = 1;
    for (std::size_t i = 0; i < fair.size(); ++i, factor *= ratio) weights[i] = fair[i] * factor;
    (moments(Chances(weights)).mean < mean ? low : high) = slope;
  }
  return normalised(weights);
}

std::vector<double> one_face_loaded(std::size_t sides, std::size_t face, double chance) {
  std::vector<double> weights(sides, (1 - chance) / static_cast<double>(sides - 1));
  weights[face] = chance;
  return weights;
}

// With only sums known, the faces behind them are estimated by expectation maximisation.
std::vector<double> faces_behind_sums(const Cells& cells, std::optional<std::size_t> only_face,
                                      bool is_one_die) {
  const Dice& dice = cells.dice;
  std::vector<double> weights = equal_chances(dice.sides);
  std::vector<double> others;
  for (std::size_t step = 0; step < 25 * dice.count; ++step) {
    if (step == 0 || !is_one_die) others = add_dice({1}, weights, dice.count - 1);
    const std::vector<double> totals = add_dice(others, weights, 1);
    for (std::size_t face = 0; face < dice.sides; ++face) {
      double credit = 0;
      for (std::size_t rest = 0; rest < others.size(); ++rest) {
        const auto count = static_cast<double>(cells.counts[rest + face]);
        if (count > 0) credit += count * others[rest] / totals[rest + face];
      }
      weights[face] *= credit;
    }
    weights = normalised(std::move(weights));
    if (only_face) weights = one_face_loaded(dice.sides, *only_face, weights[*only_face]);
  }
  return weights;
}

class LoadedFits {
 public:
  LoadedFits(const Cells& cells, std::vector<Mechanism>& candidates)
      : cells_(cells), dice_(cells.dice), candidates_(candidates) {}

  void fit_faces(Counts faces, std::optional<std::size_t> die) {
    const std::vector<double> fair = equal_chances(faces.size());
    const std::vector<double> shares = normalised({faces.begin(), faces.end()});
    const std::size_t face = oddest_value(faces, fair);
    const bool is_one_die = die.has_value();
    offer({Subject::Kind::face, face}, one_face_loaded(faces.size(), face, shares[face]), is_one_die, faces,
          die);
    offer({Subject::Kind::mean}, sloped(fair, moments(faces).mean), is_one_die, faces, die);
    offer({}, shares, is_one_die, faces, die);
  }

  void fit_sums() {
    const double mean = moments(cells_.counts).mean;
    offer({Subject::Kind::mean},
          dice_.count == 0 ? sloped(dice_.chances, mean)
                           : sloped(equal_chances(dice_.sides), mean / static_cast<double>(dice_.count)));
    // The sums of many dice say little about single faces, and the estimate would take long.
    if (dice_.count == 0 || dice_.count * dice_.sides * dice_.totals() > 1000) return;
    for (std::size_t face = 0; face < dice_.sides; ++face) {
      for (const bool is_one_die : {false, true})
        offer({Subject::Kind::face, face}, faces_behind_sums(cells_, face, is_one_die), is_one_die);
    }
    offer({}, faces_behind_sums(cells_, std::nullopt, false));
  }

 private:
  std::vector<double> predicted(const std::vector<double>& weights, bool one_die) const {
    if (dice_.count <= 1) return weights;
    const std::vector<double> others = one_die ? equal_chances(dice_.sides) : weights;
    return cells_.are_pairs ? pair_chances(weights, others) : add_dice(weights, others, dice_.count - 1);
  }

  void offer(Subject form, std::vector<double> weights, bool is_one_die = false, Counts faces = {},
             std::optional<std::size_t> die = std::nullopt) {
    Mechanism fit{
        .kind = Mechanism::Kind::loaded_faces, .subject = form, .is_one_die = is_one_die, .die = die};
    if (faces.empty()) fit.chances = predicted(weights, is_one_die);
    fit.gain = faces.empty() ? likelihood_gain(cells_.counts, fit.chances, cells_.chances)
                             : likelihood_gain(faces, weights, equal_chances(faces.size()));
    const auto sides = static_cast<double>(weights.size());
    const auto dice = static_cast<double>(dice_.count);
    fit.penalty = form.kind == Subject::Kind::face
                      ? cells_.number_penalty((is_one_die ? 1 : dice) / sides) + std::log(sides)
                      : cells_.number_penalty();
    if (is_one_die) fit.penalty += std::log(dice);
    // Schwarz's penalty for each of 20 faces would call a plainly uneven d20 fair. The weights are taken
    // instead as draws from one spread, whose width is the number fitted.
    if (form.kind == Subject::Kind::none)
      fit.penalty += (sides - 1) / 2 * (1 + std::log(std::max(1.0, 2 * fit.gain / (sides - 1))));
    const auto held = std::ranges::find(candidates_, fit.kind, &Mechanism::kind);
    if (held != candidates_.end() && held->score() >= fit.score()) return;  // Predicting many dice is slow.
    if (!faces.empty()) fit.chances = predicted(weights, is_one_die);
    fit.weights = std::move(weights);
    offer_mechanism(candidates_, std::move(fit));
  }

  const Cells& cells_;
  const Dice& dice_;
  std::vector<Mechanism>& candidates_;
};

}  // namespace

void fit_loaded_faces(const Cells& cells, bool is_sorted, std::vector<Mechanism>& candidates) {
  LoadedFits fits(cells, candidates);
  const std::vector<std::uint64_t> faces = cells.tally.face_counts(cells.dice);
  if (faces.empty()) {
    fits.fit_sums();
    return;
  }
  fits.fit_faces(faces, std::nullopt);
  for (std::size_t die = 0; cells.tally.has_faces() && !is_sorted && die < cells.dice.count; ++die) {
    fits.fit_faces(Counts(cells.tally.die_faces).subspan(die * faces.size(), faces.size()), die);
  }
}

}  // namespace oddsmith::dice
