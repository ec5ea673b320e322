#include "oddsmith/run/work_commands.h"

#include "oddsmith/base/error.h"

namespace oddsmith::run {

std::unique_ptr<WorkRequest> work_request(std::string_view command) {
  if (command == "quicktest") return std::make_unique<QuicktestRequest>();
  if (command == "rng test") return std::make_unique<RngTestRequest>();
  if (command == "table sweep") return std::make_unique<TableSweepRequest>();
  if (command == "threadtest") return std::make_unique<ThreadtestRequest>();
  throw Error("a job cannot hold '{}'; its commands are quicktest, rng test, table sweep, threadtest",
              command);
}

WorkResult Work::complete(const parallel::Control& control) {
  play({0, extent().items}, control);
  return result(control);
}

}  // namespace oddsmith::run
