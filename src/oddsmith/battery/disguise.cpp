#include "oddsmith/battery/disguise.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <vector>

namespace oddsmith::battery {
namespace {
namespace disguise {

using Bytes = std::span<const std::byte>;
using Values = std::vector<std::uint64_t>;

constexpr std::string_view float_advice =
    "Write the whole numbers that they were made from as raw words. Or multiply each fraction from 0 to 1 by "
    "2^24, round it down, write it as a little-endian 32-bit word, and pass --word 32 --bits 24.";

// Few enough that looking takes far less time than the first round of tests.
constexpr std::size_t most_values = 2048;
constexpr std::uint64_t most_faces = 10000;

// None if one is over `limit`, which in random words the first few show.
Values values_in(Bytes bytes, std::size_t width, std::uint64_t limit = UINT64_MAX,
                 bool is_big_endian = false) {
  Values values;
  for (std::size_t at = 0; at + width <= bytes.size() && values.size() < most_values; at += width) {
    std::memcpy(&values.emplace_back(), &bytes[at], width);
    if (is_big_endian) values.back() = __builtin_bswap64(values.back()) >> (64 - 8 * width);
    if (values.back() > limit) return {};
  }
  return values;
}

std::size_t count_distinct(const Values& values) { return std::set(values.begin(), values.end()).size(); }

// A generator with a tiny state stays among a few values too, but each of them decides the next.
bool is_cycle(const Values& values) {
  std::map<std::uint64_t, std::uint64_t> next;
  for (std::size_t i = 1; i < values.size(); ++i) {
    if (next.try_emplace(values[i - 1], values[i]).first->second != values[i]) return false;
  }
  return true;
}

// Characters of two bytes are what PowerShell writes.
std::optional<std::string> text_in(Bytes bytes, Shape shape) {
  const auto is_never_in_text = [](std::byte byte) { return byte > std::byte{0} && byte < std::byte{'\t'}; };
  if (std::ranges::any_of(bytes.first(std::min(bytes.size(), most_values)), is_never_in_text))
    return std::nullopt;
  for (const std::size_t width : {1, 2}) {
    const Values characters = values_in(bytes, width);
    const auto is_control = [](std::uint64_t c) {
      return c < ' ' && c != '\t' && c != '\n' && c != '\r' && c != '\x1B';
    };
    const std::size_t ascii = std::ranges::count_if(characters, [](std::uint64_t c) { return c <= '~'; });
    const bool has_lines = std::ranges::count(characters, '\n') > 1;
    if (std::ranges::any_of(characters, is_control) || (ascii * 10 < characters.size() * 9 && !has_lines))
      continue;
    // The characters 0 and 1 alone are good words of one bit.
    const bool fits_shape = shape.word == 8 * width && count_distinct(characters) == low_mask(shape.bits) + 1;
    if (!fits_shape && !is_cycle(characters)) return std::string(characters.begin(), characters.end());
  }
  return std::nullopt;
}

// The whole numbers in a text; none if it holds anything else.
Values numbers_in(std::string_view text) {
  if (text.find_first_not_of("0123456789 \t\r\n,;\"[]") != text.npos) return {};
  Values numbers;
  for (bool is_open = false; const char c : text) {
    const bool is_digit = c >= '0' && c <= '9';
    if (is_digit && !is_open) numbers.push_back(0);
    if (is_digit) numbers.back() = 10 * numbers.back() + static_cast<std::uint64_t>(c - '0');
    is_open = is_digit;
  }
  // The first and the last may be cut off.
  return numbers.size() < 2 ? Values() : Values(numbers.begin() + 1, numbers.end() - 1);
}

// Small numbers with hardly a gap, which plainly stop short of the range of their bits.
std::optional<std::string> as_faces(const Values& values) {
  if (values.empty()) return std::nullopt;
  const auto [least, most] = std::ranges::minmax(values);
  if (most > most_faces || least > std::max<std::uint64_t>(1, most / 2) || is_cycle(values))
    return std::nullopt;
  const auto faces = static_cast<double>(most - least + 1), count = static_cast<double>(values.size());
  const double filled = faces / static_cast<double>(std::bit_ceil(most + 1));
  const double expected = -faces * std::expm1(-count / faces);
  if (filled > 0.98 || count * std::log(filled) > -15 ||
      static_cast<double>(count_distinct(values)) < 0.8 * expected)
    return std::nullopt;
  // So many zeros are the dead parts of wider words.
  if (static_cast<double>(std::ranges::count(values, 0)) > 1.5 * count / faces + 20) return std::nullopt;
  return fmt::format(
      "It holds the faces {} to {} of a die. Write them as text, one a line, and give that to `oddsmith "
      "audit`; "
      "or test the generator's own words.",
      least, most);
}

// Numbers of an everyday size. Half of a range lies within a power of two or so, which stuck bits do not
// give.
template <class Real>
bool are_floats(Bytes bytes, bool is_big_endian) {
  const std::size_t count = bytes.size() / sizeof(Real);
  std::map<int, std::size_t> by_exponent;
  for (std::size_t i = 0; i < count; ++i) {
    std::array<std::byte, sizeof(Real)> ordered{};
    std::memcpy(ordered.data(), &bytes[i * sizeof(Real)], sizeof(Real));
    if (is_big_endian) std::ranges::reverse(ordered);
    const auto real = std::bit_cast<Real>(ordered);
    if (real != 0 && !(std::abs(real) > 1e-12 && std::abs(real) < 2e19)) return false;
    ++by_exponent[real == 0 ? 0 : std::ilogb(real)];
  }
  const auto is_common = [&](const auto& exponent) { return exponent.second * 5 > count; };
  return by_exponent.size() >= 3 && std::ranges::any_of(by_exponent, is_common) &&
         count_distinct(values_in(bytes, sizeof(Real))) >= 5;
}

// The faces 0 to 7 are good words of three bits, but only if they are read so.
std::optional<std::string> as_few_bits(const Values& values, std::size_t width, Shape shape) {
  const std::size_t faces = count_distinct(values);
  if (faces < 2 || faces > 16 || !std::has_single_bit(faces) || std::ranges::max(values) != faces - 1 ||
      shape.bits < shape.word || is_cycle(values))
    return std::nullopt;
  return fmt::format(
      "It holds the faces 0 to {} of a die. Pass --word {} --bits {}, or write them as text, one a line, and "
      "give that to `oddsmith audit --zero-based`.",
      faces - 1, 8 * width, std::countr_zero(faces));
}

std::string about_text(const std::string& text) {
  if (const auto faces = as_faces(numbers_in(text))) return "The input is text, not raw words. " + *faces;
  if (static_cast<std::size_t>(std::ranges::count(text, '.')) * 40 > text.size())
    return fmt::format("The input is fractions written as text, not raw words. {}", float_advice);
  return "The input is text, not raw words. Write each number as little-endian bytes, as Python's "
         "struct.pack('<I', n % 2**32) does, and give its size with --word and --bits. For a log of dice, "
         "use "
         "`oddsmith audit`.";
}

}  // namespace disguise
}  // namespace

std::optional<std::string> disguise_of(std::span<const std::byte> start, Shape shape) {
  using namespace disguise;
  constexpr std::size_t fewest_bytes = 64, header_bytes = 256;
  if (start.size() < fewest_bytes) return std::nullopt;
  const Bytes bytes = start.subspan(start.size() >= 4 * header_bytes ? header_bytes : 0);
  if (const auto text = text_in(bytes, shape)) return about_text(*text);
  for (const bool is_big_endian : {false, true}) {
    if (are_floats<float>(bytes, is_big_endian) || are_floats<double>(bytes, is_big_endian))
      return fmt::format("The input is floating-point fractions, not raw words. {}", float_advice);
  }
  for (const std::size_t width : {8, 4, 2, 1}) {
    const Values values = values_in(bytes, width, most_faces);
    for (const auto& faces : {as_faces(values), as_faces(values_in(bytes, width, most_faces, true)),
                              as_few_bits(values, width, shape)}) {
      if (faces) return "The input is not raw words. " + *faces;
    }
  }
  return std::nullopt;
}

}  // namespace oddsmith::battery
