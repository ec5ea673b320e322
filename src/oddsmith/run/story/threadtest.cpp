#include "oddsmith/run/story/threadtest.h"

#include "oddsmith/rare/solved.h"
#include "oddsmith/run/packing.h"
#include "oddsmith/run/story/packed_threads.h"
#include "oddsmith/run/work_commands.h"

namespace oddsmith::run {
namespace {

class ThreadtestWork final : public StoryWork {
 public:
  ThreadtestWork(StoryRequest::Loaded loaded, const Plan& plan, std::shared_ptr<LearnedPlayers> learned)
      : StoryWork(plan),
        story_(std::move(loaded.story)),
        expectations_(std::move(loaded.expectations)),
        wanted_(std::move(loaded.players)),
        learned_(std::move(learned)),
        tally_(story_->empty_tally()) {}

  std::unique_ptr<StoryWork> with_constants(const threads::Constants& constants) const override {
    return threadtest_work({story_->with_constants(constants), expectations_, wanted_}, plan_);
  }

  // With --rare, one more item stands for the splitting, so that a shard does it and not the merge.
  Extent extent() const override { return {plan_.samples + (plan_.rare ? 1 : 0)}; }
  // The story as written shows its mistakes, and a player may take long to find.
  void rehearse() override {
    wanted_.clear();
    StoryWork::rehearse();
  }
  void prepare(const parallel::Control& control) override {
    if (lacks_player() && !control.cancelled()) find_player(wanted_.front(), control);
  }
  void play(parallel::Range items, const parallel::Control& control) override {
    prepare(control);
    if (lacks_player()) return;
    tally_.merge(story_->play(plan_.seed, {items.begin, std::min(items.end, plan_.samples)}, control));
    if (items.end > plan_.samples) split_ = rare::split(*story_, *plan_.rare, plan_.seed, tally_, control);
  }

  std::string saved() const override {
    std::string tally = packed_tally(*story_, tally_);
    return plan_.rare ? pack(std::pair(tally, packed_split(split_))) : tally;
  }

  void merge(std::string_view saved) override {
    if (!plan_.rare) return tally_.merge(unpacked_tally(*story_, saved));
    const auto [tally, split] = unpack<std::pair<std::string, std::string>>(saved);
    tally_.merge(unpacked_tally(*story_, tally));
    if (!split.empty()) split_ = unpacked_split(*plan_.rare, split);
  }

  WorkResult result(const parallel::Control& control) override {
    prepare(control);
    // Merged threads cannot be explained without the player who played them.
    if (lacks_player()) tally_ = story_->empty_tally();
    const threads::WatchLimit limit = {std::min(plan_.watching.threads, tally_.threads),
                                       plan_.watching.fewer_if_long};
    const std::vector<stats::Interval> possible = story_->measure_extremes(tally_);
    std::optional<rare::Estimate> estimate;
    if (plan_.rare)
      estimate = rare::checked(rare::estimate(*story_, *plan_.rare, plan_.seed, tally_, control, split_),
                               *story_, control);
    std::vector<threads::Judgement> judgements;
    judgements.reserve(expectations_.size());
    for (const threads::Expectation& claim : expectations_) {
      const std::optional<threads::Judgement> finer = estimate ? rare::judge(*estimate, claim) : std::nullopt;
      judgements.push_back(finer ? *finer : claim.judge(story_->outline(), tally_, possible));
    }
    const bool all_hold = std::ranges::all_of(judgements, &threads::Judgement::holds);
    const Status status = status_of(partial() || (estimate && estimate->is_interrupted()), !all_hold);
    threads::Diagnosis diagnosis;
    std::optional<threads::EndValues> end_values;
    std::optional<ink::Findings> findings;
    if (plan_.with_details) {
      diagnosis = threads::diagnose(*story_, plan_.seed, tally_);
      end_values = story_->end_values(plan_.seed, tally_, limit, control);
      if (const auto* const script = dynamic_cast<const ink::Story*>(story_.get()))
        findings = ink::examine(*script, plan_.seed, tally_, control);
    }
    return ThreadtestResult{story_,
                            story_->setting(),
                            plan_.seed,
                            plan_.samples,
                            std::move(tally_),
                            std::move(diagnosis),
                            possible,
                            expectations_,
                            std::move(judgements),
                            std::move(end_values),
                            std::move(findings),
                            status,
                            std::move(player_),
                            std::move(estimate)};
  }

 private:
  bool lacks_player() const { return !wanted_.empty() && !player_; }

  void find_player(const PlayerRequest& wanted, const parallel::Control& control) {
    player_ = wanted.find(story_, plan_.seed, control, learned_.get());
    if (player_) story_ = player_->story;
  }

  std::uint64_t bearable_samples() const override {
    return plan_.has_usual_samples && has_aim(player_) ? story_->usual_threads() : max_samples;
  }

  bool partial() const override { return tally_.threads < plan_.samples; }

  std::vector<std::uint64_t> share_counts() const override {
    std::vector<std::uint64_t> counts;
    for (const auto& [outcome, sighting] : tally_.outcomes(story_->outline()))
      counts.push_back(sighting.count);
    for (const auto& [verbs, sighting] : tally_.loop_groups) counts.push_back(sighting.count);
    counts.insert(counts.end(), tally_.script.entered.begin(), tally_.script.entered.end());
    return counts;
  }

  std::shared_ptr<const threads::Playable> story_;
  std::vector<threads::Expectation> expectations_;
  std::vector<PlayerRequest> wanted_;  // one at most
  std::shared_ptr<LearnedPlayers> learned_;
  std::optional<FoundPlayer> player_;  // `story_` is then theirs
  threads::ThreadTally tally_;
  std::optional<rare::Estimate> split_;
};

}  // namespace

std::unique_ptr<StoryWork> threadtest_work(StoryRequest::Loaded loaded, const StoryWork::Plan& plan,
                                           const std::shared_ptr<LearnedPlayers>& learned) {
  if (loaded.players.size() < 2) return std::make_unique<ThreadtestWork>(std::move(loaded), plan, learned);
  std::vector<std::unique_ptr<StoryWork>> each;
  each.reserve(loaded.players.size());
  for (const PlayerRequest& player : loaded.players)
    each.push_back(threadtest_work({loaded.story, loaded.expectations, {player}}, plan, learned));
  return side_by_side(std::move(each), plan);
}

std::unique_ptr<StoryWork> ThreadtestRequest::story_work(const Host& host) const {
  Loaded loaded = load(host);
  StoryWork::Plan planned = plan();
  planned.has_usual_samples = !samples && !precision;
  if (planned.has_usual_samples) planned.samples = loaded.story->usual_threads();
  planned.rare = rare.question(*loaded.story);
  return threadtest_work(std::move(loaded), planned, host.learned);
}

ThreadtestResult perform(const ThreadtestRequest& request, const Host& host) {
  return std::get<ThreadtestResult>(request.one_result(host));
}

}  // namespace oddsmith::run
