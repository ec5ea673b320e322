#include "oddsmith/players/learned/counsel.h"

#include "oddsmith/players/learned/rule.h"

namespace oddsmith::players::learned {
namespace {

// The options of one sight, each once, and whether the policy takes it there.
using Menu = std::vector<std::pair<std::uint32_t, bool>>;

// One thread, and the one of its choices that is changed.
struct Experiment {
  std::uint64_t choices = 0;      // so far
  std::uint64_t passed_over = 0;  // options, over all its choices
  std::uint64_t changed_choice = 0;
  std::uint32_t place = 0, option = 0;
  Menu sample;  // of one choice, taken evenly from all
};

// What taking an option lost, where the policy would not have.
struct Loss {
  double trials = 0, weight = 0, sum = 0, squares = 0;

  bool is_known() const { return trials >= 30; }
  double amount() const { return sum > 0 && sum * sum > 12 * squares ? sum / weight : 0; }
};

// Notes a choice of the first playing. Any option that is passed over is as likely as another to be tried.
void note(Experiment& experiment, const threads::Sight& sight, const Judge& judge, SplitMix64 random) {
  const bool is_sample = random() % (experiment.choices + 1) == 0;
  if (is_sample) experiment.sample.clear();
  for (std::uint32_t place = 0; place < sight.prospects.size();) {
    const std::uint32_t option = sight.prospects[place].option;
    std::uint32_t best_target = place;
    bool is_taken = false;
    for (; place < sight.prospects.size() && sight.prospects[place].option == option; ++place) {
      if (judge.outputs()[place] > judge.outputs()[best_target]) best_target = place;
      is_taken = is_taken || std::ranges::binary_search(judge.best(), place);
    }
    if (is_sample) experiment.sample.emplace_back(option, is_taken);
    if (is_taken || random() % ++experiment.passed_over != 0) continue;
    experiment.changed_choice = experiment.choices;
    experiment.place = best_target;
    experiment.option = option;
  }
  ++experiment.choices;
}

}  // namespace

threads::Advice counsel(Ground& ground, const Policy& policy, Work work) {
  constexpr std::size_t most_threads = 200'000;
  std::vector<Experiment> experiments(most_threads);
  const std::uint64_t first = ground.fresh(0).begin;
  const Rule watch([&, judge = Judge(policy)](const threads::Sight& sight) mutable {
    const std::size_t place = judge(sight);
    Experiment& experiment = experiments[sight.thread - first];
    note(experiment, sight, judge, SplitMix64(SplitMix64(sight.thread << 24 ^ experiment.choices)()));
    return place;
  });
  std::vector<double> scores;
  const parallel::Range range = ground.play_for(&watch, work / 2, most_threads, scores);
  experiments.resize(range.size());

  std::vector<std::uint64_t> choices(range.size());
  const Rule change([&, judge = Judge(policy)](const threads::Sight& sight) mutable -> std::size_t {
    const Experiment& experiment = experiments[sight.thread - first];
    const bool is_changed = choices[sight.thread - first]++ == experiment.changed_choice;
    return is_changed && experiment.passed_over > 0 ? experiment.place : judge(sight);
  });
  const std::vector<double> changed_scores = ground.play(&change, range);

  std::vector<Loss> losses(ground.option_count());
  for (std::size_t thread = 0; thread < range.size(); ++thread) {
    const auto weight = static_cast<double>(experiments[thread].passed_over);
    if (weight == 0) continue;
    const double lost = weight * (ground.counted(scores[thread]) - ground.counted(changed_scores[thread]));
    Loss& loss = losses[experiments[thread].option];
    loss = {loss.trials + 1, loss.weight + weight, loss.sum + lost, loss.squares + lost * lost};
  }

  threads::AdviceLedger ledger(losses.size());
  std::vector<threads::AdviceLedger::Entry> entries;
  for (const Experiment& experiment : experiments) {
    entries.clear();
    for (const auto& [option, is_taken] : experiment.sample) {
      if (is_taken || losses[option].is_known())
        entries.push_back({option, is_taken ? 0 : losses[option].amount(), is_taken, is_taken});
    }
    if (entries.size() > 1)
      ledger.add(static_cast<double>(experiment.choices) / static_cast<double>(range.size()), entries);
  }
  // A habit is no advice unless the other way was seen to lose.
  using Use = threads::OptionAdvice::Use;
  threads::Advice advice = ledger.advice();
  for (threads::ChoiceAdvice& choice : advice) {
    for (threads::OptionAdvice& option : choice.options) {
      if (option.use == Use::never && option.cost == 0) option.use = Use::sometimes;
      if (choice.stake == 0) option.use = Use::no_matter;
    }
  }
  return advice;
}

}  // namespace oddsmith::players::learned
