// A world's threads for the search for a rare outcome, stepped by the scalar player.
#include "oddsmith/story/clues.h"
#include "oddsmith/story/scalar/context_search.h"
#include "oddsmith/story/scalar/leaning.h"
#include "oddsmith/story/scalar/player.h"

namespace oddsmith::story {
namespace {

// What all the walkers of a story share.
struct WorldGround {
  WorldGround(const Story& walked, std::uint64_t walked_seed)
      : story(walked), seed(walked_seed), context(story, seed) {}

  const Story& story;
  std::uint64_t seed;
  scalar::ContextSearch context;
  std::vector<Rule> clues;
};

class WorldWalker final : public threads::Walker {
 public:
  WorldWalker(const WorldGround& ground, std::uint64_t number, std::uint32_t attempt)
      : ground_(ground), player_(std::make_unique<scalar::Leaning>(ground.story, ground.seed)) {
    player_.meet_context(number, attempt);
    situation().follow(number);
  }

  WorldWalker(const WorldWalker& other, std::uint64_t number)
      : Walker(other),
        ground_(other.ground_),
        player_(other.player_, std::make_unique<scalar::Leaning>(other.situation())),
        next_(other.next_),
        events_(other.events_) {
    situation().follow(number);
  }

  std::unique_ptr<Walker> copy(std::uint64_t number) const override {
    return std::make_unique<WorldWalker>(*this, number);
  }

  // The first is the opening turn. An ending needs no step, as nothing can keep a thread from it.
  Step step(double lean) override {
    constexpr double step_work = 250, formula_work = 28;
    situation().begin_step(lean);
    const Turn turn = next_ ? player_.play(*next_) : player_.open();
    events_ += next_ ? 1 : 0;
    next_ = turn.next;
    outcome = scalar::outcome_after(ground_.story, turn, events_);
    if (!outcome) point = next_.value().verb;
    if (!outcome && ground_.story.world.verbs[point].is_ending)
      outcome = ground_.story.world.stopping_at(next_.value().verb);
    return {situation().odds(), step_work + formula_work * static_cast<double>(situation().take_work())};
  }

  void read(std::span<float> clues) override {
    const scalar::Frame frame = player_.frame(Phase::measure);
    for (std::size_t i = 0; i < clues.size(); ++i) clues[i] = situation().peek(ground_.clues[i], frame);
  }

 private:
  scalar::Leaning& situation() const { return static_cast<scalar::Leaning&>(player_.situation()); }

  const WorldGround& ground_;
  scalar::Player player_;
  std::optional<Event> next_;
  std::uint32_t events_ = 0;
};

}  // namespace

threads::Terrain Story::terrain(std::uint64_t seed, const threads::Expectation& goal,
                                const std::string& progress) const {
  const auto ground = std::make_shared<WorldGround>(*this, seed);
  threads::Terrain terrain = {[ground] {
    return [ground, machine = std::make_shared<formula::Machine>()](std::uint64_t number) {
      return std::make_unique<WorldWalker>(*ground, number, ground->context.attempt_of(number, *machine));
    };
  }};
  ground->clues = find_clues(*this, goal, progress, terrain);
  terrain.walker_bytes += 48 * std::min<std::size_t>(world.verbs.size() * world.cell_count(2), max_events);
  for (const int arity : world.names.arities)
    terrain.walker_bytes += 4 * (std::size_t{1} + world.cell_count(arity));
  return terrain;
}

}  // namespace oddsmith::story
