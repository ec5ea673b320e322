#include "oddsmith/run/story/compare.h"

#include "oddsmith/run/packing.h"
#include "oddsmith/run/story/comparison.h"
#include "oddsmith/run/work_commands.h"

namespace oddsmith::run {
namespace {

class CompareWork final : public Work {
 public:
  CompareWork(CompareRequest request, const Host& host) {
    // The samples are settled before any player is found, so that the job can be cut.
    for (; request.whose_turn < request.turns(); ++request.whose_turn)
      request.samples = comparisons_.emplace_back(request, host).samples();
    extent_ = {*request.samples};
  }

  Extent extent() const override { return extent_; }
  // The stories as written show their mistakes, and a player may take long to find.
  void rehearse() override { comparisons_.front().play({0, 1}, {.jobs = 1}); }
  void prepare(const parallel::Control& control) override {
    for (Comparison& each : comparisons_) each.find_players(control);
  }
  void play(parallel::Range items, const parallel::Control& control) override {
    prepare(control);
    for (Comparison& each : comparisons_) each.play(items, control);
  }

  std::string saved() const override {
    std::vector<std::string> parts(comparisons_.size());
    std::ranges::transform(comparisons_, parts.begin(), &Comparison::saved);
    return pack(parts);
  }

  void merge(std::string_view saved) override {
    const auto parts = unpack(saved, std::vector<std::string>(comparisons_.size()));
    for (std::size_t i = 0; i < parts.size(); ++i) comparisons_[i].merge(parts[i]);
  }

  WorkResult result(const parallel::Control& control) override {
    prepare(control);
    CompareResults all;
    for (Comparison& each : comparisons_) {
      // Merged threads cannot be explained without the player who played them.
      if (control.cancelled()) return CompareResults{{}, Status::interrupted};
      all.status = std::max(all.status, all.each.emplace_back(each.result(control)).status);
    }
    return all;
  }

 private:
  std::vector<Comparison> comparisons_;
  Extent extent_;
};

}  // namespace

Options CompareRequest::options() {
  return {input("OLD", "FILE", files[threads::old_side],
                "The story before the edit: any that threadtest takes, or - for standard input")
              .required(),
          input("NEW", "FILE", files[threads::new_side], "The story after it").required(),
          max_events_option(),
          measure_option(),
          start_options(),
          ink_options(),
          sample_options(),
          player_options(),
          count("--max-states", max_states,
                "Check the exact odds too, of a story with no more states; 0 for never", 0,
                threads::max_states_limit)};
}

std::unique_ptr<Work> CompareRequest::work(const Host& host) const {
  refuse_if_any(idle_set());
  return std::make_unique<CompareWork>(*this, host);
}

CompareResult perform(const CompareRequest& request, const Host& host) {
  refuse_if_any(request.idle_set());
  Comparison comparison(request, host);
  const parallel::Control control = host.control();
  comparison.find_players(control);
  comparison.play({0, comparison.samples()}, control);
  return comparison.result(control);
}

}  // namespace oddsmith::run
