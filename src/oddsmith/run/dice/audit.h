// Whether recorded dice are rigged.
#pragma once

#include "oddsmith/dice/audit.h"
#include "oddsmith/io/dice_log/dice_log.h"
#include "oddsmith/run/host.h"
#include "oddsmith/run/options.h"

namespace oddsmith::run {

struct AuditRequest {
  std::string log;
  io::LogOptions reading;
  dice::Simulations simulations{.seed = default_seed};

  Options options();
};

struct AuditResult {
  io::DiceLog read;
  dice::Audit audit;
  std::uint64_t seed = 0;
  Status status = Status::done;
};

AuditResult perform(const AuditRequest& request, const Host& host);

}  // namespace oddsmith::run
