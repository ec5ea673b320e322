// A story's threads for the search for a rare outcome, on the fast player. A step is one answer, as a story
// may make all its draws between two choices.
#include "oddsmith/base/error.h"
#include "oddsmith/ink/fast/clues.h"
#include "oddsmith/ink/story.h"
#include "oddsmith/threads/lean.h"

namespace oddsmith::ink {
namespace {

// What all the walkers of a story share.
struct ScriptGround {
  const Story& story;
  Story measured;  // with the progress, if there is one, as its last measure
  bool has_progress;
  std::uint64_t seed;
  std::vector<fast::Term> clues = {};
};

class ScriptWalker final : public threads::Walker {
 public:
  // The machine is at the start.
  ScriptWalker(const ScriptGround& ground, std::shared_ptr<fast::Machine> machine)
      : ground_(ground), machine_(std::move(machine)), lean_(ground.seed, 0), guide_(ground.story.guide()) {
    if (guide_) guide_->begin(0);
    play_on();
  }

  ScriptWalker(const ScriptWalker& other, std::uint64_t number)
      : Walker(other),
        ground_(other.ground_),
        machine_(other.machine_),
        lean_(other.lean_),
        guide_(other.guide_ ? other.guide_->copy() : nullptr),
        state_(other.state_),
        output_(other.output_),
        question_(other.question_),
        choices_(other.choices_) {
    lean_.follow(ground_.seed, number);
  }

  std::unique_ptr<Walker> copy(std::uint64_t number) const override {
    return std::make_unique<ScriptWalker>(*this, number);
  }

  Step step(double lean) override {
    lean_.begin_step(lean);
    machine_->restore(state_, output_);
    answer();
    const double work = play_on();
    // The machine's own limit would kill a thread for what others have made.
    if (machine_->heap.bytes() > max_heap_bytes / 2)
      throw Error("--rare cannot follow this story: its threads make too many different strings and lists");
    return {lean_.odds(), work};
  }

  void read(std::span<float> clues) override {
    if (ground_.has_progress) {
      machine_->restore(state_, output_);
      clues[0] = static_cast<float>(machine_->evaluate(ground_.measured.script().measures.back(),
                                                       [](const Question& /*asked*/) { return 0U; }));
      clues = clues.subspan(1);
    }
    for (std::size_t i = 0; i < clues.size(); ++i)
      clues[i] = ground_.clues[i].number_in(state_, machine_->heap);
  }

 private:
  void answer() {
    std::uint32_t number = lean_.below(std::max(question_.count, 1U));
    if (question_.kind == Question::Kind::number) number = lean_.towards_ends(question_.count, number);
    if (question_.kind == Question::Kind::choice) {
      ++choices_;
      if (guide_)
        number = guide_->choose(question_.count, static_cast<float>(lean_.below(1U << 24)) * 0x1p-24F);
    }
    if (guide_) guide_->hear(question_, number);
    machine_->answer(question_, number);
  }

  // To the next question that has two answers or more. Returns the work.
  double play_on() {
    constexpr double question_work = 120, step_work = 30, guide_work = 1500;
    const fast::State& state = machine_->state;
    const std::uint32_t most_choices = ground_.story.setup().max_choices;
    double work = state.slots.size + state.stack.size;
    for (;; answer()) {
      const std::uint32_t steps = state.steps;
      question_ = machine_->run();
      work += question_work + step_work * (std::max(state.steps, steps) - steps) + (guide_ ? guide_work : 0);
      const bool is_choice = question_.kind == Question::Kind::choice;
      if (question_.kind == Question::Kind::none &&
          machine_->stop.kind != threads::Outcome::Kind::loopybooby) {
        outcome = {machine_->stop.kind, machine_->stop.place};
      } else if (question_.kind == Question::Kind::none || (is_choice && choices_ == most_choices)) {
        outcome = {threads::Outcome::Kind::loopybooby};
      }
      if (outcome) return work;
      if (question_.count > 1) break;
    }
    point = question_.kind == Question::Kind::choice
                ? state.offers[0].number
                : ground_.measured.program().choices.size() + state.position - 1;
    state_ = state;
    if (state.open_strings != 0) output_ = machine_->output;
    if (state.open_strings == 0) output_.clear();
    return work;
  }

  const ScriptGround& ground_;
  std::shared_ptr<fast::Machine> machine_;
  threads::Lean lean_;
  std::unique_ptr<Guide> guide_;
  fast::State state_;
  Output output_;
  Question question_;
  std::uint32_t choices_ = 0;
};

Story with_progress(const Story& story, const std::string& progress) try {
  Setup setup = story.setup();
  if (!progress.empty()) setup.measures.push_back(progress);
  return story.with_setup(std::move(setup));
} catch (const Error& error) {
  throw Error(Location{"--progress"}, error.message());
}

}  // namespace

threads::Terrain Story::terrain(std::uint64_t seed, const threads::Expectation& goal,
                                const std::string& progress) const {
  const auto ground = std::make_shared<ScriptGround>(
      ScriptGround{*this, with_progress(*this, progress), !progress.empty(), seed});
  threads::Terrain terrain = {[ground] {
    auto machine = std::make_shared<fast::Machine>(ground->measured.program(), ground->measured.start());
    machine->is_shared = true;
    return [ground, opening = std::make_shared<ScriptWalker>(*ground, std::move(machine))](
               std::uint64_t number) { return opening->copy(number); };
  }};
  if (ground->has_progress) terrain.clues.push_back({progress, threads::Clue::Tie::given});
  ground->clues = fast::find_clues(ground->measured.program(), ground->measured.start(), goal, terrain);
  terrain.walker_bytes += 16 * program().slots.size();
  return terrain;
}

}  // namespace oddsmith::ink
