#include <fmt/format.h>

#include <set>
#include <sstream>

#include "oddsmith/batch/sweep_work.h"
#include "oddsmith/report/html/runs_page.h"
#include "oddsmith/report/table.h"
#include "tools/cli/batch_command.h"
#include "tools/cli/report_files.h"
#include "tools/cli/table_flags.h"

namespace oddsmith::cli {
namespace {

// "4", "1,32,64", "1:6" or "128:250:20", and any mixture.
std::vector<std::uint8_t> parse_swept_values(const std::string& text, std::uint8_t least, std::uint8_t most) {
  std::set<std::uint8_t> values;
  std::istringstream items(text + ",");
  for (std::string item; std::getline(items, item, ',');) {
    std::vector<std::string> parts;
    std::istringstream range(item + ":");
    for (std::string part; std::getline(range, part, ':');) parts.push_back(part);
    const unsigned first = parse_table_byte(parts[0], least, most);
    const unsigned last = parts.size() > 1 ? parse_table_byte(parts[1], least, most) : first;
    const unsigned step = parts.size() > 2 ? parse_table_byte(parts[2], 1, 255) : 1;
    if (parts.size() > 3 || first > last) {
      throw std::invalid_argument(fmt::format("'{}' is not a range such as 1:6 or 128:250:20", item));
    }
    for (unsigned value = first; value <= last; value += step) values.insert(value);
  }
  return {values.begin(), values.end()};
}

class TableSweep : public BatchCommand {
 public:
  void declare(Flags& flags) override {
    const auto swept = [&flags](const char* name, std::vector<std::uint8_t>& values, std::uint8_t least,
                                std::uint8_t most) {
      flags.add(
          name, "LIST",
          fmt::format("Values to try, and ranges FIRST:LAST[:STEP] (default {})", fmt::join(values, ",")),
          [&values, least, most](const std::string& given) {
            values = parse_swept_values(given, least, most);
          });
    };
    swept("--shift", shifts_, 0, table::max_shift);
    swept("--hot", hots_, 0, 255);
    swept("--explode", explodes_, 1, 255);
    flags.count("--samples", starts_, "Random starts for each setting", 1, table::max_sweep_starts);
    flags.count("--generations", generations_, "How long a start must last", 1, table::max_sweep_generations);
    flags.count("--top", top_, "Settings to print; JSON has all", 1);
    board_.declare(flags);
    machine_.declare(flags);
    add_json_flag(flags, json_);
    files_.declare(flags);
  }

  Exit run() override {
    batch::SweepWork sweep = load();
    sweep.play({0, starts_}, machine_.control());
    const auto page = [&] {
      report::html::RunsPage runs;
      runs.add("", report::Json::object(), sweep.json());
      return runs.page("table sweep", "Rules for the LED table",
                       report::table_sweep_setting(sweep.request(), sweep.result()));
    };
    files_.deliver(json_ ? report::json_text(sweep.json())
                         : report::table_sweep_text(sweep.request(), sweep.result(), top_),
                   page);
    return sweep.result().starts < starts_ ? Exit::interrupted : Exit::done;
  }

  std::unique_ptr<BatchCommand> fresh() const override { return std::make_unique<TableSweep>(); }
  std::unique_ptr<batch::Work> work() override { return std::make_unique<batch::SweepWork>(load()); }

 private:
  batch::SweepWork load() const {
    return {{board_.size(), table::rule_grid(shifts_, hots_, explodes_), board_.start_cells(), board_.seed(),
             generations_},
            starts_};
  }

  BoardFlags board_;
  MachineFlags machine_;
  std::vector<std::uint8_t> shifts_ = {1, 2, 3, 4, 5, 6};
  std::vector<std::uint8_t> hots_ = {1, 32, 64};
  std::vector<std::uint8_t> explodes_ = {128, 192, 250};
  std::uint64_t starts_ = 2000;
  std::uint64_t generations_ = table::SweepRequest{}.generations;
  std::uint64_t top_ = 60;
  bool json_ = false;
  ReportFiles files_;
};

const Registration<TableSweep> table_sweep("table sweep",
                                           "Rank rule settings by how seldom they die, freeze or cycle");

}  // namespace
}  // namespace oddsmith::cli
