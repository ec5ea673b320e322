// Rolls a dice expression, die by die, without allocating. dice_notation.h has the grammar.
//
//   const auto strength = *Dice::make("4d6kh3");
//   const std::int64_t score = strength.draw(random);
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <string_view>
#include <utility>

#include "oddsmith/random/uniform.h"
#include "oddsmith/sampling/dice_notation.h"
#include "oddsmith/sampling/save.h"

namespace oddsmith::sampling {

class Dice : public Stateless {
 public:
  static Result<Dice> make(std::string_view notation) {
    auto read = detail::DiceReader(notation).read();
    if (!read) return read.error();
    return Dice(*std::move(read));
  }

  const DiceExpression& expression() const { return expression_; }
  std::int64_t least() const { return extreme(false); }
  std::int64_t most() const { return extreme(true); }

  template <class Generator>
  std::int64_t draw(Generator& generator) const {
    std::int64_t total = expression_.offset;
    std::int32_t faces[max_dice];
    for (const DiceTerm& term : expression_.terms) {
      for (std::int64_t die = 0; die < term.count; ++die) {
        faces[die] =
            static_cast<std::int32_t>(uniform_below(generator, static_cast<std::uint64_t>(term.sides)));
      }
      if (term.kept < term.count) std::sort(faces, faces + term.count);
      const std::int32_t* const kept = term.keeps_lowest ? faces : faces + (term.count - term.kept);
      total += term.factor * std::accumulate(kept, kept + term.kept, std::int64_t{0});
    }
    return total;
  }

 private:
  explicit Dice(DiceExpression read) : expression_(std::move(read)) {}

  std::int64_t extreme(bool highest) const {
    std::int64_t total = expression_.offset;
    for (const DiceTerm& term : expression_.terms) {
      if ((term.factor > 0) == highest) total += term.factor * term.kept * (term.sides - 1);
    }
    return total;
  }

  DiceExpression expression_;
};

}  // namespace oddsmith::sampling
