// A threadtest. Its items are threads.
#pragma once

#include "oddsmith/batch/work.h"
#include "oddsmith/report/threadtest.h"

namespace oddsmith::batch {

class ThreadtestWork final : public Work {
 public:
  ThreadtestWork(story::Story story, std::vector<story::Expectation> expectations, std::uint64_t seed,
                 std::uint64_t samples);

  Extent extent() const override { return {samples_}; }
  void play(parallel::Range items, const parallel::Control& control) override;
  std::string saved() const override;
  void merge(std::string_view saved) override;
  nlohmann::ordered_json json() const override;
  bool failed() const override;

  // Refers to this object.
  report::ThreadtestRun report() const;

 private:
  story::Story story_;
  std::vector<story::Expectation> expectations_;
  std::uint64_t seed_;
  std::uint64_t samples_;
  story::ThreadTally tally_;
};

}  // namespace oddsmith::batch
