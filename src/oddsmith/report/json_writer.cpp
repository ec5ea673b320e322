#include "oddsmith/report/json_writer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "oddsmith/base/printable.h"

namespace oddsmith::report {

void JsonWriter::put(std::string_view piece) {
  constexpr std::size_t room = 4096;
  if (written_ + piece.size() > text_.size()) text_.resize(written_ + piece.size() + room);
  std::ranges::copy(piece, text_.data() + written_);
  written_ += piece.size();
}

void JsonWriter::open(char bracket) {
  put({&bracket, 1});
  line_break_ += "  ";
  is_first_ = true;
}

void JsonWriter::close(char bracket) {
  line_break_.resize(line_break_.size() - 2);
  if (!is_first_) put(std::string_view(line_break_).substr(1));
  put({&bracket, 1});
  is_first_ = false;
}

JsonWriter& JsonWriter::item() {
  put(std::string_view(line_break_).substr(is_first_ ? 1 : 0));
  is_first_ = false;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  item().string(name);
  put(": ");
  return *this;
}

void JsonWriter::string(std::string_view value) {
  const auto is_plain = [](unsigned char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (!std::ranges::all_of(value, is_plain))
    return put(Json(value).dump(-1, ' ', false, Json::error_handler_t::replace));
  put("\"");
  put(value);
  put("\"");
}

void JsonWriter::count(std::uint64_t value) {
  std::array<char, 20> digits = {};
  put({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr});
}

void JsonWriter::number(double value) {
  if (!std::isfinite(value)) return put("null");
  // The library's digits are not always the fewest, which std::to_chars would give.
  std::array<char, 64> digits = {};
  put({digits.data(), nlohmann::detail::to_chars(digits.data(), digits.data() + digits.size(), value)});
}

void JsonWriter::tree(const Json& json) {
  if (json.is_object()) {
    open('{');
    for (const auto& [name, value] : json.get_ref<const Json::object_t&>()) key(name).tree(value);
    close('}');
  } else if (json.is_array()) {
    open('[');
    for (const Json& value : json.get_ref<const Json::array_t&>()) item().tree(value);
    close(']');
  } else if (json.is_string()) {
    string(json.get_ref<const std::string&>());
  } else if (json.is_number_unsigned()) {
    count(json.get<std::uint64_t>());
  } else if (json.is_number_float()) {
    number(json.get<double>());
  } else {
    put(json.dump());
  }
}

std::string JsonWriter::text() && {
  put("\n");
  text_.resize(written_);
  return with_unicode_escapes(std::move(text_));
}

}  // namespace oddsmith::report
