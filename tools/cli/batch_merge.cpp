#include "tools/cli/batch_flags.h"
#include "tools/cli/batch_job.h"

namespace oddsmith::cli {
namespace {

class BatchMerge : public Command {
 public:
  void declare(Flags& flags) override {
    flags.text("DIR", "DIR", path_, "The job's output folder").required();
    results_.declare(flags);
    machine_.declare(flags);
  }

  Exit run() override {
    batch::Folder folder(path_, work_of);
    return results_.merge(folder, batch_control(machine_));
  }

 private:
  std::string path_;
  ResultFlags results_;
  MachineFlags machine_;
};

const Registration<BatchMerge> batch_merge("batch merge", "Join a job's shards into JSON and a tidy CSV");

}  // namespace
}  // namespace oddsmith::cli
