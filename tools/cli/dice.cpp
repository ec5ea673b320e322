// The commands for recorded dice.
#include "oddsmith/report/dice/audit.h"
#include "oddsmith/report/dice/chance.h"
#include "tools/cli/command.h"

namespace oddsmith::cli {
namespace {

run::Status audit(run::AuditRequest& request, Console& console) {
  console.refuse_idle(request.simulations.count == 0, {"--seed"}, "when no logs are simulated");
  const auto result = run::perform(request, console.host());
  if (result.status == run::Status::interrupted) return result.status;
  const std::string reading = report::reading_text(result.read);
  console.show({[&] { return reading + "\n" + report::audit_text(result.audit); },
                [&] { return report::audit_json(result); },
                [&] { return report::html::audit_page(result); }});
  if (console.json) print_aside(reading);
  return result.status;
}

const std::array dice_commands = {
    add_command("audit", "Test recorded dice: are they rigged, and how?",
                {Flag::machine, Flag::json, Flag::html}, audit),
    add_command("chance", "The exact chance of a count, or of two counts together", {Flag::json},
                show<run::ChanceRequest, report::chance_text, report::chance_json>)};

}  // namespace
}  // namespace oddsmith::cli
