// Tests of how often things came up, whatever their order.
#include <algorithm>
#include <cmath>

#include "oddsmith/dice/checks.h"
#include "oddsmith/dice/evidence.h"

namespace oddsmith::dice {
namespace {

// All values together, then the oddest one alone, which finds a single rigged value much sooner.
void add_value_tests(Test all, Test each, Subject::Kind kind, Counts counts, Chances chances,
                     Findings& findings) {
  findings.push_back(fit_finding(all, counts, chances));
  const std::size_t value = oddest_value(counts, chances);
  const auto possible = std::ranges::count_if(chances, [](double chance) { return chance > 0; });
  Subject subject{kind, value};
  if (kind == Subject::Kind::pair) {
    while (pair_index(0, subject.second_value + 1) <= value) ++subject.second_value;
    subject.value -= pair_index(0, subject.second_value);
  }
  findings.push_back(count_finding(each, subject, counts[value], static_cast<std::uint64_t>(total_of(counts)),
                                   chances[value], possible == 2 ? 1 : static_cast<double>(possible)));
}

Finding trend_finding(const Sample& sample) {
  const Moments fair = moments(sample.dice.chances);
  const Estimate mean = mean_estimate(sample.tally.totals);
  const auto throws = static_cast<double>(sample.tally.throws);
  const double excess = (mean.value - fair.mean) * throws;
  // Totals are whole numbers, hence the half.
  const double corrected = std::copysign(std::max(0.0, std::abs(excess) - 0.5), excess);
  Finding finding = deviate_finding(Test::trend, corrected / std::sqrt(fair.variance * throws));
  finding.subject.kind = Subject::Kind::mean;
  finding.observed = mean;
  finding.expected = fair.mean;
  return finding;
}

}  // namespace

void add_count_tests(const Sample& sample, Findings& findings) {
  const Dice& dice = sample.dice;
  const Tally& tally = sample.tally;
  const std::vector<std::uint64_t> faces = tally.face_counts(dice);
  const std::vector<double> face_chances = equal_chances(faces.size());
  if (!faces.empty()) {
    add_value_tests(Test::faces, Test::each_face, Subject::Kind::face, faces, face_chances, findings);
  }
  if (dice.count != 1) {
    add_value_tests(Test::sums, Test::each_sum, Subject::Kind::total, tally.totals, dice.chances, findings);
  }
  if (tally.has_faces() && dice.count <= dice.sides) {
    findings.push_back(count_finding(Test::doubles, {Subject::Kind::doubles}, tally.doubles, tally.throws,
                                     doubles_chance(dice)));
  }
  if (!tally.pairs.empty()) {
    add_value_tests(Test::pairs, Test::each_pair, Subject::Kind::pair, tally.pairs,
                    pair_chances(face_chances, face_chances), findings);
  }
  findings.push_back(trend_finding(sample));
  if (tally.has_faces() && !sample.is_sorted) {
    findings.push_back(table_finding(Test::dice_differ, tally.die_faces, dice.sides));
  }
}

}  // namespace oddsmith::dice
