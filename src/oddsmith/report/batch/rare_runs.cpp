#include "oddsmith/report/batch/rare_runs.h"

#include <fmt/ranges.h>

#include "oddsmith/report/story/rare.h"

namespace oddsmith::report {

std::string setting_cell(const Json& value) {
  if (value.is_number()) return fmt::format("{}", value.get<double>());
  return value.is_string() ? value.get<std::string>() : value.dump();
}

void RareRuns::add(const std::string& name, const Json& constants, const Json& result) {
  if (!result.contains("rare")) return;
  const std::string outcome = result["rare"].at("name");
  if (title_.empty()) {
    title_ = fmt::format("The chance of {}, with its 95% interval", printable(outcome));
    first_outcome_ = outcome;
  }
  std::vector<std::string> settings(name.empty() ? 0 : 1, name);
  for (const auto& [key, value] : constants.items()) settings.push_back(key + " = " + setting_cell(value));
  table_.add({fmt::format("{}", fmt::join(settings, ", ")),
              rare_cell(result["rare"]) + (outcome == first_outcome_ ? "" : ", but of " + outcome)});
}

}  // namespace oddsmith::report
