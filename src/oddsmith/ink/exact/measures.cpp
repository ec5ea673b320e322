#include "oddsmith/ink/exact/measures.h"

#include "oddsmith/threads/forks.h"

namespace oddsmith::ink::exact {

std::vector<stats::Mass> values_of(const Story& story, std::size_t measure, fast::Machine& machine,
                                   std::uint64_t& answers) {
  constexpr std::uint64_t most_answers = 1'000'000;
  std::uint64_t followed = 0, steps = 0;
  threads::Forks forks;
  const auto answer_to = [&](const Question& question) {
    // A machine that explores rests until its steps are put back.
    if (question.kind == Question::Kind::rest) steps += std::exchange(machine.state.steps, 0);
    if (++followed > most_answers || steps > story.setup().max_steps)
      throw Error("the measure '{}' takes too many draws or steps for exact odds; use threadtest",
                  story.setup().measures[measure]);
    return static_cast<std::uint32_t>(forks.take_evenly(std::max(question.count, 1U)));
  };
  std::vector<stats::Mass> values;
  do {
    const double value = machine.evaluate(story.script().measures[measure], answer_to);
    values.push_back({value, forks.chance()});
  } while (forks.next_way());
  answers += followed;
  return values;
}

}  // namespace oddsmith::ink::exact
