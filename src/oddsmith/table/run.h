// One table through time. As in the firmware, a generation that would repeat the last one, because the board
// is dead or frozen, is a new random start instead.
#pragma once

#include <cstdint>
#include <optional>

#include "oddsmith/parallel/driver.h"
#include "oddsmith/table/board.h"
#include "oddsmith/table/stepper.h"

namespace oddsmith::table {

struct RunRequest {
  Size size;  // `from` has its own
  Rule rule;
  std::optional<StartCells> start_cells;
  std::uint64_t seed = 1;
  std::uint64_t start = 0;    // which of the seed's starts
  std::optional<Board> from;  // takes the place of the first start
  bool reseed = true;
};

inline constexpr std::uint8_t max_gif_frames_a_second = 50;  // browsers slow down anything faster

// How a run is shown on a screen.
struct Look {
  std::uint8_t knob = 64;
  std::uint8_t phases = default_phases;
  std::uint8_t frames_a_second = default_frames_a_second;
  bool raw_colours = false;  // the bytes that the LEDs get, which look too dark on a screen
};

enum class State { changing, dead, frozen };

struct RunResult {
  Board board;
  State state = State::changing;
  std::uint64_t generations = 0;
  std::uint64_t reseeds = 0;
};

class Run {
 public:
  // Throws Error for a setting outside its limits.
  explicit Run(const RunRequest& request, parallel::Control control = {});

  // Stops early if cancelled.
  void advance(std::uint64_t generations);

  Board board() const { return stepper_.board(); }
  std::uint64_t generations() const { return generations_; }
  std::uint64_t reseeds() const { return reseeds_; }
  bool is_cancelled() const { return control_.cancelled(); }
  RunResult result() const;

 private:
  Size size_;
  StartCells start_cells_;
  bool reseed_;
  parallel::Control control_;
  StartRandom random_;
  Stepper stepper_;
  std::uint64_t generations_ = 0;
  std::uint64_t reseeds_ = 0;
};

}  // namespace oddsmith::table
