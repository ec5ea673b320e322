#include "oddsmith/base/names.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>

#include "oddsmith/base/error.h"

namespace oddsmith {
namespace {

constexpr std::size_t longest_compared = 100;
constexpr std::size_t most_listed = 12;

// Levenshtein's distance, ignoring case, where swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto same = [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); };
  std::vector<std::size_t> before(b.size() + 1), last(b.size() + 1), row(b.size() + 1);
  std::iota(last.begin(), last.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (same(a[i - 1], b[j - 1]) ? 0 : 1)});
      if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1])) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
    before.swap(last);
    last.swap(row);
  }
  return last.back();
}

}  // namespace

int Names::add(std::string_view name) {
  const auto [entry, is_new] = numbers_.emplace(name, size());
  if (is_new) names_.emplace_back(name);
  return entry->second;
}

std::optional<int> Names::find(std::string_view name) const {
  const auto entry = numbers_.find(name);
  if (entry == numbers_.end()) return std::nullopt;
  return entry->second;
}

int Names::require(std::string_view name, std::string_view kind) const {
  if (const auto number = find(name)) return *number;
  throw Error(unknown_name(kind, name, names_));
}

std::string unknown_name(std::string_view kind, std::string_view name, std::span<const std::string> known) {
  name = name.substr(0, longest_compared);
  const std::string* nearest = nullptr;
  std::size_t least = name.size() / 3 + 2;
  for (const std::string& candidate : known) {
    const std::size_t distance = edit_distance(name, std::string_view(candidate).substr(0, longest_compared));
    if (distance < least && distance < std::max(name.size(), candidate.size())) {
      least = distance;
      nearest = &candidate;
    }
  }
  const std::string problem = fmt::format("unknown {} '{}'", kind, name);
  if (nearest != nullptr) return fmt::format("{}; did you mean '{}'?", problem, *nearest);
  if (known.empty()) return problem + "; none is declared";
  if (known.size() > most_listed) return fmt::format("{}; nothing of a similar name is declared", problem);
  return fmt::format("{}; the known ones are {}", problem, fmt::join(known, ", "));
}

}  // namespace oddsmith
