#include "oddsmith/report/json.h"

#include <array>
#include <charconv>

#include "oddsmith/base/from_chars.h"
#include "oddsmith/report/json_writer.h"
#include "oddsmith/report/text/text.h"
#include "oddsmith/stats/interval.h"

namespace oddsmith::report {

Json json_object(std::initializer_list<JsonMember> members) {
  Json json = Json::object();
  auto& object = json.get_ref<Json::object_t&>();
  object.reserve(members.size());
  for (const JsonMember& member : members) object.emplace_back(member.key, std::move(member.value));
  return json;
}

Json json_document(std::string_view command) {
  constexpr std::size_t most_members = 32;  // One more would copy all the others.
  Json json = json_object({{"format", 1}, {"command", command}});
  json.get_ref<Json::object_t&>().reserve(most_members);
  return json;
}

double rounded_to_digits(double value, int significant) {
  std::array<char, 32> text = {};
  const auto written =
      std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, significant);
  if (written.ec == std::errc()) from_chars(text.data(), written.ptr, value);
  return value;
}

double ten_digits(double value) { return rounded_to_digits(value, 10); }

Json share_json(std::string_view name, std::uint64_t count, std::uint64_t total) {
  const stats::Interval interval = stats::share_interval(count, total);
  return json_object({{"name", name},
                      {"count", count},
                      {"share", share_of(count, total)},
                      {"ci", Json::array({ten_digits(interval.low), ten_digits(interval.high)})}});
}

std::string json_text(const Json& json) {
  JsonWriter writer;
  writer.tree(json);
  return std::move(writer).text();
}

}  // namespace oddsmith::report
