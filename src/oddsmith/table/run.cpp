#include "oddsmith/table/run.h"

#include <algorithm>
#include <utility>

namespace oddsmith::table {

Run::Run(const RunRequest& request, parallel::Control control)
    : size_(request.from ? request.from->size : request.size),
      start_cells_(start_cells_for(size_, request.start_cells)),
      reseed_(request.reseed),
      control_(std::move(control)),
      random_(request.seed, request.start),
      stepper_(size_, request.rule, control_.jobs) {
  // Drawn even if it is not used, so that the reseeds are the same with and without a given board.
  const Board start = random_start(random_, start_cells_, size_);
  stepper_.load(request.from ? *request.from : start);
}

void Run::advance(std::uint64_t generations) {
  constexpr std::uint64_t cells_between_checks = std::uint64_t{1} << 28;
  const std::uint64_t slice = std::max<std::uint64_t>(32, cells_between_checks / (size_.cells() + 1024));
  for (std::uint64_t left = generations; left != 0 && !control_.cancelled();) {
    if (control_.progress) control_.progress(generations - left, generations);
    const std::uint64_t wanted = std::min(left, slice);
    std::uint64_t done = stepper_.advance(wanted);
    if (done < wanted && reseed_) {
      stepper_.load(random_start(random_, start_cells_, size_));
      ++reseeds_;
      ++done;
    } else if (done < wanted) {
      done = left;
    }
    generations_ += done;
    left -= done;
  }
}

RunResult Run::result() const {
  RunResult result{board(), State::changing, generations_, reseeds_};
  if (Stepper(stepper_).advance(1) == 0) {
    result.state = std::ranges::max(result.board.heats) == 0 ? State::dead : State::frozen;
  }
  return result;
}

}  // namespace oddsmith::table
