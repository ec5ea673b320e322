#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <thread>

#include "oddsmith/io/board_file.h"
#include "oddsmith/io/files.h"
#include "oddsmith/io/numbers.h"
#include "oddsmith/report/table.h"
#include "oddsmith/report/text.h"
#include "tools/cli/command.h"
#include "tools/cli/table_flags.h"

namespace oddsmith::cli {
namespace {

// Shows a run on the terminal's second screen, which leaves the first as it was.
class LiveTable {
 public:
  LiveTable(const report::TableLook& look, const parallel::Control& control)
      : look_(look), control_(control) {
    print("\033[?1049h\033[?25l");
  }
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
      for (unsigned phase = 1; phase <= look_.phases && !control_.cancelled(); ++phase) {
        draw(table::faded_board(before, after, phase, look_.phases), status);
      }
      if (run.generations() == generations || control_.cancelled()) return;
      before = std::move(after);
      run.advance(1);
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  void draw(const table::Board& board, const std::string& status) {
    winsize window{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_row == 0) window = {24, 80, 0, 0};
    print(fmt::format("\033[H{}\033[K\n{}\033[J", status.substr(0, window.ws_col - 1),
                      report::terminal_picture(board, look_, window.ws_col, window.ws_row - 1)));
    // After a pause it carries on at its rate, without hurrying to catch up.
    due_ = std::max(Clock::now(), due_ + std::chrono::microseconds(1'000'000 / look_.frames_a_second));
    std::this_thread::sleep_until(due_);
  }

  const report::TableLook& look_;
  const parallel::Control& control_;
  Clock::time_point due_ = Clock::now();
};

class TableRun : public Command {
 public:
  void declare(Flags& flags) override {
    flags.add("--generations", "N",
              "Print the board after N generations (default: watch it live, or 100 in a pipe)",
              [this](const std::string& given) { generations_ = io::parse_count(given); });
    flags.on("--live", live_, "Watch it even with --generations, or in a pipe");
    flags.text("--out", "BOARD.csv", out_, "Save the last board");
    run_.declare(flags, 255);
    machine_.declare(flags);
    add_json_flag(flags, json_);
  }

  Exit run() override {
    if (live_ && json_)
      throw std::invalid_argument("--live and --json both need standard output; choose one");
    const bool live = live_ || (!json_ && !generations_ && isatty(STDOUT_FILENO) != 0);
    const table::RunRequest request = run_.request();
    parallel::Control control = machine_.control();
    if (live) control.progress = nullptr;
    table::Run run(request, control);
    if (live) {
      LiveTable(run_.look(), control)
          .show(run, generations_.value_or(std::numeric_limits<std::uint64_t>::max()));
    } else {
      run.advance(generations_.value_or(100));
    }

    const table::RunResult result = run.result();
    if (!out_.empty()) io::write_file(out_, io::board_csv(result.board));
    print(json_ ? report::json_text(report::table_run_json(request, result))
                : report::table_run_text(request, result));
    return control.cancelled() && (generations_ || !live) ? Exit::interrupted : Exit::done;
  }

 private:
  TableRunFlags run_;
  MachineFlags machine_;
  std::optional<std::uint64_t> generations_;
  std::string out_;
  bool live_ = false;
  bool json_ = false;
};

const Registration<TableRun> table_run("table run",
                                       "Watch the table in the terminal, or step it and print it");

}  // namespace
}  // namespace oddsmith::cli
