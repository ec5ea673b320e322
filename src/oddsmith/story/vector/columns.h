// What a story's programs and their callers hand each other.
#pragma once

#include <cstdint>

namespace oddsmith::story::vector {

// The first columns travel with a thread from queue to queue.
namespace column {
// Which of its queue's stations it is at. For the director, or once it has stopped, its latest verb plus 1.
inline constexpr std::uint32_t tag = 0;
inline constexpr std::uint32_t thread = 1;  // its number, less that of the first item
inline constexpr std::uint32_t ticket = 2;  // the first word of what it carries: see layout.h
inline constexpr std::uint32_t most_words = 7;

inline constexpr std::uint32_t attempt = ticket + most_words;
inline constexpr std::uint32_t keenest = attempt + 1;  // so far; -1 if nobody is fit
inline constexpr std::uint32_t keenest_value = attempt + 2;
inline constexpr std::uint32_t result = attempt + 3;  // an exit, a flag or a measure
inline constexpr std::uint32_t next_ticket = attempt + 4;
inline constexpr std::uint32_t tail = attempt + 5;    // of a measure, or of the keenest's value
inline constexpr std::uint32_t picked = attempt + 6;  // the slice that a strategy chose
}  // namespace column

namespace parameter {
inline constexpr std::uint32_t step = 0;
inline constexpr std::uint32_t candidate = 1;
// Its tail comes next.
constexpr std::uint32_t head_of(int constant) { return 2 + 2 * static_cast<std::uint32_t>(constant); }
}  // namespace parameter

}  // namespace oddsmith::story::vector
