// One table through time, to print or to draw.
#pragma once

#include "oddsmith/run/host.h"
#include "oddsmith/run/table/board_request.h"

namespace oddsmith::run {

struct TableRequest : BoardRequest {
  std::string from;
  std::uint64_t start = 0;
  bool reseed = true;
  table::Rule rule;
  table::Look look;

  Options table_options(std::uint8_t most_frames_a_second);
  table::RunRequest load_table(const Host& host) const;
};

struct TableRunRequest : TableRequest {
  std::optional<std::uint64_t> generations;

  Options options();
};

struct TableRunResult {
  table::RunRequest begun;
  table::RunResult last;
  Status status = Status::done;
};

// If there is a `watcher`, it advances the run itself, as it shows it.
TableRunResult perform(const TableRunRequest& request, const Host& host,
                       const std::function<void(table::Run&)>& watcher = nullptr);

struct TableRenderRequest : TableRequest {
  std::uint64_t generations = 20;
  std::uint64_t skip = 0;
  std::optional<std::uint32_t> cell_pixels;

  Options options();
};

struct TableRenderResult {
  table::Run run;  // at the first generation to draw
  std::uint32_t cell_pixels = 0;
};

TableRenderResult perform(const TableRenderRequest& request, const Host& host);

}  // namespace oddsmith::run
