#include "oddsmith/ink/compile/problems.h"

#include "oddsmith/base/detailed_error.h"
#include "oddsmith/base/printable.h"

namespace oddsmith::ink::compile {
namespace {

constexpr std::size_t most_problems = 100;

}  // namespace

void Problems::add(std::uint32_t spot, std::string message) {
  std::pair problem(spot, std::move(message));
  if (std::ranges::find(found_, problem) == found_.end()) found_.push_back(std::move(problem));
  if (found_.size() == most_problems) throw_if_any();
}

void Problems::warn(std::uint32_t spot, std::string_view message) {
  if (tree_.warnings.size() < most_problems)
    tree_.warnings.push_back(fmt::format("{}: {}", tree_.sources[spot].location.text(), message));
}

void Problems::throw_if_any() {
  if (found_.empty()) return;
  std::ranges::stable_sort(found_, {}, [](const auto& problem) { return problem.first; });
  const auto& [first_spot, first_message] = found_.front();
  if (found_.size() == 1) throw Error(tree_.sources[first_spot].location, first_message);
  std::string others;
  for (const auto& [spot, message] : std::span(found_).subspan(1))
    others += printable(tree_.sources[spot].location.text() + ": " + message) + "\n";
  others +=
      fmt::format("{} mistakes{}", found_.size(), found_.size() == most_problems ? ", and perhaps more" : "");
  throw DetailedError(first_message, others, tree_.sources[first_spot].location);
}

}  // namespace oddsmith::ink::compile
