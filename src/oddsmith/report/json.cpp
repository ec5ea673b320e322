#include "oddsmith/report/json.h"

#include <fmt/format.h>

#include <charconv>

#include "oddsmith/report/text/text.h"
#include "oddsmith/stats/interval.h"

namespace oddsmith::report {

Json json_document(std::string_view command) { return {{"format", 1}, {"command", command}}; }

double rounded_to_digits(double value, int significant) {
  const std::string text = fmt::format("{:.{}g}", value, significant);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

double ten_digits(double value) { return rounded_to_digits(value, 10); }

Json share_json(std::string_view name, std::uint64_t count, std::uint64_t total) {
  const stats::Interval interval = stats::share_interval(count, total);
  return {{"name", name},
          {"count", count},
          {"share", share_of(count, total)},
          {"ci", {ten_digits(interval.low), ten_digits(interval.high)}}};
}

std::string json_text(const Json& json) {
  return with_unicode_escapes(json.dump(2, ' ', false, Json::error_handler_t::replace)) + "\n";
}

}  // namespace oddsmith::report
