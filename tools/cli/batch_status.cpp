#include "oddsmith/batch/folder.h"
#include "tools/cli/batch_job.h"
#include "tools/cli/command.h"
#include "tools/cli/common_flags.h"

namespace oddsmith::cli {
namespace {

class BatchStatus : public Command {
 public:
  void declare(Flags& flags) override {
    flags.text("DIR", "DIR", path_, "The job's output folder").required();
    add_json_flag(flags, json_);
  }

  Exit run() override {
    const report::BatchStatus status = batch::Folder(path_, work_of).survey();
    print(json_ ? report::json_text(report::batch_status_json(status)) : report::batch_status_text(status));
    return Exit::done;
  }

 private:
  std::string path_;
  bool json_ = false;
};

const Registration<BatchStatus> batch_status("batch status",
                                             "Which shards are complete, running, missing or damaged?");

}  // namespace
}  // namespace oddsmith::cli
