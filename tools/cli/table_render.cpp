#include <fmt/format.h>

#include <algorithm>

#include "oddsmith/io/files.h"
#include "oddsmith/report/json.h"
#include "oddsmith/report/text.h"
#include "tools/cli/command.h"
#include "tools/cli/table_flags.h"

namespace oddsmith::cli {
namespace {

class TableRender : public Command {
 public:
  void declare(Flags& flags) override {
    flags.text("--gif", "FILE", path_, "The animated GIF to write").required();
    flags.count("--generations", generations_, "Generations after the first");
    flags.count("--skip", skip_, "Generations to run before the first");
    flags.count("--cell-pixels", cell_pixels_, "", 2, 256).help =
        "The width of a hexagon (default 24, less on large boards)";
    run_.declare(flags, report::max_gif_frames_a_second);
    add_json_flag(flags, json_);
  }

  Exit run() override {
    const table::RunRequest request = run_.request();
    const std::uint32_t longer_side = std::max(request.size.width, request.size.height);
    const std::uint32_t cell_pixels =
        cell_pixels_ != 0 ? cell_pixels_ : std::clamp(800 / longer_side, 2U, 24U);
    table::Run run(request);
    run.advance(skip_);
    const std::string gif = report::table_gif(run, generations_, run_.look(), cell_pixels);
    if (path_ == "-") {
      print(gif);
      return Exit::done;
    }
    io::write_file(path_, gif);

    const std::uint64_t frames = (generations_ + 1) * run_.look().phases;
    report::Json json = report::json_document("table render");
    json["frames"] = frames;
    json["bytes"] = gif.size();
    print(json_ ? report::json_text(json)
                : fmt::format("Wrote {}: {}, {}\n", report::printable(path_),
                              report::counted(frames, "frame"), report::counted(gif.size(), "byte")));
    return Exit::done;
  }

 private:
  TableRunFlags run_;
  std::string path_;
  std::uint64_t generations_ = 20;
  std::uint64_t skip_ = 0;
  std::uint64_t cell_pixels_ = 0;
  bool json_ = false;
};

const Registration<TableRender> table_render("table render", "Draw the table as an animated GIF");

}  // namespace
}  // namespace oddsmith::cli
