#include "oddsmith/io/toml_value.h"

#include <fmt/ostream.h>

#include <algorithm>
#include <cmath>

#include "oddsmith/base/error.h"
#include "oddsmith/base/names.h"
#include "oddsmith/base/numbers.h"

namespace oddsmith::io {
namespace {

// Where the string that opens at `at` ends, or would.
std::size_t end_of_toml_string(std::string_view text, std::size_t at) {
  const char mark = text[at];
  const std::string quote(text.substr(at).starts_with(std::string(3, mark)) ? 3 : 1, mark);
  for (at += quote.size(); at < text.size() && !text.substr(at).starts_with(quote); ++at) {
    if (mark == '"' && text[at] == '\\') ++at;
  }
  // A long string's own last characters may be quotes too.
  return quote.size() == 1 ? at : text.find_first_not_of(mark, at) - 1;
}

// toml++ limits the nesting of values, but recurses once for each part of a dotted key.
void refuse_deep_keys(std::string_view text, const std::string& file_name) {
  constexpr int most_parts = 16;
  int parts = 1;
  for (std::size_t at = 0; at < text.size(); ++at) {
    switch (text[at]) {
      case '"':
      case '\'': at = end_of_toml_string(text, at); break;
      case '#': at = text.find('\n', at) - 1; break;
      case '\n':
      case '=':
      case ',': parts = 1; break;
      case '.':
        if (++parts <= most_parts) break;
        throw Error({file_name, 1 + static_cast<std::uint64_t>(std::ranges::count(text.substr(0, at), '\n'))},
                    "over the limit of {} dotted parts in a key", most_parts);
      default: break;
    }
  }
}

}  // namespace

toml::table parse_toml(std::string_view text, const std::string& file_name) {
  refuse_deep_keys(text, file_name);
  try {
    return toml::parse(text, file_name);
  } catch (const toml::parse_error& error) {
    const toml::source_position at = error.source().begin;
    throw Error({file_name, at.line, at.column}, "not valid TOML: {}", error.description());
  }
}

Location TomlValue::location() const { return {*node_->source().path, node_->source().begin.line}; }

void TomlValue::fail(std::string_view cause) const {
  throw Error(location(), what_.empty() ? std::string(cause) : fmt::format("in {}: {}", what_, cause));
}

void TomlValue::fail_type(std::string_view wanted) const {
  fail(fmt::format("expected {}, not this {}", wanted, fmt::streamed(node_->type())));
}

std::string TomlValue::text() const {
  if (!node_->is_string()) fail_type("text in quotes");
  return node_->as_string()->get();
}

bool TomlValue::truth() const {
  if (!node_->is_boolean()) fail_type("true or false");
  return node_->as_boolean()->get();
}

double TomlValue::number() const {
  if (node_->is_boolean()) return truth() ? 1 : 0;
  if (node_->is_integer()) return static_cast<double>(node_->as_integer()->get());
  if (!node_->is_floating_point()) fail_type("a number");
  const double value = node_->as_floating_point()->get();
  if (std::isnan(value)) fail("expected a number, not nan");
  return value;
}

std::size_t TomlValue::one_of(const std::vector<std::string>& words) const {
  const std::string given = text();
  const auto word = std::ranges::find(words, lower_case(given));
  if (word == words.end()) fail(unknown_name("value", given, words));
  return word - words.begin();
}

std::vector<TomlValue> TomlValue::items() const {
  if (!node_->is_array()) return {*this};
  std::vector<TomlValue> result;
  result.reserve(node_->as_array()->size());
  for (const toml::node& item : *node_->as_array()) result.emplace_back(item, what_, key_);
  return result;
}

const toml::table& TomlValue::table() const {
  if (!node_->is_table()) fail_type("a table, such as { key = value }");
  return *node_->as_table();
}

TomlValue TomlValue::child(std::string_view key, const toml::node& node) const {
  std::string what;
  what.reserve(what_.size() + 1 + key.size());
  if (!what_.empty()) what.append(what_).push_back('.');
  return {node, std::move(what.append(key)), std::string(key)};
}

std::vector<TomlValue> TomlValue::entries() const {
  std::vector<std::pair<const toml::key*, const toml::node*>> sorted;
  for (const auto& [key, node] : table()) sorted.emplace_back(&key, &node);
  std::ranges::sort(
      sorted, [](const auto& a, const auto& b) { return a.first->source().begin < b.first->source().begin; });
  std::vector<TomlValue> result;
  result.reserve(sorted.size());
  for (const auto& [key, node] : sorted) result.push_back(child(key->str(), *node));
  return result;
}

void TomlValue::allow_keys(std::initializer_list<std::string_view> keys) const {
  for (const auto& [key, node] : table()) {
    if (std::ranges::find(keys, key.str()) == keys.end()) {
      TomlValue(node, what_)
          .fail(unknown_name("key", key.str(), std::vector<std::string>(keys.begin(), keys.end())));
    }
  }
}

std::optional<TomlValue> TomlValue::find(std::string_view key) const {
  const toml::node* node = table().get(key);
  if (node == nullptr) return std::nullopt;
  return child(key, *node);
}

TomlValue TomlValue::at(std::string_view key) const {
  if (auto value = find(key)) return *std::move(value);
  fail(fmt::format("'{}' is missing", key));
}

}  // namespace oddsmith::io
