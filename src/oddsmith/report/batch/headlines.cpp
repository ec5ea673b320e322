#include <fmt/ranges.h>

#include <algorithm>

#include "oddsmith/report/batch/batch.h"
#include "oddsmith/report/story/rare.h"
#include "oddsmith/report/story/verdicts.h"

namespace oddsmith::report {
namespace {

std::string unquoted(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string largest_shares_text(const Json& shares) {
  constexpr std::size_t most_shown = 3;
  std::vector<std::pair<double, std::string>> sorted;
  for (const Json& share : shares) {
    const std::string warning = share.value("kind", "") == "threadkiller" ? "threadkiller " : "";
    const double part = share.at(share.contains("probability") ? "probability" : "share");
    if (part > 0) sorted.emplace_back(part, warning + unquoted(share.at("name")));
  }
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& share) { return share.first; });
  std::vector<std::string> parts;
  for (const auto& [share, name] : sorted) {
    parts.push_back(parts.size() < most_shown ? name + " " + percent(share) : "...");
    if (parts.size() > most_shown) break;
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

// "2 of 24 fail: randu, msvc", of the items whose `key` is not `good`.
std::string exceptions_text(const Json& items, const char* key, const char* good, const char* are_not,
                            const char* all_are) {
  std::vector<std::string> names;
  for (const Json& item : items) {
    if (item.at(key) != good) names.push_back(item.at("name"));
  }
  if (names.empty()) return fmt::format("{0} of {0} {1}", items.size(), all_are);
  return fmt::format("{} of {} {}: {}", names.size(), items.size(), are_not, first_few(names, 3));
}

std::string outcomes_headline(const Json& result) {
  std::string text = largest_shares_text(result.at("outcomes"));
  if (result.contains("rare"))
    text += fmt::format("; {} {}", rare_heading(result["rare"]), rare_cell(result["rare"]));
  for (const Json& expectation : result.at("expectations")) {
    if (!expectation.at("holds").get<bool>())
      text += fmt::format("; {} {}", verdict_label(unquoted(expectation.at("verdict"))),
                          unquoted(expectation.at("name")));
  }
  return text;
}

std::string comparison_headline(const Json& result) {
  std::vector<std::string> failures;
  for (const Json& failure : result.at("failures"))
    failures.push_back(fmt::format("{} {}", unquoted(failure.at("kind")), unquoted(failure.at("name"))));
  return fmt::format("{}{}; {} of threads end another way", unquoted(result.at("verdict")),
                     failures.empty() ? "" : " on " + first_few(failures, 3),
                     percent(result.at("changed").at("share")));
}

}  // namespace

std::string settings_text(const Json& constants) {
  std::vector<std::string> settings;
  for (const auto& constant : constants.items())
    settings.push_back(constant.key() + "=" + unquoted(constant.value()));
  return fmt::format("{}", fmt::join(settings, " "));
}

std::string result_headline(const Json& result) {
  const std::string command = result.at("command");
  if (command == "rng test") {
    return fmt::format("{}: {} after {}", unquoted(result.at("source")), unquoted(result.at("verdict")),
                       counted(result.at("bytes"), "byte"));
  }
  if (command == "table sweep") {
    const Json& best = result.at("settings").at(0);
    return fmt::format("best is shift {}, hot {}, explode {}: {}", unquoted(best.at("shift")),
                       unquoted(best.at("hot")), unquoted(best.at("explode")),
                       largest_shares_text(best.at("outcomes")));
  }
  if (command == "quicktest") {
    const Json& roles = result.at("roles");
    if (roles.empty()) return "no role has a choice to make";
    return fmt::format("{}: {}{}", unquoted(roles[0].at("name")), largest_shares_text(roles[0].at("options")),
                       roles.size() > 1 ? fmt::format(" (1 of {} roles)", roles.size()) : "");
  }
  if (command == "rng compare")
    return exceptions_text(result.at("generators"), "verdict", "pass", "did not pass", "passed");
  if (command == "reach")
    return exceptions_text(result.at("targets"), "status", "reached", "not reached", "reached");
  if (command == "tune") return settings_text(result.at("constants")) + ". " + unquoted(result.at("summary"));
  return command == "compare" ? comparison_headline(result) : outcomes_headline(result);
}

}  // namespace oddsmith::report
