// The commands for the LED table's automaton.
#include "oddsmith/report/table/table.h"
#include "oddsmith/base/error.h"
#include "oddsmith/io/board/board_file.h"
#include "oddsmith/os/files.h"
#include "tools/cli/command.h"
#include "tools/cli/live_table.h"

namespace oddsmith::cli {
namespace {

void refuse_idle_starts(const run::TableRequest& request, const Console& console) {
  console.refuse_idle(!request.from.empty() && !request.reseed, {"--seed", "--start", "--start-cells"},
                      "with --from and --no-reseed, which leave no random start");
}

struct TableRunCommand : run::TableRunRequest {
  bool live = false;
  std::string out;

  run::Options options() {
    return {TableRunRequest::options(),
            run::flag("--live", live, "Watch it even with --generations, or in a pipe").printing(),
            run::output("--out", "BOARD.csv", out, "Save the last board")};
  }
};

run::Status run_table(TableRunCommand& request, Console& console) {
  const bool is_watched =
      request.live || (console.prints_summary() && !request.generations && isatty(STDOUT_FILENO) != 0);
  console.refuse_idle(!is_watched, {"--knob", "--phases", "--fps", "--raw-colours"},
                      "unless the table is watched; add --live");
  refuse_idle_starts(request, console);
  std::function<void(table::Run&)> watcher;
  if (is_watched)
    watcher = [&](table::Run& run) {
      LiveTable(request.look).show(run, request.generations.value_or(UINT64_MAX));
    };
  const auto result = run::perform(request, console.host(), watcher);
  if (!request.out.empty()) write_text(request.out, io::board_csv(result.last.board));
  console.show(views_of(result, report::table_run_text, report::table_run_json));
  if (request.live) print(report::table_run_text(result));
  return result.status;
}

struct TableRenderCommand : run::TableRenderRequest {
  std::string gif;

  run::Options options() {
    return {run::output("--gif", "FILE", gif, "The animated GIF to write").required(),
            TableRenderRequest::options()};
  }
};

run::Status render_table(TableRenderCommand& request, Console& console) {
  refuse_idle_starts(request, console);
  if (request.gif == "-" && isatty(STDOUT_FILENO) != 0)
    throw Error("a GIF is raw bytes: send them to a file or a pipe");
  auto [run, cell_pixels] = run::perform(request, console.host());
  const std::string gif = report::table_gif(run, request.generations, request.look, cell_pixels);
  if (request.gif == "-") {
    print_bytes(gif);
    return run::Status::done;
  }
  os::write_file(request.gif, gif);
  const std::uint64_t frames = (request.generations + 1) * request.look.phases;
  report::Json json = report::json_document("table render");
  json.update({{"frames", frames}, {"bytes", gif.size()}});
  print(console.json ? report::json_text(json)
                     : fmt::format("Wrote {}: {}, {}\n", printable(request.gif),
                                   report::counted(frames, "frame"), report::counted(gif.size(), "byte")));
  return run::Status::done;
}

run::Status sweep_rules(run::TableSweepRequest& request, Console& console) {
  console.refuse_idle(!console.prints_summary(), {"--top"}, "unless the summary is printed");
  return show<run::TableSweepRequest, report::table_sweep_text, report::table_sweep_json,
              report::table_sweep_page>(request, console);
}

const std::array table_commands = {
    add_group("table", "The LED table's automaton: watch it, draw it, compare rules"),
    add_command("table run", "Watch the table in the terminal, or step it and print it",
                {Flag::machine, Flag::json}, run_table),
    add_command("table render", "Draw the table as an animated GIF", {Flag::json}, render_table),
    add_command("table sweep", "Rank rule settings by how seldom they die, freeze or cycle",
                {Flag::machine, Flag::json, Flag::html}, sweep_rules)};

}  // namespace
}  // namespace oddsmith::cli
