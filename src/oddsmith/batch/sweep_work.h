// A table sweep. Its items are random starts, which every rule runs.
#pragma once

#include "oddsmith/batch/work.h"
#include "oddsmith/table/sweep.h"

namespace oddsmith::batch {

class SweepWork final : public Work {
 public:
  // Throws std::invalid_argument for a setting outside its limits.
  SweepWork(table::SweepRequest request, std::uint64_t starts);

  Extent extent() const override;
  void play(parallel::Range items, const parallel::Control& control) override;
  std::string saved() const override;
  void merge(std::string_view saved) override;
  nlohmann::ordered_json json() const override;

  const table::SweepRequest& request() const { return request_; }
  const table::SweepResult& result() const { return result_; }

 private:
  table::SweepRequest request_;
  std::uint64_t starts_;
  table::SweepResult result_;
};

}  // namespace oddsmith::batch
