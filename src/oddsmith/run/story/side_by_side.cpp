#include "oddsmith/run/story/side_by_side.h"

#include "oddsmith/run/packing.h"
#include "oddsmith/run/work_commands.h"

namespace oddsmith::run {
namespace {

class SideBySideWork final : public StoryWork {
 public:
  SideBySideWork(std::vector<std::unique_ptr<StoryWork>> threadtests, const Plan& plan)
      : StoryWork(plan), threadtests_(std::move(threadtests)) {}

  std::unique_ptr<StoryWork> with_constants(const threads::Constants& constants) const override {
    std::vector<std::unique_ptr<StoryWork>> changed;
    changed.reserve(threadtests_.size());
    for (const auto& each : threadtests_) changed.push_back(each->with_constants(constants));
    return side_by_side(std::move(changed), plan_);
  }

  Extent extent() const override { return threadtests_.front()->extent(); }
  void rehearse() override { threadtests_.front()->rehearse(); }
  void prepare(const parallel::Control& control) override {
    for (const auto& each : threadtests_) each->prepare(control);
  }
  void play(parallel::Range items, const parallel::Control& control) override {
    for (const auto& each : threadtests_) each->play(items, control);
  }

  std::string saved() const override {
    std::string bytes;
    for (const auto& each : threadtests_) bytes += pack(each->saved());
    return bytes;
  }

  void merge(std::string_view saved) override {
    Unpacker unpacker(saved);
    for (const auto& each : threadtests_) {
      std::string part;
      unpacker.get(part);
      each->merge(part);
    }
    unpacker.expect_end();
  }

  WorkResult result(const parallel::Control& control) override {
    SideBySideResult all;
    for (const auto& each : threadtests_) {
      auto result = std::get<ThreadtestResult>(each->result(control));
      all.status = std::max(all.status, result.status);
      if (result.tally.threads > 0) all.players.push_back(std::move(result));
    }
    return all;
  }

  std::uint64_t bearable_samples() const override {
    std::uint64_t most = max_samples;
    for (const auto& each : threadtests_) most = std::min(most, each->bearable_samples());
    return most;
  }

  void set_samples(std::uint64_t samples) override {
    StoryWork::set_samples(samples);
    for (const auto& each : threadtests_) each->set_samples(samples);
  }

  bool partial() const override { return std::ranges::any_of(threadtests_, &StoryWork::partial); }

  std::vector<std::uint64_t> share_counts() const override {
    std::vector<std::uint64_t> counts;
    for (const auto& each : threadtests_) std::ranges::copy(each->share_counts(), std::back_inserter(counts));
    return counts;
  }

 private:
  std::vector<std::unique_ptr<StoryWork>> threadtests_;
};

}  // namespace

std::unique_ptr<StoryWork> side_by_side(std::vector<std::unique_ptr<StoryWork>> threadtests,
                                        const StoryWork::Plan& plan) {
  return std::make_unique<SideBySideWork>(std::move(threadtests), plan);
}

}  // namespace oddsmith::run
