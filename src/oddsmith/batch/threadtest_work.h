// A threadtest. Its items are threads.
#pragma once

#include "oddsmith/batch/story_work.h"
#include "oddsmith/report/threadtest.h"

namespace oddsmith::batch {

class ThreadtestWork final : public StoryWork {
 public:
  ThreadtestWork(story::Story story, std::vector<story::Expectation> expectations, const StoryPlan& plan);

  Extent extent() const override { return {plan_.samples}; }
  void play(parallel::Range items, const parallel::Control& control) override;
  std::string saved() const override;
  void merge(std::string_view saved) override;
  nlohmann::ordered_json json() const override;
  bool failed() const override;
  bool partial() const override { return tally_.threads < plan_.samples; }

  // Refers to this object.
  report::ThreadtestRun report() const;

 private:
  std::vector<std::uint64_t> share_counts() const override;

  std::vector<story::Expectation> expectations_;
  story::ThreadTally tally_;
};

}  // namespace oddsmith::batch
