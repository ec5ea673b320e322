// How a quicktest and a threadtest run: once or at each value of a sweep, to a count or to a precision.
#pragma once

#include "oddsmith/rare/estimate.h"
#include "oddsmith/run/story/constant_sweep.h"
#include "oddsmith/run/work.h"

namespace oddsmith::run {

class StoryWork : public Work {
 public:
  struct Plan {
    std::uint64_t seed = 0;
    std::uint64_t samples = 0;
    threads::WatchLimit watching = {};
    // To a flag that is idle or misleads. It stops new work only, as a stored job cannot be edited.
    std::string objection = {};
    bool with_details = true;  // as the request's
    bool has_usual_samples = false;
    std::optional<rare::Question> rare = {};  // only of a threadtest
  };

  explicit StoryWork(Plan plan) : plan_(std::move(plan)) {}

  void rehearse() override;
  // Of work that has played nothing.
  virtual std::unique_ptr<StoryWork> with_constants(const threads::Constants& constants) const = 0;
  // With a `width`, plays only until no share's interval is wider, and makes that the plan.
  WorkResult complete_to(std::optional<double> width, const Host& host);

  // Once it is prepared: the most samples that its player should be given, if nobody said how many.
  virtual std::uint64_t bearable_samples() const { return max_samples; }
  // Changes the plan.
  virtual void set_samples(std::uint64_t samples) { plan_.samples = samples; }
  virtual bool partial() const = 0;
  // Each is a part of the samples played.
  virtual std::vector<std::uint64_t> share_counts() const = 0;

 protected:
  Plan plan_;
};

struct StoryTestRequest : WorkRequest, StoryRequest {
  std::optional<double> precision;
  std::vector<ConstantSweep> sweeps;
  std::optional<std::uint64_t> watched;
  // Pins, Sobol indices, watched values and diagnoses, which a table of a sweep does not show.
  bool with_details = true;

  Options run_options();
  StoryWork::Plan plan() const;
  virtual std::unique_ptr<StoryWork> story_work(const Host& host) const = 0;
  std::unique_ptr<Work> work(const Host& host) const final { return story_work(host); }
  // Of a request that sweeps nothing.
  WorkResult one_result(const Host& host) const;
};

// Hands over the result of each combination of the swept values in turn, and returns the worst status.
Status sweep(const StoryTestRequest& request, const Host& host,
             const std::function<void(const threads::Constants&, const WorkResult&)>& take);

}  // namespace oddsmith::run
