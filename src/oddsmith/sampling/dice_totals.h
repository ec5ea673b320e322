// The exact distribution of a dice expression, by counting the ways to roll each total, and dice at a
// temperature, which draws from that distribution.
//
//   const auto lucky = *TemperedDice::make("3d6", /*temperature=*/2);  // 3 and 18 are likelier
//   const std::int64_t score = lucky.draw(random);
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "oddsmith/random/strict.h"
#include "oddsmith/sampling/dice.h"
#include "oddsmith/sampling/weighted.h"

namespace oddsmith {
namespace detail {

using Ways = std::vector<double>;  // by total

inline constexpr double max_ways = 0x1p1000;

inline void add_ways(Ways& sum, std::size_t shift, const Ways& ways, Strict times) {
  if (sum.size() < shift + ways.size()) sum.resize(shift + ways.size());
  for (std::size_t i = 0; i < ways.size(); ++i) sum[shift + i] = (times * ways[i] + sum[shift + i]).value();
}

// The ways to roll a + step × b, from its least value up.
inline Ways convolve_ways(const Ways& a, Ways b, std::int64_t step) {
  if (step < 0) std::reverse(b.begin(), b.end());
  Ways sum;
  for (std::size_t i = 0; i < b.size(); ++i)
    add_ways(sum, i * static_cast<std::size_t>(std::abs(step)), a, b[i]);
  return sum;
}

// Goes down the faces, choosing how many of the dice show each, until enough are placed to fill the keep.
inline Ways ways_to_keep(const sampling::DiceTerm& term) {
  const auto count = static_cast<std::size_t>(term.count);
  const auto kept = static_cast<std::size_t>(term.kept);
  std::vector<Ways> placed(kept);  // by how many dice show a higher face
  placed[0] = {1};
  Ways totals;
  for (auto face = static_cast<std::size_t>(term.sides); face-- > 0;) {
    std::vector<Strict> lower(count + 1, 1);  // the ways for so many dice to show lower faces
    for (std::size_t dice = 1; dice <= count; ++dice)
      lower[dice] = lower[dice - 1] * static_cast<double>(face);
    for (std::size_t higher = kept; higher-- > 0;) {
      const std::size_t left = count - higher;
      Strict choices = 1;
      Strict filling = 0;
      for (std::size_t showing = 1; showing <= left; ++showing) {
        choices = choices * static_cast<double>(left - showing + 1) / static_cast<double>(showing);
        if (higher + showing < kept) {
          add_ways(placed[higher + showing], showing * face, placed[higher], choices);
        } else {
          filling += choices * lower[left - showing];
        }
      }
      add_ways(totals, (kept - higher) * face, placed[higher], filling);
    }
  }
  if (term.keeps_lowest) std::reverse(totals.begin(), totals.end());
  return totals;
}

// An upper bound on the steps that counting takes.
inline double counting_steps(const sampling::DiceExpression& expression) {
  double steps = 0;
  double width = 1;
  for (const sampling::DiceTerm& term : expression.terms) {
    const auto sides = static_cast<double>(term.sides);
    const auto kept = static_cast<double>(term.kept);
    const double added = kept * (sides - 1) * static_cast<double>(std::abs(term.factor));
    steps += kept * sides * (width + added / 2 * (kept - 1) / kept);
    if (term.kept < term.count)
      steps += sides * kept * (kept * kept * sides / 6 + 8.0 * static_cast<double>(term.count));
    width += added;
  }
  return steps;
}

}  // namespace detail

namespace sampling {

struct DiceTotals {
  std::int64_t least = 0;
  std::vector<double> ways;  // to roll least, least + 1, ...; whole and exact while `outcomes` is under 2^53
  double outcomes = 1;       // the sum of the ways
  bool is_scaled = false;    // past 2^1000 outcomes only ratios are kept, and the rarest totals may read 0
};

inline Result<DiceTotals> dice_totals(const Dice& dice) {
  if (dice.most() - dice.least() >= 1'000'000) return Error{"the dice span more than 1,000,000 totals"};
  if (detail::counting_steps(dice.expression()) > 1e9) {
    return Error{"counting these dice takes more than 1,000,000,000 steps; use fewer dice or sides"};
  }
  DiceTotals totals{dice.least(), {1}};
  const auto add = [&](const detail::Ways& ways, double outcomes, std::int64_t factor) {
    if (Strict(totals.outcomes) > Strict(detail::max_ways) / outcomes) {
      const double shrink = std::ldexp(1.0, -std::ilogb(outcomes) - 1);
      for (double& count : totals.ways) count *= shrink;
      totals.outcomes *= shrink;
      totals.is_scaled = true;
    }
    totals.ways = detail::convolve_ways(totals.ways, ways, factor);
    totals.outcomes = (Strict(totals.outcomes) * outcomes).value();
  };
  for (const DiceTerm& term : dice.expression().terms) {
    const auto sides = static_cast<double>(term.sides);
    if (term.kept == term.count) {
      const detail::Ways die(static_cast<std::size_t>(term.sides), 1);
      for (std::int64_t i = 0; i < term.count; ++i) add(die, sides, term.factor);
      continue;
    }
    Strict outcomes = 1;
    for (std::int64_t i = 0; i < term.count; ++i) {
      outcomes *= sides;
      if (outcomes > detail::max_ways) return Error{"dice with a keep have more than 2^1000 outcomes"};
    }
    add(detail::ways_to_keep(term), outcomes.value(), term.factor);
  }
  return totals;
}

// The chance of each total, from the least up.
inline Result<std::vector<double>> probabilities(DiceTotals totals, double temperature = 1) {
  if (totals.is_scaled && temperature > 1) {
    return bad_value("temperature", temperature, "is too high for dice with more than 2^1000 outcomes");
  }
  // Large counts are rounded, which must not decide between the likeliest totals at a temperature near 0.
  const double likeliest = *std::max_element(totals.ways.begin(), totals.ways.end());
  for (double& ways : totals.ways) {
    if (totals.outcomes > 0x1p53 && ways > likeliest * (1 - 0x1p-44)) ways = likeliest;
  }
  return probabilities(totals.ways, temperature);
}

class TemperedDice : public Stateless {
 public:
  static Result<TemperedDice> make(std::string_view notation, double temperature) {
    const auto dice = Dice::make(notation);
    if (!dice) return dice.error();
    const auto totals = dice_totals(*dice);
    if (!totals) return totals.error();
    const auto chances = probabilities(*totals, temperature);
    if (!chances) return chances.error();
    return TemperedDice(totals->least, *Weighted::make(*chances));
  }

  template <class Generator>
  std::int64_t draw(Generator& generator) const {
    return least_ + static_cast<std::int64_t>(totals_.draw(generator));
  }

 private:
  TemperedDice(std::int64_t least, Weighted totals) : least_(least), totals_(std::move(totals)) {}

  std::int64_t least_;
  Weighted totals_;
};

}  // namespace sampling
}  // namespace oddsmith
