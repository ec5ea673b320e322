#include "oddsmith/story/exact/solved_player.h"

#include <atomic>

#include "oddsmith/story/exact/explorer.h"

namespace oddsmith::story::exact {
namespace {

constexpr std::array actors_sensed = {who::subject, who::object, who::self};

// The items that some formula of the plan reads.
Items items_read(Plan& plan) {
  Items read(plan.item_count());
  for (const Items& kept : plan.kept) read |= kept;
  // Others live only within an event, which a choice is too.
  for_each_effect_list(plan.story.world, [&read](const std::vector<Effect>& effects) {
    for (const Effect& effect : effects) read.set(effect.variable.id);
  });
  return read;
}

// In the order of the item's values.
void add_senses_of(std::vector<Sense>& senses, const Plan& plan, std::size_t item) {
  const World& world = plan.story.world;
  if (item < plan.bag_item(0)) {
    const auto id = static_cast<int>(item);
    for (int cell = 0; cell < world.cell_count(world.names.arities[id]); ++cell) {
      senses.push_back({world.cell_term(id, cell)});
      if (world.variables[id].is_wide) senses.push_back({world.cell_term(id, cell), 1});
    }
  } else if (item < plan.counter_item(0)) {
    const auto bag = static_cast<int>(item - plan.bag_item(0));
    for (int kind = 0; kind < std::ssize(world.bags[bag]); ++kind)
      senses.push_back({{.kind = Kind::draw, .id = bag}, kind});
  } else if (const std::size_t id = item - plan.counter_item(0); plan.counters[id] == Counter{}) {
    senses.push_back({{.kind = Kind::events}});
  } else {
    add_each_cell(senses, world, plan.counters[id].term(!plan.counters[id].is_latest && plan.caps[id] <= 1));
  }
}

class SolvedStrategy final : public threads::Strategy {
 public:
  explicit SolvedStrategy(Mastery solved) : mastery(std::move(solved)), items(items_read(mastery.plan)) {
    const Plan& plan = mastery.plan;
    for (const int actor : actors_sensed) senses.push_back({Expr::of_actor(actor)});
    for (std::size_t item = items.find_first(); item != Items::npos; item = items.find_next(item)) {
      caps.resize(senses.size(), formula::infinity);
      add_senses_of(senses, plan, item);
      if (item >= plan.counter_item(0)) caps.resize(senses.size(), plan.caps[item - plan.counter_item(0)]);
    }
    caps.resize(senses.size(), formula::infinity);
    options.resize(plan.story.world.option_count);
    for (int verb = 0; verb < plan.director(); ++verb) {
      for (const Role& role : plan.story.world.verbs[verb].roles) {
        for (const Option& option : role.options) options[option.id] = {verb, &option};
      }
    }
  }

  std::unique_ptr<threads::Chooser> chooser() const override;

  Mastery mastery;
  Items items;
  std::vector<Sense> senses;
  std::vector<float> caps;                             // by sense
  std::vector<std::pair<int, const Option*>> options;  // by id, each with its verb
  mutable std::atomic<bool> was_lost = false;          // it came to a state that it does not know
};

class SolvedChooser final : public threads::Chooser {
 public:
  explicit SolvedChooser(const SolvedStrategy& strategy)
      : strategy_(strategy), mastery_(strategy.mastery), explorer_(mastery_.plan) {}

  std::size_t choose(const threads::Sight& sight) override {
    constexpr std::size_t most_remembered = 1U << 20, most_bytes = 100'000'000;
    if (known_.size() == most_remembered || known_.bytes() > most_bytes) {
      known_ = {};
      answers_.clear();
      ends_.resize(1);
    }
    question_.resize(sight.values.size());
    for (std::size_t i = 0; i < sight.values.size(); ++i)
      question_[i] = std::min(sight.values[i], strategy_.caps[i]);
    for (const threads::Prospect& prospect : sight.prospects)
      question_.insert(question_.end(),
                       {std::bit_cast<float>(prospect.option), static_cast<float>(prospect.target)});
    const std::string_view key(reinterpret_cast<const char*>(question_.data()),
                               question_.size() * sizeof(float));
    const std::uint32_t number = known_.add(key, threads::StateSet::hash_of(key));
    if (number + 1 == ends_.size()) work_out(sight.prospects);
    return threads::pick_with_skill(
        std::span(answers_).subspan(ends_[number], ends_[number + 1] - ends_[number]), sight.prospects.size(),
        mastery_.skill, sight.luck);
  }

 private:
  void work_out(std::span<const threads::Prospect> prospects) {
    const Items& items = strategy_.items;
    const float* value = question_.data() + actors_sensed.size();
    for (std::size_t id = items.find_first(); id != Items::npos; id = items.find_next(id)) {
      for (float& held : explorer_.situation().item(id)) held = *value++;
    }
    const auto actor = [this](std::size_t sense) { return static_cast<int>(question_[sense]); };
    const Explorer::Visitor add_way = [this](const Way& way) {
      if (const auto state = mastery_.states.find(way.to, threads::StateSet::hash_of(way.to))) {
        worths_.back().add(mastery_.play.worths[*state], way.chance, static_cast<double>(way.events.size()));
      } else {
        strategy_.was_lost = true;
      }
      return true;
    };
    worths_.clear();
    for (const threads::Prospect& prospect : prospects) {
      const auto [verb, option] = strategy_.options[prospect.option];
      worths_.emplace_back();
      explorer_.for_each_way_after({verb, actor(0), actor(1)}, *option, actor(2), prospect.target, add_way);
    }
    mastery_.play.find_best(worths_, best_);
    answers_.insert(answers_.end(), best_.begin(), best_.end());
    ends_.push_back(answers_.size());
  }

  const SolvedStrategy& strategy_;
  const Mastery& mastery_;
  Explorer explorer_;

  std::vector<float> question_;  // the senses, and then the prospects
  threads::StateSet known_;
  std::vector<std::uint32_t> answers_;  // the best places, for each known question in turn
  std::vector<std::size_t> ends_ = {0};
  std::vector<stats::Worth> worths_;
  std::vector<std::uint32_t> best_;
};

std::unique_ptr<threads::Chooser> SolvedStrategy::chooser() const {
  return std::make_unique<SolvedChooser>(*this);
}

}  // namespace

std::unique_ptr<threads::Playable> with_solved_player(const Story& story, Mastery mastery) {
  constexpr std::size_t most_senses = 4096;
  constexpr std::uint64_t trial_threads = 2000;
  constexpr std::uint32_t trial_events = 1000;
  const auto strategy = std::make_shared<SolvedStrategy>(std::move(mastery));
  if (strategy->senses.size() > most_senses) return nullptr;
  // Its numbers must be those of the states to the last bit.
  auto played = std::make_unique<Story>(with_exact_precision(story.with_player_at_random()));
  played->steering = std::make_shared<Steering>(Steering{strategy->senses, strategy, false});
  // A state has only a mark for continuous chance that no formula comes to read, where play has a number.
  Story trial = *played;
  trial.max_events = std::min(trial.max_events, trial_events);
  trial.play(0, {0, trial_threads}, {.jobs = 1});
  return strategy->was_lost ? nullptr : std::move(played);
}

}  // namespace oddsmith::story::exact
