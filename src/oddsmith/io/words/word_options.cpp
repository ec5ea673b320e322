#include "oddsmith/io/words/word_options.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "oddsmith/base/error.h"
#include "oddsmith/base/numbers.h"

namespace oddsmith::io {
namespace {

constexpr std::array<std::string_view, 12> word_format_names = {
    "auto",   "raw",      "text",    "decimal", "hex",       "octal",
    "binary", "fraction", "float32", "float64", "float32be", "float64be"};

}  // namespace

WordOptions WordOptions::with_defaults(const WordOptions& defaults) const {
  WordOptions all = *this;
  if (!format) all.format = defaults.format;
  if (!word) all.word = defaults.word;
  if (!skip) all.skip = defaults.skip;
  // Live bits and a range are two ways to say one thing, so either overrules the other.
  if (!bits && !range) all.bits = defaults.bits;
  if (!shift && !range) all.shift = defaults.shift;
  if (!range && !bits && !shift) all.range = defaults.range;
  return all;
}

std::string_view name_of(WordFormat format) { return word_format_names.at(static_cast<std::size_t>(format)); }

WordFormat parse_word_format(std::string_view text) {
  const auto found = std::ranges::find(word_format_names, lower_case(text, "-_"));
  if (found == word_format_names.end())
    throw Error("there is no format '{}'; there are {}", text, fmt::join(word_format_names, ", "));
  return static_cast<WordFormat>(found - word_format_names.begin());
}

NumberRange parse_number_range(std::string_view text) {
  const auto end_of = [](std::string_view end) {
    return parse_printed(trim(end), end.find_first_of("xX") == end.npos ? 10 : 16);
  };
  for (const std::string_view between : {"..", ":", ",", "-"}) {
    const std::size_t at = text.find(between, 1);
    if (at == text.npos) continue;
    const auto low = end_of(text.substr(0, at)), high = end_of(text.substr(at + between.size()));
    if (!low || !high) break;
    if (low->is_whole && high->is_whole ? low->whole < high->whole
                                        : low->real < high->real && std::isfinite(high->real - low->real))
      return {*low, *high};
  }
  throw Error("'{}' is not a range; write its lowest and its highest number, like 1..6", text);
}

}  // namespace oddsmith::io
