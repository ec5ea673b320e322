// How threads travel between the wavefront and its programs.
#pragma once

#include <cstdint>

namespace oddsmith::story::vector {

// A ticket is a thread's lane in its batch with the subject and object of its event, so that regrouping moves
// one word. An entry of the log has the verb in place of the lane.
inline constexpr std::uint32_t subject_shift = 14;
inline constexpr std::uint32_t object_shift = 23;
inline constexpr std::uint32_t lane_mask = (1U << subject_shift) - 1;
inline constexpr std::uint32_t subject_mask = (1U << object_shift) - 1 - lane_mask;
inline constexpr std::uint32_t object_mask = ~(lane_mask | subject_mask);

namespace column {
inline constexpr std::uint32_t ticket = 0;
inline constexpr std::uint32_t attempt = 1;
inline constexpr std::uint32_t keenest = 2;  // so far; -1 if nobody is fit
inline constexpr std::uint32_t keenest_value = 3;
inline constexpr std::uint32_t result = 4;  // a choice, a flag or a measure
inline constexpr std::uint32_t next_ticket = 5;
inline constexpr std::uint32_t tail = 6;  // of a measure, or of the keenest's value
}  // namespace column

namespace parameter {
inline constexpr std::uint32_t step = 0;
inline constexpr std::uint32_t candidate = 1;
}  // namespace parameter

}  // namespace oddsmith::story::vector
