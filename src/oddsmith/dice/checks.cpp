// Runs the tests on a whole log, and compares its groups.
#include "oddsmith/dice/checks.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "oddsmith/dice/evidence.h"
#include "oddsmith/stats/tails.h"

namespace oddsmith::dice {
namespace {

// Every throw in one order is taken as sorting at once; a few slips are allowed in a longer log.
bool looks_sorted(const Tally& tally, std::uint64_t least_throws) {
  const std::uint64_t unequal = tally.throws - tally.all_alike;
  const std::uint64_t in_order = std::max(tally.falling, tally.rising);
  return unequal >= 20 ? 10 * in_order >= 9 * unequal : unequal >= least_throws && in_order == unequal;
}

// Compares each group with all the others, and keeps the one that stands out most.
class GroupComparison {
 public:
  GroupComparison(const Log& log, const Tally& whole)
      : whole_(whole),
        groups_(static_cast<double>(log.groups.size())),
        moments_(moments(Counts(whole.totals))),
        classes_(log.dice.chances, std::min(1.0 / 3, 2 * groups_ / static_cast<double>(whole.throws))) {}

  void add(std::size_t group, const Tally& own, const Findings& findings) {
    const std::vector<std::uint64_t> row = classes_.pooled(own.totals);
    table_.insert(table_.end(), row.begin(), row.end());

    const double tries = groups_ == 2 ? 1 : groups_;
    const Estimate mean = mean_estimate(own.totals);
    const auto throws = static_cast<double>(own.throws);
    const double z = mean_deviate(mean.value * throws, throws, moments_, static_cast<double>(whole_.throws));
    if (offer(mean_, deviate_finding(Test::group_mean, z, tries), group)) {
      Tally rest = whole_;
      rest -= own;
      mean_.subject.kind = Subject::Kind::mean;
      mean_.observed = mean;
      mean_.others = mean_estimate(rest.totals);
    }
    const double doubles_z = share_deviate(own.doubles, own.throws, whole_.doubles, whole_.throws);
    if (offer(doubles_, deviate_finding(Test::group_doubles, doubles_z, tries), group)) {
      doubles_.subject.kind = Subject::Kind::doubles;
      doubles_.observed = share_estimate(own.doubles, own.throws);
      doubles_.others = share_estimate(whole_.doubles - own.doubles, whole_.throws - own.throws);
    }
    const double bound = overall_bound(findings);
    const double p = stats::best_of(bound, groups_);
    offer(alone_, {.test = Test::each_group, .statistic = bound, .p = p, .score = p, .tail = bound}, group);
  }

  void add_to(Findings& findings) const {
    findings.push_back(table_finding(Test::group_values, table_, classes_.size()));
    findings.push_back(mean_);
    if (whole_.has_faces()) findings.push_back(doubles_);
    findings.push_back(alone_);
  }

 private:
  // Two groups are equally far from each other; the one that rolls higher is named.
  static bool offer(Finding& best, const Finding& finding, std::size_t group) {
    const double lean = finding.statistic > best.statistic && best.statistic < 0 ? 1 + 1e-6 : 1 - 1e-6;
    if (group > 0 && !(finding.tail < best.tail * lean)) return false;
    best = finding;
    best.place = group;
    return true;
  }

  const Tally& whole_;
  double groups_;
  Moments moments_;
  Classes classes_;
  std::vector<std::uint64_t> table_;
  Finding mean_;
  Finding doubles_;
  Finding alone_;
};

}  // namespace

Findings test_sample(const Sample& sample) {
  Findings findings;
  findings.reserve(test_count);
  for (const auto add :
       {add_count_tests, add_serial_tests, add_run_tests, add_drift_test, add_evenness_test}) {
    add(sample, findings);
  }
  return findings;
}

Tally tally_log(const Log& log) {
  Tally whole(log.dice, log.has_faces);
  whole.add(log.dice, log.throws, 0, log.throws.size());
  for (const Tally& table : log.tables) whole += table;
  return whole;
}

void for_each_group(const Log& log, bool is_sorted,
                    const std::function<void(std::size_t, const Sample&)>& visit) {
  const Throws& all = log.throws;
  const std::size_t width = log.has_faces ? log.dice.count : 0;
  // The throws are listed by group, unless a few passes cost less than that list's memory.
  const bool is_listed = log.groups.size() > 8;
  std::vector<std::size_t> sizes(log.groups.size());
  for (const std::uint16_t group : all.groups) ++sizes[group];
  std::vector<std::size_t> next(sizes.size());
  std::exclusive_scan(sizes.begin(), sizes.end(), next.begin(), std::size_t{0});
  std::vector<std::uint32_t> listed(is_listed ? all.size() : 0);
  for (std::size_t i = 0; i < listed.size(); ++i)
    listed[next[all.groups[i]]++] = static_cast<std::uint32_t>(i);

  Throws own;
  for (std::size_t group = 0, first = 0; group < log.groups.size(); first += sizes[group++]) {
    own.totals.resize(sizes[group]);
    own.faces.resize(sizes[group] * width);
    for (std::size_t i = 0, from = 0; i < own.size(); ++i, ++from) {
      if (is_listed) from = listed[first + i];
      while (all.groups[from] != group) ++from;
      own.totals[i] = all.totals[from];
      for (std::size_t die = 0; die < width; ++die)
        own.faces[i * width + die] = all.faces[from * width + die];
    }
    Tally tally = log.tables.empty() ? Tally(log.dice, log.has_faces) : log.tables[group];
    tally.add(log.dice, own, 0, own.size());
    visit(group, {log.dice, tally, own, is_sorted});
  }
}

bool is_written_sorted(const Log& log, const Tally& whole) {
  bool is_sorted = log.has_faces && looks_sorted(whole, 6);
  if (log.has_faces && !is_sorted) {
    for_each_group(log, false,
                   [&](std::size_t, const Sample& sample) { is_sorted |= looks_sorted(sample.tally, 20); });
  }
  return is_sorted;
}

Findings test_log(const Log& log, const Tally& whole, bool is_sorted, std::vector<Findings>* of_groups) {
  Findings findings = test_sample({log.dice, whole, log.throws, is_sorted});
  if (!log.groups.empty()) {
    GroupComparison comparison(log, whole);
    for_each_group(log, is_sorted, [&](std::size_t group, const Sample& sample) {
      Findings own = test_sample(sample);
      comparison.add(group, sample.tally, own);
      if (of_groups != nullptr) of_groups->push_back(std::move(own));
    });
    comparison.add_to(findings);
  }
  return findings;
}

}  // namespace oddsmith::dice
