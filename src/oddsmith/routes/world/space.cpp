#include "oddsmith/routes/world/space.h"

#include <numeric>

#include "oddsmith/routes/world/guide.h"
#include "oddsmith/story/scalar/player.h"

namespace oddsmith::routes::world {
namespace {

class WorldSpace final : public Space {
 public:
  WorldSpace(const story::Story& story, const Bearing& bearing, const Map& map,
             std::span<const Target> targets)
      : story_(story),
        targets_(targets),
        player_(std::make_unique<Resumable>(story, bearing)),
        situation_(static_cast<Resumable&>(player_.situation())),
        guide_(map, bearing, situation_),
        at_verb_(story.world.verbs.size()),
        at_option_(story.world.option_count) {
    numbers = bearing.numbers;
    for (std::size_t id = 0; id < targets.size(); ++id)
      (targets[id].kind == Target::Kind::option ? at_option_ : at_verb_)[targets[id].id].push_back(id);
  }

  Step step(std::string_view state, Answerer& answerer, std::vector<std::size_t>& reached) override {
    situation_.begin_step(&answerer);
    situation_.scenes.clear();
    const Step taken = state.empty() ? start() : play(state, answerer, reached);
    take_work(30);
    return taken;
  }

  void look_at(std::string_view state) override { situation_.load(state, position_); }

  void describe(Features& features) override {
    constexpr std::size_t most_scenes = 8;
    const std::vector<int>& verbs = position_.verbs;
    features.place = 0;
    for (const int verb : verbs) {
      features.place = mixed(features.place, verb);
      if (verbs.size() > 1 && verbs.size() <= most_scenes) features.facts.push_back(mixed(~0U, verb));
    }
    if (story_.world.cast_size() > 1)
      features.facts.push_back(mixed(~1U, position_.subject * story::max_actors + position_.object));
    situation_.add_facts(features.facts);
    take_work(features.facts.size() + verbs.size() / 4);
  }

  double distance(std::size_t target) override {
    const double found = guide_.distance(position_, targets_[target]);
    take_work(5);
    return found;
  }

 private:
  void take_work(std::uint64_t more) { work += more + std::exchange(situation_.work, 0); }

  Step start() {
    const std::optional<story::Refusal> refusal = player_.attempt_context(0, 0);
    if (!refusal) return arrive(player_.open());
    const std::optional<story::Rule>& require = story_.opening.require;
    const bool is_cast = require && require->source == refusal->source;
    return {Step::To::unmet_context, "",
            is_cast ? guide_.gap(require->tree, true, player_.frame(story::Phase::context)) : 1e6};
  }

  Step play(std::string_view state, Answerer& answerer, std::vector<std::size_t>& reached) {
    situation_.load(state, position_);
    const std::vector<int>& verbs = position_.verbs;
    const int verb = verbs[verbs.size() > 1 ? answerer.answer({.count = verbs.size(), .hints = hints()}) : 0];
    const threads::Turn turn = player_.play({verb, position_.subject, position_.object});
    reached = at_verb_[verb];
    if (const story::Option* option = option_taken(story_.world, turn))
      reached.insert(reached.end(), at_option_[option->id].begin(), at_option_[option->id].end());
    return arrive(turn);
  }

  // In a large deck, the cards that do what few others do.
  std::span<const Answer> hints() {
    constexpr std::size_t most = 8;
    const std::vector<int>& verbs = position_.verbs;
    if (verbs.size() <= 4 * most) return {};
    hints_.resize(verbs.size());
    std::iota(hints_.begin(), hints_.end(), 0);
    std::ranges::partial_sort(hints_, hints_.begin() + most, std::greater(),
                              [&](Answer place) { return std::pair(guide_.rarity(verbs[place]), place); });
    work += verbs.size() / 4;
    return std::span(hints_).first(most);
  }

  Step arrive(const threads::Turn& turn) {
    if (turn.director) work += 3 * turn.director->offers.size();
    if (!turn.next) return {};
    position_.verbs = situation_.scenes;
    if (position_.verbs.empty()) position_.verbs.push_back(turn.next->verb);
    position_.subject = turn.next->subject;
    position_.object = turn.next->object;
    return {Step::To::turn, situation_.save(position_)};
  }

  const story::Story& story_;
  std::span<const Target> targets_;
  story::scalar::Player player_;
  Resumable& situation_;
  Guide guide_;
  std::vector<std::vector<std::size_t>> at_verb_, at_option_;  // targets
  Position position_;
  std::vector<Answer> hints_;
};

}  // namespace

std::unique_ptr<Space> space_of(const story::Story& story, const Bearing& bearing, const Map& map,
                                std::span<const Target> targets) {
  return std::make_unique<WorldSpace>(story, bearing, map, targets);
}

const story::Option* option_taken(const story::World& world, const threads::Turn& turn) {
  if (turn.roles.empty() || !turn.roles.back().chosen) return nullptr;
  const threads::Trial& trial = turn.roles.back();
  return &world.verbs[turn.event.verb]
              .roles[turn.roles.size() - 1]
              .options[trial.offers[*trial.chosen].choice];
}

}  // namespace oddsmith::routes::world
