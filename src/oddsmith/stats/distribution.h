// A summary that also counts each value, for percentiles. What it holds depends only on the values, so
// distributions merge to the same bits in any order.
#pragma once

#include "oddsmith/stats/ranking.h"

namespace oddsmith::stats {

class Distribution : public Summary {
 public:
  // Up to so many different values it is exact. With more, it keeps `most_values` narrow ranges.
  static constexpr std::size_t most_whole_values = 2'000'000;
  static constexpr std::size_t most_values = 1 << 16;

  // What it holds beyond its summary, to be stored.
  struct Counts {
    std::uint64_t dropped_bits = 0;
    // For each value, how far its kept bits are past those of the one before, and its count.
    std::vector<std::pair<std::uint64_t, std::uint64_t>> steps = {};
  };

  Distribution() = default;
  // Of a summary that was stored alone. It has percentiles only if its histogram tells every value.
  explicit Distribution(const Summary& summary);
  // Throws Error if the two contradict each other.
  Distribution(const Summary& summary, const Counts& counts);
  Counts counts() const;

  // These stand in for a summary's own, which would leave the counts behind.
  void add(double value);
  void merge(const Distribution& other);

  // Nothing if there is no finite value, or if some came from a summary alone.
  std::optional<Ranking> ranking() const;
  std::optional<PercentileTable> percentiles() const;

  bool operator==(const Distribution& other) const;

 private:
  // A copy in which no value waits.
  Distribution settled() const;
  void count_waiting();
  void keep_to_limit();

  std::optional<ValueCounts> counts_ = ValueCounts();  // none once some values are unknown
  // Values wait to be counted while their memory is fetched, which in a large table is most of the time.
  std::array<double, 32> waiting_ = {};
  std::size_t waiting_count_ = 0;
};

}  // namespace oddsmith::stats
