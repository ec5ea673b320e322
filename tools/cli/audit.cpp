#include "oddsmith/report/audit.h"

#include <cstdio>

#include "oddsmith/io/numbers.h"
#include "oddsmith/report/html/audit_page.h"
#include "tools/cli/command.h"
#include "tools/cli/common_flags.h"
#include "tools/cli/report_files.h"

namespace oddsmith::cli {
namespace {

class AuditCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.text("LOG", "", path_, "Recorded rolls: CSV, TSV, spaces or .xlsx; - for standard input")
        .required();
    flags.text("--dice", "DICE", options_.dice, "What was thrown, such as d20, 2d6, 4dF, 4d6kh3 or 12d6>=5");
    flags.list("--column", "NAME", options_.columns,
               "The columns of rolls or counts, by name or number: roll, or red,white");
    flags.text("--by", "NAME", options_.by, "Compare the players or dice that this column names");
    flags.text("--where", "NAME=VALUE", options_.where, "Read only the rows with this value in this column");
    flags.on("--counts", options_.counts, "The file is a table of how often each value came up");
    flags.on("--zero-based", options_.zero_based, "The faces are numbered from 0");
    flags.text("--sheet", "NAME", options_.sheet, "The sheet of an .xlsx file (default the first)");
    flags.add("--samples", "N", "Fair logs to simulate (default as many as it takes)",
              [this](const std::string& text) { simulations_.count = io::parse_count(text); });
    add_seed_flag(flags, simulations_.seed);
    machine_.declare(flags);
    add_json_flag(flags, json_);
    files_.declare(flags);
  }

  Exit run() override {
    const io::DiceLog read = io::read_dice_log(path_, options_);
    const parallel::Control control = machine_.control();
    const dice::Audit audit = dice::audit(read.log, simulations_, control);
    if (control.cancelled()) return Exit::interrupted;
    const std::string reading = report::reading_text(read);
    files_.deliver(
        json_ ? report::json_text(report::audit_json(audit)) : reading + "\n" + report::audit_text(audit),
        [&] { return report::html::audit_page(read, audit, simulations_.seed); });
    if (json_) std::fputs(reading.c_str(), stderr);
    return audit.verdict() == dice::Verdict::biased ? Exit::failed : Exit::done;
  }

 private:
  std::string path_;
  io::LogOptions options_;
  dice::Simulations simulations_{.seed = default_seed};
  MachineFlags machine_;
  bool json_ = false;
  ReportFiles files_;
};

const Registration<AuditCommand> audit_command("audit", "Test recorded dice: are they rigged, and how?");

}  // namespace
}  // namespace oddsmith::cli
