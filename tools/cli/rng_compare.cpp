#include <algorithm>
#include <iterator>

#include "oddsmith/report/battery.h"
#include "oddsmith/report/html/generators_page.h"
#include "tools/cli/command.h"
#include "tools/cli/report_files.h"
#include "tools/cli/rng_flags.h"

namespace oddsmith::cli {
namespace {

class RngCompare : public Command {
 public:
  void declare(Flags& flags) override {
    flags.list("NAME", "NAME", names_, "Generators that `rng list` shows (default all)");
    add_battery_flags(flags, request_);
    machine_.declare(flags);
    add_json_flag(flags, json_);
    files_.declare(flags);
  }

  // The table is the answer, so a weak generator in it is no failure of the command.
  Exit run() override {
    std::vector<battery::Generator> chosen;
    std::ranges::transform(names_, std::back_inserter(chosen), battery::find_generator);
    if (chosen.empty()) chosen.assign(battery::generators().begin(), battery::generators().end());
    const auto rows = battery::compare(chosen, request_, machine_.control());
    files_.deliver(json_ ? report::json_text(report::comparison_json(rows)) : report::comparison_text(rows),
                   [&] { return report::html::generators_page(rows, request_); });
    return rows.size() < chosen.size() ? Exit::interrupted : Exit::done;
  }

 private:
  std::vector<std::string> names_;
  battery::Request request_;
  MachineFlags machine_;
  bool json_ = false;
  ReportFiles files_;
};

const Registration<RngCompare> rng_compare("rng compare", "Tabulate the speed and quality of generators");

}  // namespace
}  // namespace oddsmith::cli
