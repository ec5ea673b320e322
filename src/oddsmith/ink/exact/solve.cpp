// A story's exact odds. A state is the fast player at a question, and each answer is a transition.
#include <set>

#include "oddsmith/ink/exact/keys.h"
#include "oddsmith/ink/exact/measures.h"
#include "oddsmith/ink/exact/solved_guide.h"
#include "oddsmith/ink/story.h"
#include "oddsmith/threads/choice_search.h"
#include "oddsmith/threads/state_set.h"

namespace oddsmith::ink {
namespace {

Start without_step_limit(Start start) {
  start.max_steps = UINT32_MAX;
  return start;
}

class Explorer final : public threads::ChoiceSearch {
 public:
  // With `whole`, the story with all its measures, the choices are left open.
  Explorer(Story story, std::uint64_t max_states, const Story* whole = nullptr)
      : story_(std::move(story)),
        whole_(whole),
        max_states_(max_states),
        program_(fast::translate(story_.script(), false)),
        start_(without_step_limit(story_.start())),
        machine_(program_, start_),
        keys_(program_, story_.start(), machine_),
        seen_(story_.empty_tally()) {
    machine_.is_exploring = true;
    add_state(machine_.run(), 0);
  }

  void explore(std::uint64_t enough, const parallel::Control& control) override {
    std::vector<stats::Transition> ways;
    while (chain_.size() < states_.size() && states_.size() < enough && !control.cancelled()) {
      const auto state = static_cast<std::uint32_t>(chain_.size());
      const Question question = keys_.read(states_[state], state_, output_);
      check_limits(question.kind == Question::Kind::rest ? answers_per_rest : question.count);
      ways.clear();
      for (std::uint32_t answer = 0; answer < question.count; ++answer) {
        const std::uint32_t next = add_state(follow(question, answer), state);
        ways.push_back({next, question.kind == Question::Kind::choice ? 1U : 0U, 1.0 / question.count});
      }
      if (whole_ != nullptr) map_.add_answers(ways);
      const bool is_open = whole_ != nullptr && question.kind == Question::Kind::choice && question.count > 1;
      chain_.add_state(is_open ? as_options(ways) : joined(ways));
    }
  }

  threads::StateGraph graph() override {
    return {chain_,
            parents_,
            story_.script().measures.size(),
            std::bind_front(&Explorer::end_at, this),
            std::bind_front(&Explorer::events_between, this),
            std::bind_front(&Explorer::places_within, this)};
  }

  void add_findings(threads::Solution& solution) override {
    for (std::size_t place = 0; std::uint64_t& entered : seen_.script.entered)
      entered = machine_.passed[place++];
    solution.coverage = threads::coverage_of(story_.outline(), seen_);
    solution.guesses = seen_.script.guesses;
  }

  std::unique_ptr<threads::Playable> into_player(stats::BestPlay play, double skill) override {
    return std::make_unique<Story>(
        whole_->with_guide(solved_guides(std::move(map_), std::move(play), skill)));
  }

 private:
  static constexpr std::uint64_t answers_per_rest = 100;

  Question follow(const Question& question, std::uint32_t answer) {
    if (question.kind == Question::Kind::choice) {
      const std::size_t option = story_.numbering().options[state_.offers[answer].number];
      seen_.offered[option] = seen_.chosen[option] = 1;
    }
    machine_.restore(state_, output_);
    machine_.answer(question, answer);
    return machine_.run();
  }

  // A thread that has stopped has its measures after its key.
  std::string_view key_of(const Question& question) {
    const std::string_view key = keys_.key(question);
    if (question.kind != Question::Kind::none) return key;
    end_key_ = key;
    for (std::size_t measure = 0; measure < story_.script().measures.size(); ++measure) {
      std::vector<stats::Mass> values = exact::values_of(story_, measure, machine_, answers_);
      threads::append_measure(end_key_, values);
    }
    check_limits(0);
    return end_key_;
  }

  std::uint32_t add_state(const Question& question, std::uint32_t parent) {
    if (question.kind == Question::Kind::guess)
      seen_.script.guesses[story_.numbering().externals[question.subject]] = 1;
    if (question.kind != Question::Kind::none) check_depth();
    const std::string_view key = key_of(question);
    const std::uint32_t state = states_.add(key, threads::StateSet::hash_of(key));
    if (state == parents_.size()) {
      parents_.push_back(parent);
      if (whole_ != nullptr) map_.questions.push_back(question);
      check_limits(0);
    }
    return state;
  }

