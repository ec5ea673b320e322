#include "oddsmith/run/dice/audit.h"

namespace oddsmith::run {

Options AuditRequest::options() {
  return {
      input("LOG", "FILE", log, "Recorded rolls: CSV, TSV, spaces or .xlsx; - for standard input").required(),
      text("--dice", "DICE", reading.dice, "What was thrown, such as d20, 2d6, 4dF, 4d6kh3 or 12d6>=5"),
      texts("--column", "NAME", reading.columns,
            "The columns of rolls or counts, by name or number: roll, or red,white"),
      text("--by", "NAME", reading.by, "Compare the players or dice that this column names"),
      text("--where", "NAME=VALUE", reading.where, "Read only the rows with this value in this column"),
      flag("--counts", reading.counts, "The file is a table of how often each value came up"),
      flag("--zero-based", reading.zero_based, "The faces are numbered from 0"),
      text("--sheet", "NAME", reading.sheet, "The sheet of an .xlsx file")
          .by_default("the first that holds a number"),
      count("--samples", simulations.count, "Fair logs to simulate").by_default("as many as it takes"),
      seed_option(simulations.seed)};
}

AuditResult perform(const AuditRequest& request, const Host& host) {
  io::DiceLog read = io::read_dice_log(host.open(request.log), request.reading);
  const parallel::Control control = host.control();
  dice::Audit audit = dice::audit(read.log, request.simulations, control);
  const Status status = status_of(control.cancelled(), audit.verdict() == dice::Verdict::biased);
  return {std::move(read), std::move(audit), request.simulations.seed, status};
}

}  // namespace oddsmith::run
