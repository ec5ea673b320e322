// The LED table in the terminal, as it runs.
#pragma once

#include <fmt/format.h>

#include <sys/ioctl.h>
#include <unistd.h>
#include <chrono>
#include <thread>

#include "oddsmith/report/table/table_picture.h"
#include "oddsmith/report/text/text.h"
#include "tools/cli/terminal.h"

namespace oddsmith::cli {

// Shows a run on the terminal's second screen, which leaves the first as it was.
class LiveTable {
 public:
  explicit LiveTable(const table::Look& look) : look_(look) { print_bytes("\033[?1049h\033[?25l"); }
  LiveTable(const LiveTable&) = delete;
  LiveTable& operator=(const LiveTable&) = delete;
  ~LiveTable() { std::fputs("\033[?25h\033[?1049l", stdout); }

  void show(table::Run& run, std::uint64_t generations) {
    table::Board before(run.board().size);
    for (;;) {
      table::Board after = run.board();
      const std::string status =
          fmt::format("Generation {}, {}. Ctrl-C stops.", report::grouped(run.generations()),
                      report::counted(run.reseeds(), "reseed"));
      for (unsigned phase = 1; phase <= look_.phases && !run.is_cancelled(); ++phase) {
        draw(table::faded_board(before, after, phase, look_.phases), status);
      }
      if (run.generations() == generations || run.is_cancelled()) return;
      before = std::move(after);
      run.advance(1);
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  void draw(const table::Board& board, const std::string& status) {
    winsize window{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_row == 0) window = {24, 80, 0, 0};
    print_bytes(fmt::format("\033[H{}\033[K\n{}\033[J", status.substr(0, window.ws_col - 1),
                            report::terminal_picture(board, look_, window.ws_col, window.ws_row - 1)));
    // After a pause it carries on at its rate, without hurrying to catch up.
    due_ = std::max(Clock::now(), due_ + std::chrono::microseconds(1'000'000 / look_.frames_a_second));
    std::this_thread::sleep_until(due_);
  }

  const table::Look& look_;
  Clock::time_point due_ = Clock::now();
};

}  // namespace oddsmith::cli
