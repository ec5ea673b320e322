// Rule settings, ranked. The items of its work are random starts, which every rule runs.
#pragma once

#include "oddsmith/run/table/board_request.h"
#include "oddsmith/run/work.h"
#include "oddsmith/table/sweep.h"

namespace oddsmith::run {

struct TableSweepRequest : WorkRequest, BoardRequest {
  std::vector<std::uint8_t> shifts = {1, 2, 3, 4, 5, 6};
  std::vector<std::uint8_t> hots = {1, 32, 64};
  std::vector<std::uint8_t> explodes = {128, 192, 250};
  std::uint64_t starts = 2000;
  std::uint64_t generations = table::SweepRequest{}.generations;
  std::uint64_t top = 60;

  Options options() override;
  std::unique_ptr<Work> work(const Host& host) const override;
};

struct TableSweepResult {
  table::SweepRequest swept;
  table::SweepResult tallies;
  std::uint64_t top = 0;  // how many rules a summary lists
  Status status = Status::done;
};

TableSweepResult perform(const TableSweepRequest& request, const Host& host);

}  // namespace oddsmith::run
