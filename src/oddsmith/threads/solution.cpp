#include "oddsmith/threads/solution.h"

#include <algorithm>

namespace oddsmith::threads {

void Solution::judge(const Expectation& claim) {
  if (claim.measure) {
    const stats::ExactDistribution& values = measures[*claim.measure].values;
    const double figure = claim.percentile ? values.quantile(claim.percentile->share()) : values.mean();
    verdicts.push_back({claim.text, figure, claim.admits(figure), false});
    return;
  }
  // However rare, an outcome that is possible keeps its share above 0 and the others' below 1.
  double claimed = 0, others = 0;
  for (const Fate& fate : fates)
    (claim.is_about(fate.outcome) ? claimed : others) += std::max(fate.probability, 1e-300);
  const double probability = others > 0 ? std::min(claimed, 1 - 0x1p-53) : 1;
  verdicts.push_back({claim.text, probability, claim.admits(probability)});
}

}  // namespace oddsmith::threads
