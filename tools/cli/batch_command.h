// A command that a batch job can hold. The job's keys go through the command's own flags.
#pragma once

#include <memory>

#include "oddsmith/batch/work.h"
#include "tools/cli/command.h"

namespace oddsmith::cli {

class BatchCommand : public Command {
 public:
  // Another of this kind, with no flags taken.
  virtual std::unique_ptr<BatchCommand> fresh() const = 0;
  // What the flags ask for, with nothing played yet. Call it once.
  virtual std::unique_ptr<batch::Work> work() = 0;
};

}  // namespace oddsmith::cli
