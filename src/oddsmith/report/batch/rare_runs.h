// The figure of --rare in each run of a sweep or a job.
#pragma once

#include "oddsmith/report/json.h"
#include "oddsmith/report/text/text.h"

namespace oddsmith::report {

class RareRuns {
 public:
  // A result without the figure adds nothing.
  void add(const std::string& name, const Json& constants, const Json& result);

  // Empty if no run has the figure.
  const std::string& title() const { return title_; }
  const TextTable& table() const { return table_; }

 private:
  std::string title_, first_outcome_;
  TextTable table_{"ll"};
};

// A swept value, as a table shows it.
std::string setting_cell(const Json& value);

}  // namespace oddsmith::report
