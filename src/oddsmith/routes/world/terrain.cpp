#include "oddsmith/routes/world/terrain.h"

#include "oddsmith/base/error.h"
#include "oddsmith/routes/world/exhaustion.h"
#include "oddsmith/routes/world/proof.h"
#include "oddsmith/routes/world/space.h"
#include "oddsmith/routes/world/steering.h"
#include "oddsmith/story/scalar/player.h"

namespace oddsmith::routes::world {
namespace {

class WorldTerrain final : public Terrain {
 public:
  explicit WorldTerrain(const story::Story& story)
      : owned_(story.with_random_player()),
        story_(dynamic_cast<story::Story&>(*owned_)),
        world_(story_.world),
        bearing_(story_),
        map_(world_) {}

  std::optional<Target> target_at(const Location& line) const override {
    const auto is_there = [&](const Location& at) { return at.line == line.line && at.file == line.file; };
    const auto has = [&](const story::Rule& rule) { return is_there(world_.sources[rule.source].location); };
    const auto has_effect = [&](const story::Effect& effect) { return has(effect.value); };
    std::vector<Target> found;
    for (int id = 0; id < world_.place_count(); ++id) {
      const story::Verb& verb = world_.verbs[id];
      bool is_own = is_there(verb.location) || std::ranges::any_of(verb.effects, has_effect) ||
                    (verb.attraction && has(*verb.attraction));
      if (verb.scene)
        for_each_scene_rule(*verb.scene, [&](const auto& rule) { is_own = is_own || has(rule); });
      if (is_own) found.push_back({world_.names.verbs[id], Target::Kind::place, id});
    }
    if (found.size() == 1) return found[0];
    for (const auto& [verb, role, option] : map_.options) {
      if (is_there(option->location) || std::ranges::any_of(option->effects, has_effect) ||
          (option->when && has(*option->when)) || (option->inclination && has(*option->inclination)))
        found.push_back({world_.role_name(verb, *role) + "/" + option->name, Target::Kind::option,
                         static_cast<int>(option->id)});
    }
    if (found.size() > 1)
      throw Error(line, "this line has both {} and {}; give --to the one that you mean", found[0].name,
                  found[1].name);
    return found.empty() ? std::nullopt : std::optional(found[0]);
  }

  std::vector<std::optional<Proof>> disprove(std::span<const Target> targets) const override {
    return world::disprove(story_, map_, targets);
  }

  std::vector<std::optional<Proof>> disprove_slowly(std::span<const Target> targets, std::uint64_t most_work,
                                                    const parallel::Control& control) const override {
    return disprove_by_listing(story_, targets, most_work, control);
  }

  std::unique_ptr<Space> space(std::span<const Target> targets) const override {
    return space_of(story_, bearing_, map_, targets);
  }

  Walk walk(Answerer& answerer, std::uint32_t events, bool explains) const override {
    story::scalar::Player player(std::make_unique<Steering>(story_, bearing_));
    auto& situation = static_cast<Steering&>(player.situation());
    situation.explains = explains;
    situation.begin_step(&answerer);
    if (player.attempt_context(0, 0)) return {.has_start = false};
    Walk walk = {.places = std::vector<bool>(world_.verbs.size()),
                 .options = std::vector<bool>(world_.option_count)};
    threads::Transcript& transcript = walk.transcript;
    if (explains) transcript.start = situation.all_values();
    transcript.history = player.history();
    for (const int arity : world_.names.arities) walk.work += 8ULL * world_.cell_count(arity);
    transcript.opening = player.open();
    const threads::Turn* last = &transcript.opening;
    while (true) {
      for (std::string& text : std::exchange(situation.luck, {}))
        walk.luck.push_back({transcript.turns.size(), std::move(text)});
      if (!last->next || transcript.turns.size() == events) break;
      if (!situation.has_picked_scene) answerer.begin_event();
      situation.begin_step(&answerer);
      threads::Turn& turn = transcript.turns.emplace_back(player.play(*last->next));
      note(turn, walk);
      last = &turn;
    }
    walk.has_ended = !last->next;
    if (walk.has_ended) transcript.outcome = world_.stopping_at(last->event.verb);
    situation.begin_step(nullptr);
    for (const story::Rule& measure : story_.measures) {
      const double value =
          situation.value(measure, story::Use::inclination, player.frame(story::Phase::measure)).value();
      transcript.measures.push_back(
          situation.reading(world_.sources[measure.source].text, measure.tree, value));
      transcript.measures.back().value = value;
    }
    return walk;
  }

 private:
  void note(threads::Turn& turn, Walk& walk) const {
    walk.places[turn.event.verb] = true;
    walk.work += 150 + (turn.director ? 12 * turn.director->offers.size() : 0);
    for (const threads::Trial& trial : turn.roles)
      walk.work += 12 * (world_.cast_size() + trial.offers.size());
    const story::Option* option = option_taken(world_, turn);
    if (option == nullptr) return;
    walk.options[option->id] = true;
    // What the player picks is no matter of chance.
    if (!map_.options[option->id].role->is_player) return;
    for (threads::Offer& offer : turn.roles.back().offers) offer.weight = 0;
  }

  std::unique_ptr<threads::Playable> owned_;
  story::Story& story_;
  const story::World& world_;
  Bearing bearing_;
  Map map_;
};

}  // namespace

std::unique_ptr<Terrain> terrain_of(const story::Story& story) {
  return std::make_unique<WorldTerrain>(story);
}

}  // namespace oddsmith::routes::world
