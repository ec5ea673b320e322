// A strategy as a story's guide. The guide keeps a fast player of its own in step with the thread, and tries
// each choice on that. So the strategy is shown the same, whichever player is being guided.
#include "oddsmith/ink/sight/sensor.h"
#include "oddsmith/ink/story.h"
#include "oddsmith/random/splitmix64.h"

namespace oddsmith::ink {

// What all the guides of a story share, at any constants.
struct Lookout {
  Lookout(Story watched, std::shared_ptr<const threads::Strategy> asked)
      : story(std::move(watched)),
        strategy(std::move(asked)),
        program(fast::translate(story.script(), false)),
        sensor(program, story.start()) {}

  Story story;
  std::shared_ptr<const threads::Strategy> strategy;
  fast::Program program;
  sight::Sensor sensor;
};

namespace {

class StrategyGuide final : public Guide {
 public:
  StrategyGuide(const Lookout& lookout, const Start& start)
      : lookout_(lookout), machine_(lookout.program, start), chooser_(lookout.strategy->chooser()) {
    first_question_ = run();
    opening_ = machine_.state;
    opening_output_ = machine_.output;
    machine_.pin_heap();
  }
  StrategyGuide(const StrategyGuide& other)
      : lookout_(other.lookout_),
        machine_(other.machine_),
        chooser_(lookout_.strategy->chooser()),
        opening_(other.opening_),
        opening_output_(other.opening_output_),
        first_question_(other.first_question_),
        thread_(other.thread_),
        question_(other.question_),
        history_(other.history_),
        seed_(other.seed_) {}

  std::unique_ptr<Guide> copy() const override { return std::make_unique<StrategyGuide>(*this); }

  void begin(std::uint64_t thread) override {
    thread_ = thread;
    history_ = 1;
    seed_.reset();
    machine_.restore(opening_, opening_output_);
    question_ = first_question_;
  }

  void hear(const Question& question, std::uint32_t answer) override {
    if (question.kind == Question::Kind::seed) seed_ = answer;
    if (question.kind == question_.kind && question.subject == question_.subject &&
        question.count == question_.count)
      go_on(answer);
    if (question_.kind == Question::Kind::seed && seed_) go_on(*seed_);
  }

  std::uint32_t choose(std::uint32_t count, float luck) override {
    // It is out of step only if its own heap has overflowed.
    if (count == 1 || question_.kind != Question::Kind::choice || question_.count != count) return 0;
    // A good player often makes the same choices as in the last thread.
    const auto turn = std::min<std::size_t>(machine_.state.turn, turns_remembered);
    if (views_.size() <= turn) views_.resize(turn + 1);
    View& view = views_[turn];
    if (view.history != history_) look(view);
    return static_cast<std::uint32_t>(chooser_->choose({thread_, view.before, view.prospects, luck}));
  }

 private:
  static constexpr std::size_t turns_remembered = 200;

  struct View {
    std::uint64_t history = 0;
    std::vector<float> before, after;
    std::vector<threads::Prospect> prospects;
  };

  void look(View& view) {
    const sight::Sensor& sensor = lookout_.sensor;
    const std::size_t senses = sensor.senses().size();
    view.history = history_;
    view.before.resize(senses);
    view.after.resize(question_.count * senses);
    view.prospects.clear();
    sensor.read(machine_, question_, view.before, room_);
    at_choice_ = machine_.state;
    machine_.kept = &at_choice_;
    for (std::uint32_t offer = 0; offer < question_.count; ++offer) {
      const std::size_t option = lookout_.story.numbering().options[at_choice_.offers[offer].number];
      const std::span after = std::span(view.after).subspan(offer * senses, senses);
      // Without its seed, the machine must stop and ask for a draw that it could otherwise work out.
      machine_.state.seeding = {};
      machine_.choose(offer);
      const Question next = run();
      view.prospects.push_back(
          {static_cast<std::uint32_t>(option), -1, sensor.read(machine_, next, after, room_), after});
      machine_.restore(at_choice_, no_output_);
    }
    machine_.kept = nullptr;
  }

  void go_on(std::uint32_t answer) {
    history_ = SplitMix64(history_ + answer)();
    machine_.answer(question_, answer);
    question_ = run();
  }

  Question run() {
    Question question = machine_.run();
    while (question.kind == Question::Kind::guess) question = machine_.run();
    return question;
  }

  const Lookout& lookout_;
  fast::Machine machine_;
  std::unique_ptr<threads::Chooser> chooser_;
  fast::State opening_;
  Output opening_output_, no_output_;
  Question first_question_;

  std::uint64_t thread_ = 0;
  Question question_;          // that the machine waits at
  std::uint64_t history_ = 1;  // a hash of its answers
  std::optional<std::uint32_t> seed_;

  fast::State at_choice_;
  sight::Sensor::Room room_;
  std::vector<View> views_;  // by turn
};

}  // namespace

std::vector<threads::Sense> Story::senses() const { return Lookout(*this, nullptr).sensor.senses(); }

std::unique_ptr<threads::Playable> Story::with_strategy(
    std::shared_ptr<const threads::Strategy> strategy) const {
  return std::make_unique<Story>(with_lookout(std::make_shared<const Lookout>(*this, std::move(strategy))));
}

Story Story::with_lookout(const std::shared_ptr<const Lookout>& lookout) const {
  Story guided = with_guide([lookout, start = std::make_shared<const Start>(start_)] {
    return std::make_unique<StrategyGuide>(*lookout, *start);
  });
  guided.lookout_ = lookout;
  guided.slowness_ = 10 + lookout->sensor.senses().size() / 8;
  return guided;
}

}  // namespace oddsmith::ink
