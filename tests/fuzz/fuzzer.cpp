// libFuzzer's entry points. One program serves every target: ODDSMITH_FUZZ_TARGET names it.
#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <vector>

#include "oddsmith/random/splitmix64.h"
#include "tests/fuzz/targets.h"

namespace oddsmith::fuzz {
namespace {

const Target& chosen_target() {
  const char* const name = std::getenv("ODDSMITH_FUZZ_TARGET");
  const Target* const target = std::ranges::find(targets, name != nullptr ? name : "", &Target::name);
  require(target != std::end(targets), "ODDSMITH_FUZZ_TARGET names a target");
  return *target;
}

// Each word, number, quoted text and pair of brackets with its contents.
std::vector<std::string_view> phrases_of(std::string_view text) {
  const auto is_in_word = [&](std::size_t at) {
    return at < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_' || text[at] == '.');
  };
  std::vector<std::string_view> phrases;
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t first = at;
    const bool ends_quote = text[at] == '"' && !open.empty() && text[open.back()] == '"';
    if (ends_quote || (!open.empty() && (text[at] == ')' || text[at] == ']' || text[at] == '}'))) {
      phrases.push_back(text.substr(open.back(), at + 1 - open.back()));
      open.pop_back();
    } else if (text[at] == '"' || text[at] == '(' || text[at] == '[' || text[at] == '{') {
      open.push_back(at);
    } else if (is_in_word(at)) {
      while (is_in_word(at + 1)) ++at;
      phrases.push_back(text.substr(first, at + 1 - first));
    }
  }
  return phrases;
}

// Puts another phrase, or an awkward value, in the place of one. Unlike a change of bytes, this mostly leaves
// TOML, JSON or a formula well formed, so the run gets past the syntax.
std::string with_phrase_replaced(std::string_view text, SplitMix64& random) {
  static constexpr std::string_view awkward[] = {
      "0",        "-0.0",       "-1",   "0.5",     "1e-45",       "3e38",        "-3e38", "1e300",
      "16777217", "2147483648", "1000", "true",    "null",        "nan",         "inf",   "-inf",
      "[]",       "{}",         "\"\"", "\"any\"", "\"\\u0000\"", "\"\\n'\\\"\""};
  const std::vector<std::string_view> phrases = phrases_of(text);
  std::string changed(text);
  if (phrases.empty()) return changed;
  const auto any_of = [&](const auto& choices) { return choices[random() % std::size(choices)]; };
  const auto kind_of = [](unsigned char first) {
    return std::isdigit(first) != 0 ? '0' : std::isalpha(first) != 0 ? 'a' : first;
  };
  const std::string_view old = any_of(phrases);
  std::string_view other = any_of(phrases);
  for (int tries = 0; tries < 8 && kind_of(other[0]) != kind_of(old[0]); ++tries) other = any_of(phrases);
  return changed.replace(old.data() - text.data(), old.size(), random() % 4 == 0 ? any_of(awkward) : other);
}

}  // namespace
}  // namespace oddsmith::fuzz

// NOLINTBEGIN(readability-identifier-naming)
// Weak, because the replay test links this file without libFuzzer, so that it is compiled and linted.
extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t max_size);

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  oddsmith::SplitMix64 random(seed);
  if (random() % 2 == 0) return LLVMFuzzerMutate(data, size, max_size);
  return oddsmith::fuzz::with_phrase_replaced({data, size}, random).copy(data, max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const oddsmith::fuzz::Target& target = oddsmith::fuzz::chosen_target();
  try {
    target.run({data, size});
  } catch (const std::invalid_argument&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming)
