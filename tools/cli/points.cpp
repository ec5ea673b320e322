#include <stdexcept>

#include "oddsmith/io/numbers.h"
#include "oddsmith/report/draws.h"
#include "oddsmith/report/html/points_page.h"
#include "tools/cli/command.h"
#include "tools/cli/common_flags.h"
#include "tools/cli/report_files.h"
#include "tools/cli/sampler_flags.h"

namespace oddsmith::cli {
namespace {

class PointsCommand : public Command {
 public:
  void declare(Flags& flags) override {
    const auto length = [&](const char* name, auto& value, const char* help) -> Flag& {
      return flags.add(name, "X", help,
                       [&value](const std::string& text) { value = io::parse_number(text); });
    };
    add_kind_argument(flags, odds::point_kind_names,
                      [this](std::size_t kind) { request_.kind = static_cast<odds::PointKind>(kind); });
    flags.add("--samples", "N", "How many points (default 256, or what --grid or --radius holds)",
              [this](const std::string& text) { request_.samples = io::parse_count(text); });
    length("--width", request_.area.width, "Of the area (default 1)");
    length("--height", request_.area.height, "Of the area (default 1)");
    kinds_.only_for({"jittered"},
                    flags.add("--grid", "CxR", "columns and rows of cells, such as 8x8",
                              [this](const std::string& text) { request_.grid = parse_grid(text); }));
    kinds_.only_for({"jittered"}, flags.count("--per-cell", request_.per_cell, "points in each cell", 1));
    kinds_.only_for({"poisson"}, length("--radius", request_.radius, "the least distance between points"));
    add_stream_flags(flags, request_.seed, request_.generator);
    flags.on("--csv", csv_, "Print only the points, as x,y rows");
    add_json_flag(flags, json_);
    files_.declare(flags);
  }

  Exit run() override {
    if (json_ && csv_) throw std::invalid_argument("choose --json or --csv, not both");
    kinds_.check(odds::point_kind_names.at(static_cast<std::size_t>(request_.kind)));
    const std::vector<sampling::Point> points = odds::scatter(request_);
    files_.deliver(json_  ? report::points_json_text(request_, points)
                   : csv_ ? report::points_csv(points)
                          : report::points_text(request_, points),
                   [&] { return report::html::points_page(request_, points); });
    return Exit::done;
  }

 private:
  // "8" is 8x8.
  static odds::Grid parse_grid(const std::string& text) {
    const std::size_t by = text.find_first_of("xX");
    return {io::parse_count(text.substr(0, by)),
            io::parse_count(by == text.npos ? text : text.substr(by + 1))};
  }

  KindFlags kinds_;
  odds::ScatterRequest request_;
  bool csv_ = false;
  bool json_ = false;
  ReportFiles files_;
};

const Registration<PointsCommand> points_command("points",
                                                 "Scatter points: plain, jittered, Poisson disk or R2");

}  // namespace
}  // namespace oddsmith::cli
