// Numbers as people type them. Anything else throws Error, quoting the text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace oddsmith {

// "0.25", "-1e3", "25%", "1/6" or "inf"; never NaN.
double parse_number(std::string_view text);

// A number from 0 to 1.
double parse_probability(std::string_view text);

// "1000000", "1_000_000", "1e9", "2.5k", "10M", "3G", "1T" or "0xff"; any whole number below 2^64.
std::uint64_t parse_count(std::string_view text);

// As a count, but "64K", "256M", "16G", "16GB" and "16GiB" are powers of 1024.
std::uint64_t parse_bytes(std::string_view text);

// The double that has this float's fewest digits: 0.1 for 0.1F. Give fmt this in place of a float, for which
// its versions turn to an exponent at different sizes.
double as_typed(float number);

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::string_view trim(std::string_view text);

// Of ASCII letters, with the characters in `dropped` left out.
std::string lower_case(std::string_view text, std::string_view dropped = "");

}  // namespace oddsmith
