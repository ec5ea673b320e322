// Runs a program over any number of lanes, a block at a time, on the selected SIMD target.
#pragma once

#include "oddsmith/formula/program.h"
#include "oddsmith/stats/sighting.h"

namespace oddsmith::formula {

// Kernels work on whole pairs of vectors, so every column and the memory need this many spare elements at the
// end. An input's spare elements must hold values that are valid too, and lead to rows that may be written.
inline constexpr std::size_t padding = 2 * simd::stream_lanes;

// Offsets from Bindings::first_item are below this.
inline constexpr std::size_t max_lanes = 1U << 24;

// What the instructions read and write outside the registers.
struct Bindings {
  std::uint64_t seed = 0;
  std::uint64_t first_item = 0;  // a multiple of simd::stream_block, if the program has streams
  float* parameters = nullptr;
  std::array<std::uint32_t*, 16> columns = {};
  float* memory = nullptr;
  std::uint64_t* counters = nullptr;
  stats::Sighting* faults = nullptr;
};

// Floats that start on a cache line, all 0 at first. An aligned `new` would leave the heap full of gaps.
class AlignedFloats {
 public:
  explicit AlignedFloats(std::size_t size = 0) : floats_(size + line) {}
  float* data() {
    return floats_.data() + (0 - reinterpret_cast<std::uintptr_t>(floats_.data()) / sizeof(float)) % line;
  }
  std::size_t size() const { return floats_.size() - line; }

 private:
  static constexpr std::size_t line = 64 / sizeof(float);

  std::vector<float> floats_;
};

class Machine {
 public:
  void run(const Program& program, const Bindings& bindings, std::size_t lanes);
  // So far: operations times lanes.
  std::uint64_t work() const { return work_; }

 private:
  std::uint64_t work_ = 0;
  AlignedFloats file_;
  std::vector<simd::LaneStream> streams_;
};

}  // namespace oddsmith::formula
