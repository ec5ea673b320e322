// The battery on one stream. Its work is one item, since a stream can only be read from its start.
#pragma once

#include "oddsmith/battery/battery.h"
#include "oddsmith/run/work.h"

namespace oddsmith::run {

Options battery_options(battery::Request& budget);

struct RngTestRequest : WorkRequest {
  std::string generator;
  bool from_stdin = false;
  std::string file;
  std::optional<unsigned> word, bits;
  battery::Request budget;

  Options options() override;
  std::unique_ptr<Work> work(const Host& host) const override;
};

struct RngTestResult {
  std::string name;  // of the generator or the file
  battery::Result battery;
  Status status = Status::done;
};

RngTestResult perform(const RngTestRequest& request, const Host& host);

}  // namespace oddsmith::run
