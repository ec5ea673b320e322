// The commands for the LED table's automaton.
#include "oddsmith/report/table/table.h"
#include "oddsmith/base/error.h"
#include "oddsmith/io/board/board_file.h"
#include "oddsmith/os/files.h"
#include "tools/cli/command.h"
#include "tools/cli/live_table.h"

namespace oddsmith::cli {
namespace {

struct TableRunCommand : run::TableRunRequest {
  bool live = false;
  std::string out;

  run::Options options() {
    return {TableRunRequest::options(),
            run::flag("--live", live, "Watch it even with --generations, or in a pipe"),
            run::text("--out", "BOARD.csv", out, "Save the last board")};
  }
};

run::Status run_table(TableRunCommand& request, Console& console) {
  if (request.live && console.json) throw Error("--live and --json both need standard output; choose one");
  std::function<void(table::Run&)> watcher;
  if (request.live || (!console.json && !request.generations && isatty(STDOUT_FILENO) != 0))
    watcher = [&](table::Run& run) {
      LiveTable(request.look).show(run, request.generations.value_or(UINT64_MAX));
    };
  const auto result = run::perform(request, console.host(), watcher);
  if (!request.out.empty()) os::write_file(request.out, io::board_csv(result.last.board));
  console.show(views_of(result, report::table_run_text, report::table_run_json));
  return result.status;
}

struct TableRenderCommand : run::TableRenderRequest {
  std::string gif;

  run::Options options() {
    return {run::text("--gif", "FILE", gif, "The animated GIF to write").required(),
            TableRenderRequest::options()};
  }
};

run::Status render_table(TableRenderCommand& request, Console& console) {
  auto [run, cell_pixels] = run::perform(request, console.host());
  const std::string gif = report::table_gif(run, request.generations, request.look, cell_pixels);
  if (request.gif == "-") {
    print(gif);
    return run::Status::done;
  }
  os::write_file(request.gif, gif);
  const std::uint64_t frames = (request.generations + 1) * request.look.phases;
  report::Json json = report::json_document("table render");
  json.update({{"frames", frames}, {"bytes", gif.size()}});
  print(console.json ? report::json_text(json)
                     : fmt::format("Wrote {}: {}, {}\n", report::printable(request.gif),
                                   report::counted(frames, "frame"), report::counted(gif.size(), "byte")));
  return run::Status::done;
}

const std::array table_commands = {
    add_group("table", "The LED table's automaton: watch it, draw it, compare rules"),
    add_command("table run", "Watch the table in the terminal, or step it and print it",
                {Flag::machine, Flag::json}, run_table),
    add_command("table render", "Draw the table as an animated GIF", {Flag::json}, render_table),
    add_command("table sweep", "Rank rule settings by how seldom they die, freeze or cycle",
                {Flag::machine, Flag::json, Flag::html},
                show<run::TableSweepRequest, report::table_sweep_text, report::table_sweep_json,
                     report::table_sweep_page>)};

}  // namespace
}  // namespace oddsmith::cli
