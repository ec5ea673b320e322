// A world's thread, stepped by the scalar player.
#include "oddsmith/story/scalar/context_search.h"
#include "oddsmith/story/scalar/player.h"

namespace oddsmith::story {
namespace {

class WorldThread final : public threads::Thread {
 public:
  WorldThread(const Story& story, std::uint64_t seed)
      : story_(story), context_(std::make_shared<scalar::ContextSearch>(story, seed)), player_(story, seed) {
    player_.may_overrule = true;
  }

  void begin(std::uint64_t number) override {
    formula::Machine machine;
    player_.situation().explains = explains;
    player_.meet_context(number, context_->attempt_of(number, machine));
    start_ = explains && !story_.opening.verb && !story_.world.director.effects.empty()
                 ? values()
                 : std::vector<Reading>();
    turn_ = player_.open();
  }

  void step() override {
    player_.situation().explains = explains;
    turn_ = player_.play(turn_.next.value());
    player_.situation().faults.clear();
  }

  void choose(std::size_t offer) override {
    player_.situation().explains = explains;
    player_.overrule(turn_, offer);
  }

  std::unique_ptr<Thread> fork(std::uint64_t number) const override {
    auto copy = std::make_unique<WorldThread>(*this);
    copy->player_.situation().draw_as(number);
    return copy;
  }

  Outcome outcome() const override { return story_.world.stopping_at(turn_.event.verb); }
  std::vector<Reading> values() const override { return player_.situation().all_values(); }
  std::vector<Reading> start() const override { return start_.empty() ? values() : start_; }
  std::vector<Event> history() const override { return player_.history(); }

  std::vector<Reading> measures() override {
    std::vector<Reading> readings;
    readings.reserve(story_.measures.size());
    for (const Rule& measure : story_.measures) {
      const double value =
          player_.situation().value(measure, Use::inclination, player_.frame(Phase::measure)).value();
      Reading reading =
          player_.situation().reading(story_.world.sources[measure.source].text, measure.tree, value);
      reading.value = value;
      readings.push_back(std::move(reading));
    }
    return readings;
  }

 private:
  const Story& story_;
  std::shared_ptr<const scalar::ContextSearch> context_;
  scalar::Player player_;
  std::vector<Reading> start_;  // kept only if the director's effects change it
};

}  // namespace

std::unique_ptr<threads::Thread> Story::thread(std::uint64_t seed) const {
  return std::make_unique<WorldThread>(*this, seed);
}

}  // namespace oddsmith::story