  const std::vector<stats::Transition>& as_options(std::vector<stats::Transition>& ways) const {
    for (std::size_t answer = 0; answer < ways.size(); ++answer) {
      const auto option =
          static_cast<std::uint32_t>(story_.numbering().options[state_.offers[answer].number]);
      ways[answer].label = stats::ChoiceLabel{1, answer == 0, 1, option + 1}.bits();
      ways[answer].chance = 1;
    }
    return ways;
  }

  static std::vector<stats::Transition> joined(std::vector<stats::Transition>& ways) {
    std::ranges::sort(ways, {}, [](const stats::Transition& way) { return std::pair(way.to, way.label); });
    std::vector<stats::Transition> distinct;
    for (auto first = ways.begin(); first != ways.end();) {
      const auto last = std::ranges::upper_bound(first, ways.end(), first->to, {}, &stats::Transition::to);
      distinct.push_back(
          {first->to, first->label, static_cast<double>(last - first) / static_cast<double>(ways.size())});
      first = last;
    }
    return distinct;
  }

  void check_depth() const {
    constexpr std::uint32_t deepest = 1000;
    if (machine_.state.depth <= deepest) return;
    throw Error(story_.script().location_of(program_.origin(std::max(machine_.state.position - 1, 0)).spot),
                "calls and tunnels pile up here, past the {} that exact follows. Is a tunnel left by a "
                "divert, and not by '->->'? "
                "threadtest can still play it",
                deepest);
  }

  void check_limits(std::uint64_t more_answers) {
    constexpr std::uint64_t answers_per_state = 16, bytes_per_state = 160;
    const std::uint64_t scale = std::max(max_states_, threads::default_max_script_states);
    answers_ += more_answers;
    const bool is_too_large = answers_ > answers_per_state * scale ||
                              states_.bytes() + machine_.heap.bytes() > bytes_per_state * scale;
    if (states_.size() <= max_states_ && !is_too_large) return;
    throw Error("{}; use threadtest, start further on with --from, or raise --max-states",
                is_too_large ? "the story's states and draws are too many to follow"
                             : fmt::format("the story has more than {} states", max_states_));
  }

  std::optional<threads::End> end_at(std::uint32_t state) {
    if (keys_.read(states_[state], state_, output_).kind != Question::Kind::none) return std::nullopt;
    return threads::End{{machine_.stop.kind, machine_.stop.place}, keys_.unread()};
  }

  std::vector<threads::Event> events_between(std::uint32_t from, std::uint32_t to) {
    const Question question = keys_.read(states_[from], state_, output_);
    for (std::uint32_t answer = 0; question.kind == Question::Kind::choice && answer < question.count;
         ++answer) {
      if (key_of(follow(question, answer)) == states_[to])
        return {story_.event_of(state_.offers[answer].number)};
    }
    return {};
  }

  std::vector<int> places_within(std::span<const std::uint32_t> states) {
    std::set<int> places;
    for (const std::uint32_t state : states) {
      const Question question = keys_.read(states_[state], state_, output_);
      if (question.kind == Question::Kind::choice) {
        for (const fast::Hold& offer : state_.offers.items())
          places.insert(program_.choices[offer.number].place);
      } else {
        places.insert(
            story_.script().place_at(program_.origins[state_.position - (question.interrupts() ? 1 : 0)]));
      }
    }
    return {places.begin(), places.end()};
  }

  Story story_;
  const Story* whole_;
  std::uint64_t max_states_;
  fast::Program program_;
  Start start_;
  fast::Machine machine_;
  exact::Keys keys_;
  threads::ThreadTally seen_;

  threads::StateSet states_;
  std::vector<std::uint32_t> parents_;
  stats::MarkovChain chain_;
  exact::AnswerMap map_;  // only of open choices
  std::uint64_t answers_ = 0;
  // The state that is being followed.
  fast::State state_;
  Output output_;
  std::string end_key_;
};

}  // namespace

std::optional<threads::Solution> Story::solve(std::uint64_t max_states,
                                              const parallel::Control& control) const {
  if (make_guide_) throw Error("a reader who follows a guide has no exact odds");
  const auto search = [&](bool with_measures) {
    Setup setup = setup_;
    if (!with_measures) setup.measures.clear();
    return std::make_unique<Explorer>(with_setup(std::move(setup)), max_states);
  };
  return threads::solve(search, max_states, control);
}

std::unique_ptr<threads::ChoiceSearch> Story::search_choices(std::span<const std::size_t> kept,
                                                             std::uint64_t max_states) const {
  Setup setup = setup_;
  setup.measures.clear();
  for (const std::size_t measure : kept) setup.measures.push_back(setup_.measures[measure]);
  return std::make_unique<Explorer>(with_setup(std::move(setup)), max_states, this);
}

}  // namespace oddsmith::ink
