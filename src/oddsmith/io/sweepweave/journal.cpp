#include "oddsmith/io/sweepweave/journal.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "oddsmith/base/error.h"
#include "oddsmith/base/from_chars.h"
#include "oddsmith/base/numbers.h"
#include "oddsmith/base/printable.h"

namespace oddsmith::io::sweepweave {

void Journal::add(List& list, const std::string& what) const {
  const auto kind = static_cast<std::size_t>(list.kinds.add(excerpt(what, 300)));
  if (kind == list.occasions.size()) list.occasions.push_back({place});
  ++list.occasions[kind].count;
}

void Journal::repair(const std::string& what) { add(repairs_, what); }

void Journal::warn_of_player(std::string_view operator_name) {
  add(warnings_,
      fmt::format("SweepWeave's own player will not give these odds: {} has no value in an exported "
                  "page, and is played here as in the editor",
                  operator_name));
}

std::vector<std::string> Journal::repairs() const {
  std::vector<std::string> lines;
  for (const List* list : {&warnings_, &repairs_}) {
    for (std::size_t kind = 0; kind < list->occasions.size(); ++kind) {
      const auto& [first_place, count] = list->occasions[kind];
      std::string& line = lines.emplace_back(list->kinds[kind]);
      if (first_place.empty()) continue;
      line += count == 1 ? fmt::format(" (at {})", first_place)
                         : fmt::format(" ({} times, first at {})", count, first_place);
    }
  }
  return lines;
}

void Journal::fail(std::string_view cause) const {
  throw Error(place.empty() ? std::string(cause) : fmt::format("in {}: {}", place, cause));
}

std::vector<const Json*> Journal::objects_at(const Json& owner, const char* key) const {
  const Json& list = member(owner, key);
  if (!list.is_null() && !list.is_array())
    fail(fmt::format("\"{}\" must be a list, not this {}", key, list.type_name()));
  std::vector<const Json*> objects;
  for (const Json& item : list) {
    if (!item.is_object())
      fail(fmt::format("item {} of \"{}\" must be an object, not this {}", objects.size() + 1, key,
                       item.type_name()));
    objects.push_back(&item);
  }
  return objects;
}

std::optional<double> Journal::number_in(const Json& value) {
  if (value.is_number()) return value.get<double>();
  const std::string text = id_text(value);
  double number = 0;
  const auto [end, error] = from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
  repair("a number in quotes is taken at face value");
  return number;
}

std::optional<float> Journal::float_in(const Json& value) {
  const std::optional<double> number = number_in(value);
  if (!number) return std::nullopt;
  if (std::isinf(static_cast<float>(*number))) fail(fmt::format("{} does not fit a 32-bit float", *number));
  return static_cast<float>(*number) + 0.0F;
}

const Json& member(const Json& owner, std::string_view key) {
  static const Json absent;
  const auto found = owner.find(key);
  return found == owner.end() ? absent : *found;
}

std::string id_text(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.is_number() ? value.dump() : "";
}

std::optional<bool> truth_of(const Json& value) {
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number()) return value.get<double>() != 0;
  for (const bool truth : {false, true}) {
    if (lower_case(id_text(value)) == (truth ? "true" : "false")) return truth;
  }
  return std::nullopt;
}

std::string excerpt(std::string_view text, std::size_t most_bytes) {
  std::size_t end = std::min(text.size(), most_bytes);
  while (end < text.size() && (text[end] & 0xc0) == 0x80) --end;
  const std::string line = printable(text.substr(0, end));
  return end < text.size() ? line + "..." : line;
}

}  // namespace oddsmith::io::sweepweave
