// The JSON of a sweep or a job. Its runs wait in a spool, so that memory stays level and a failure prints
// none.
#pragma once

#include "oddsmith/os/spool.h"
#include "oddsmith/report/batch/batch.h"

namespace oddsmith::cli {

class SpooledRuns {
 public:
  explicit SpooledRuns(std::filesystem::path folder = {}) : spool_(std::move(folder)) {}

  void add(const report::Json& run) { spool_.append(list_.next(run)); }

  // The document, with the runs as its last member. It is printable as it is.
  void send(report::Json document, const os::Sink& sink) const {
    const auto [before, after] = list_.around(std::move(document));
    sink(before);
    spool_.send(sink);
    sink(after);
  }

 private:
  report::RunsJson list_;
  os::Spool spool_;
};

}  // namespace oddsmith::cli
