#include "oddsmith/story/exact/pool_results.h"

#include <algorithm>
#include <bit>

namespace oddsmith::story::exact {

void join_results(std::vector<PoolResult>& results) {
  const auto what = [](const PoolResult& result) {
    return std::pair(std::bit_cast<std::uint64_t>(result.value), result.is_fault);
  };
  std::ranges::stable_sort(results, {}, what);
  std::size_t distinct = 0;
  for (const PoolResult result : results) {
    if (distinct > 0 && what(results[distinct - 1]) == what(result)) {
      results[distinct - 1].chance += result.chance;
    } else {
      results[distinct++] = result;
    }
  }
  results.resize(distinct);
}

std::span<const PoolResult> PoolResults::find(const std::string& question) const {
  const auto found = known_.find(question);
  return found == known_.end() ? std::span<const PoolResult>() : found->second;
}

std::span<const PoolResult> PoolResults::add(const std::string& question, std::vector<PoolResult> results) {
  constexpr std::size_t most_bytes = 50'000'000, per_entry = 100;
  if (bytes_ > most_bytes) clear();
  results.shrink_to_fit();
  bytes_ += per_entry + question.size() + results.size() * sizeof(PoolResult);
  return known_[question] = std::move(results);
}

void PoolResults::clear() {
  known_.clear();
  bytes_ = 0;
}

}  // namespace oddsmith::story::exact
