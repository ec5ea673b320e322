#include "oddsmith/report/json.h"

#include <fmt/format.h>

#include <charconv>

#include "oddsmith/stats/interval.h"

namespace oddsmith::report {

Json json_document(std::string_view command) { return {{"format", 1}, {"command", command}}; }

double ten_digits(double value) {
  const std::string text = fmt::format("{:.10g}", value);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

Json share_json(std::string_view name, std::uint64_t count, std::uint64_t total) {
  const stats::Interval interval = stats::share_interval(count, total);
  return {{"name", name},
          {"count", count},
          {"share", total == 0 ? 0.0 : static_cast<double>(count) / static_cast<double>(total)},
          {"ci", {ten_digits(interval.low), ten_digits(interval.high)}}};
}

std::string json_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace oddsmith::report
