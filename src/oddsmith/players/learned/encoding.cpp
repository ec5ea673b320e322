#include "oddsmith/players/learned/encoding.h"

#include <bit>

#include "oddsmith/random/float_math.h"

namespace oddsmith::players::learned {
namespace {

constexpr float even_knots = 40, most_even_knots = 400, far_knots = 24, even_spreads = 3;
constexpr std::size_t most_inputs = 3;  // of one sense

// Good play may go far beyond what the pilot saw, so past `even` an amount grows as a logarithm.
inline float softened(float amount, float even) {
  if (!(std::abs(amount) > even)) [[likely]]
    return amount;
  return std::copysign(even + 3 * float_math::log(1 + std::min(std::abs(amount) - even, 1e9F) / 3), amount);
}

}  // namespace

Encoding::Encoding(std::span<const threads::Sense> senses, const Pilot& pilot)
    : shifts_(pilot.shifts.begin(), pilot.shifts.end()) {
  std::vector<float> down(senses.size()), up(senses.size());
  for (const auto& [point, shifts] : pilot.shifts) {
    for (const auto& [sense, amount] : shifts) {
      down[sense] = std::min(down[sense], amount);
      up[sense] = std::max(up[sense], amount);
    }
  }
  for (std::size_t id = 0; id < senses.size(); ++id) {
    const threads::Sense& sense = senses[id];
    const std::vector<float>& seen = pilot.values[id];
    const auto percentile = [&](std::size_t percent) {
      return seen.empty() ? static_cast<float>(std::clamp(0.0, sense.low, sense.high))
                          : seen[(seen.size() - 1) * percent / 100];
    };
    const float usual = percentile(50), range = static_cast<float>(std::min(sense.high - sense.low, 1e30));
    float width = std::min(percentile(99) - percentile(1), 1e30F);
    if (width < 1e-20F) width = std::min(range, std::max(std::abs(usual), sense.is_whole ? 8.0F : 1.0F));
    if (width < 1e-20F) width = 1;
    Scale scale;
    // A power of two keeps whole numbers on the knots.
    if (sense.is_whole) {
      while (width * scale.per_knot > 1.5F * even_knots) scale.per_knot /= 2;
    } else {
      scale.per_knot = 12 / width;
    }
    if (!sense.is_whole || range > 1) {
      scale.per_spread = 3 / std::max(width, sense.is_whole ? 4.0F : 0.0F);
      scale.slope_row = slope_count_++;
    }
    const bool is_short = range * scale.per_knot <= most_even_knots;
    scale.even = is_short ? most_even_knots : even_knots;
    const auto knot_at = [&](double value) {
      const auto knots = static_cast<float>(std::clamp((value - usual) * scale.per_knot, -1e9, 1e9));
      return std::clamp(softened(knots, scale.even), -scale.even - far_knots, scale.even + far_knots);
    };
    scale.lowest = std::min(std::floor(knot_at(sense.low + down[id])), 0.0F);
    scale.highest = std::max(std::ceil(knot_at(sense.high + up[id])), 0.0F);
    scale.usual_row = row_count_ + static_cast<std::uint32_t>(-scale.lowest);
    row_count_ = scale.usual_row + static_cast<std::uint32_t>(scale.highest) + 1;
    usual_.push_back(usual);
    scales_.push_back(scale);
  }
  for (Scale& scale : scales_) scale.usual_row += slope_count_;
  row_count_ += slope_count_;
}

std::span<const float> Encoding::foreseen(const threads::Prospect& prospect, std::vector<float>& room) const {
  const auto found = shifts_.find(prospect.point);
  if (found == shifts_.end()) return prospect.values;
  room.assign(prospect.values.begin(), prospect.values.end());
  for (const auto& [sense, amount] : found->second) room[sense] += amount;
  return room;
}

// Which senses differ, and whether one has its usual value, is as good as random. So neither is branched on.
std::span<const std::uint32_t> Encoding::differences(std::span<const float> a, std::span<const float> b,
                                                     Room& room) const {
  using Words = std::uint64_t __attribute__((vector_size(16), aligned(4), may_alias));
  constexpr std::uint32_t block = 16;
  const auto is_same_block = [&](std::size_t first) {
    const auto *x = reinterpret_cast<const Words*>(&a[first]), *y = reinterpret_cast<const Words*>(&b[first]);
    const Words changed = (x[0] ^ y[0]) | (x[1] ^ y[1]) | (x[2] ^ y[2]) | (x[3] ^ y[3]);
    return (changed[0] | changed[1]) == 0;
  };
  const auto size = static_cast<std::uint32_t>(scales_.size());
  room.senses.resize(size);
  room.inputs.resize(2 * most_inputs * size);
  std::uint32_t* out = room.senses.data();
  for (std::uint32_t first = 0; first < size; first += block) {
    if (first + block <= size && is_same_block(first)) continue;
    for (std::uint32_t sense = first; sense < std::min(first + block, size); ++sense) {
      *out = sense;
      out += std::bit_cast<std::uint32_t>(a[sense]) != std::bit_cast<std::uint32_t>(b[sense]) ? 1 : 0;
    }
  }
  return {room.senses.data(), out};
}

inline Input* Encoding::write_inputs(std::size_t sense, float value, float sign, Input* out) const {
  const Scale& scale = scales_[sense];
  const float offset = std::isnan(value) ? 0 : value - usual_[sense];
  const auto write = [&](std::uint32_t row, float weight, bool counts) {
    *out = {row, sign * weight};
    out += counts ? 1 : 0;
  };
  const float slope = softened(offset * scale.per_spread, even_spreads);
  write(scale.slope_row, slope, std::abs(slope) > 0);
  const float place =
      std::min(std::max(softened(offset * scale.per_knot, scale.even), scale.lowest), scale.highest);
  const auto knot = static_cast<std::int32_t>(place);
  const float rest = std::abs(place - static_cast<float>(knot));
  write(scale.usual_row + knot, 1 - rest, knot != 0);
  write(scale.usual_row + knot + (place > 0 ? 1 : -1), rest, rest > 0);
  return out;
}

std::span<const Input> Encoding::inputs(std::span<const float> values, Room& room) const {
  const std::span senses = differences(values, usual_, room);
  Input* out = room.inputs.data();
  for (const std::uint32_t sense : senses) out = write_inputs(sense, values[sense], 1, out);
  return {room.inputs.data(), out};
}

std::span<const Input> Encoding::changes(std::span<const float> from, std::span<const float> to,
                                         Room& room) const {
  const std::span senses = differences(from, to, room);
  Input* out = room.inputs.data();
  for (const std::uint32_t sense : senses)
    out = write_inputs(sense, to[sense], 1, write_inputs(sense, from[sense], -1, out));
  return {room.inputs.data(), out};
}

}  // namespace oddsmith::players::learned
