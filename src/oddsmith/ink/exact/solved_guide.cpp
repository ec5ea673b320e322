#include "oddsmith/ink/exact/solved_guide.h"

#include "oddsmith/threads/strategy.h"

namespace oddsmith::ink::exact {
namespace {

struct SolvedStory {
  AnswerMap map;
  stats::BestPlay play;
  double skill;
};

class SolvedGuide final : public Guide {
 public:
  explicit SolvedGuide(const SolvedStory& solved) : solved_(solved), map_(solved.map) {}

  std::unique_ptr<Guide> copy() const override { return std::make_unique<SolvedGuide>(*this); }
  void begin(std::uint64_t /*thread*/) override { state_ = 0; }

  void hear(const Question& question, std::uint32_t answer) override {
    if (is_idle(question)) return;
    const Question& due = next_question();
    // The search leaves out the shuffles that change nothing but words.
    if (question.kind == Question::Kind::shuffle &&
        (due.kind != question.kind || due.subject != question.subject))
      return;
    check(question.kind, question.count);
    state_ = map_.after(state_, answer);
  }

  std::uint32_t choose(std::uint32_t count, float luck) override {
    check(Question::Kind::choice, count);
    worths_.assign(count, {});
    for (std::uint32_t answer = 0; answer < count; ++answer)
      worths_[answer].add(solved_.play.worths[map_.after(state_, answer)], 1, 1);
    solved_.play.find_best(worths_, best_);
    return static_cast<std::uint32_t>(threads::pick_with_skill(best_, count, solved_.skill, luck));
  }

 private:
  static bool is_idle(const Question& question) {
    return question.kind == Question::Kind::guess || question.kind == Question::Kind::rest;
  }

  // A loop that asks nothing for ever is left where it has been gone round.
  const Question& next_question() {
    for (std::size_t passed = 0; is_idle(map_.questions[state_]) && passed < map_.questions.size(); ++passed)
      state_ = map_.after(state_, 0);
    return map_.questions[state_];
  }

  void check(Question::Kind kind, std::uint32_t count) {
    if (const Question& due = next_question(); due.kind != kind || due.count != count)
      throw std::logic_error("a thread has left the states that were solved");
  }

  const SolvedStory& solved_;
  const AnswerMap& map_;
  std::uint32_t state_ = 0;
  std::vector<stats::Worth> worths_;
  std::vector<std::uint32_t> best_;
};

}  // namespace

GuideMaker solved_guides(AnswerMap map, stats::BestPlay play, double skill) {
  return [solved = std::make_shared<SolvedStory>(SolvedStory{std::move(map), std::move(play), skill})] {
    return std::make_unique<SolvedGuide>(*solved);
  };
}

}  // namespace oddsmith::ink::exact
