// The state of generators and samplers as one short line of ASCII, for a saved game. Settings are not
// saved: make the samplers as before, then restore them in the same order.
//
//   const std::string text = save(random, bag, pity);
//   if (const auto error = restore(text, random, bag, pity)) complain(error->message());
//
// The line is "oddsmith1", then for each part ':' and its state's words in hexadecimal, each followed by
// '.', then '#' and the 64-bit FNV-1a hash of all that comes before.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "oddsmith/sampling/result.h"

namespace oddsmith {
namespace detail {

inline constexpr std::string_view save_tag = "oddsmith1";

inline std::string hexadecimal(std::uint64_t word) {
  char digits[16];
  return {digits, std::to_chars(digits, digits + sizeof digits, word, 16).ptr};
}

inline std::string save_checksum(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return '#' + hexadecimal(hash);
}

template <class Part>
void append_state(std::string& text, const Part& part) {
  text += ':';
  for (const std::uint64_t word : part.state()) text += hexadecimal(word) + '.';
}

// Takes one part's words off the front of `text`.
template <class Part>
bool read_state(std::string_view& text, Part& part) {
  if (text.empty() || text.front() != ':') return false;
  text.remove_prefix(1);
  std::vector<std::uint64_t> words;
  while (!text.empty() && text.front() != ':') {
    const char* const end = text.data() + text.size();
    const auto read = std::from_chars(&text.front(), end, words.emplace_back(), 16);
    if (read.ec != std::errc{} || read.ptr == end || *read.ptr != '.') return false;
    text.remove_prefix(static_cast<std::size_t>(read.ptr + 1 - text.data()));
  }
  typename Part::State state{};
  if constexpr (std::is_same_v<decltype(state), decltype(words)>) state.resize(words.size());
  if (state.size() != words.size()) return false;
  auto word = words.begin();
  for (std::uint64_t& place : state) place = *word++;
  return part.set_state(state);
}

}  // namespace detail

namespace sampling {

// The base of samplers that remember nothing, so that any sampler can be saved.
struct Stateless {
  using State = std::array<std::uint64_t, 0>;

  static State state() { return {}; }
  [[nodiscard]] static bool set_state(const State& /*state*/) { return true; }
};

template <class... Parts>
std::string save(const Parts&... parts) {
  std::string text(detail::save_tag);
  (detail::append_state(text, parts), ...);
  return text + detail::save_checksum(text);
}

// Restores every part, or none.
template <class... Parts>
[[nodiscard]] std::optional<Error> restore(std::string_view text, Parts&... parts) {
  std::string_view body = text.substr(0, text.find('#'));
  if (body.substr(0, body.find(':')) != detail::save_tag) {
    return Error{"the text is not a saved state of this version"};
  }
  if (text.substr(body.size()) != detail::save_checksum(body)) return Error{"the saved state is damaged"};
  body.remove_prefix(detail::save_tag.size());

  std::tuple<Parts...> copies(parts...);
  const bool fits =
      std::apply([&](auto&... copy) { return (detail::read_state(body, copy) && ...); }, copies);
  if (!fits || !body.empty()) return Error{"the saved state is of other samplers or other settings"};
  std::tie(parts...) = std::move(copies);
  return std::nullopt;
}

}  // namespace sampling
}  // namespace oddsmith
