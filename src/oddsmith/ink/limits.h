// How large an ink story may be, and what one thread may use. docs/limits.md states them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace oddsmith::ink {

inline constexpr std::size_t max_story_bytes = 32U << 20;  // of all its files
inline constexpr std::size_t max_lines = 1'000'000;
inline constexpr std::size_t max_files = 2'000;
inline constexpr std::size_t max_nesting = 100;            // of braces, brackets, choices or includes
inline constexpr std::size_t max_container_depth = 2'000;  // each gather in a row adds one
inline constexpr std::size_t max_places = 65'000;
inline constexpr std::size_t max_list_items = 30'000;
inline constexpr std::size_t max_temp_names = 30'000;

inline constexpr std::size_t max_string_bytes = 1'000'000;
inline constexpr std::size_t max_heap_bytes = 128U << 20;
inline constexpr std::uint32_t max_call_depth = 100'000;
inline constexpr std::size_t max_temps = 8'000'000;
inline constexpr std::size_t max_operands = 1'000'000;
inline constexpr std::size_t max_offers = 100'000;

inline constexpr std::uint32_t default_max_choices = 1'000;

// A step is a call, a thread, a fallback choice, or a divert that leads back: no loop can do without one.
// Long strings cost steps too, so the steps between two choices bound time and memory.
inline constexpr std::uint32_t default_max_steps = 20'000;
inline constexpr std::uint32_t max_steps_limit = 10'000'000;
inline constexpr std::uint32_t bytes_per_step = 256;

}  // namespace oddsmith::ink
