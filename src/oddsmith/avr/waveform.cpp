#include "oddsmith/avr/waveform.h"

#include <fmt/format.h>

#include <utility>

namespace oddsmith::avr {
namespace {

constexpr double nanoseconds(std::uint32_t cycles) { return cycles * (1e9 / table::avr_hertz); }

}  // namespace

std::optional<WireFrame> WaveformDecoder::add_pulse(std::uint32_t rose, std::uint32_t high_cycles) {
  std::optional<WireFrame> latched;
  if (rose - fell_ >= table::latch_cycles) latched = finish();
  if (frame_.bits == 0) {
    frame_.first_cycle = rose;
  } else {
    check(timing_.low[bit_], rose - fell_, "low");
  }

  bit_ = 2 * nanoseconds(high_cycles) > timing_.high[0].most_ns + timing_.high[1].least_ns;
  if (frame_.bits++ % 8 == 0) frame_.bytes.push_back(0);
  frame_.bytes.back() = 2 * frame_.bytes.back() + (bit_ ? 1 : 0);
  check(timing_.high[bit_], high_cycles, "high");
  fell_ = rose + high_cycles;
  return latched;
}

std::optional<WireFrame> WaveformDecoder::finish() {
  if (frame_.bits == 0) return std::nullopt;
  return std::exchange(frame_, {});
}

void WaveformDecoder::check(table::Window window, std::uint32_t cycles, const char* level) {
  const double length = nanoseconds(cycles);
  if ((window.least_ns <= length && length <= window.most_ns) || !frame_.fault.empty()) return;
  frame_.fault = fmt::format("bit {}, a {:d}, was {} for {} ns, outside {} to {}", frame_.bits - 1, bit_,
                             level, length, window.least_ns, window.most_ns);
}

}  // namespace oddsmith::avr
