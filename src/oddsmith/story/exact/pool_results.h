// What each pool gives, for the values that it has been asked about.
#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "oddsmith/formula/number.h"

namespace oddsmith::story::exact {

struct PoolResult {
  formula::Number<float> value;
  bool is_fault = false;
  double chance = 0;
};

// Adds up the chances of results that are the same.
void join_results(std::vector<PoolResult>& results);

class PoolResults {
 public:
  // Both are valid until the next add(). The first is empty if the question is new.
  std::span<const PoolResult> find(const std::string& question) const;
  std::span<const PoolResult> add(const std::string& question, std::vector<PoolResult> results);
  void clear();

 private:
  std::unordered_map<std::string, std::vector<PoolResult>> known_;
  std::size_t bytes_ = 0;
};

}  // namespace oddsmith::story::exact
