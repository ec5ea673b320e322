#include "oddsmith/players/learning.h"

#include "oddsmith/players/learned/champion.h"
#include "oddsmith/players/learned/counsel.h"
#include "oddsmith/players/learned/rule.h"

namespace oddsmith::players {
namespace {

using learned::Work;

constexpr Work usual_work = 11e9;

// Each is as long as all before it, and goes on from the last one's network.
struct Stage {
  double share;  // of the work
  float pace;
  double scouting;
};
constexpr std::array<Stage, 5> stages = {{{1.0 / 16, 0.3F, 0.3},
                                          {1.0 / 16, 0.3F, 0.25},
                                          {1.0 / 8, 0.25F, 0.15},
                                          {1.0 / 4, 0.2F, 0.08},
                                          {1.0 / 2, 0.12F, 0.03}}};

void train(learned::Ground& ground, learned::Champion& champion, Work work) {
  learned::Practice practice(ground, fly_pilot(ground, work / 100));
  int idle_stages = 0;
  double last_gain = 0;
  for (const Stage& stage : stages) {
    const double gain = champion.gain();
    // A player who has settled may have settled on the wrong plan.
    const bool is_gaining = last_gain > gain / 25;
    practice.run(0.85 * stage.share * work, stage.pace, is_gaining ? stage.scouting : 0.35);
    champion.meet(practice, 0.12 * stage.share * work);
    last_gain = champion.gain() - gain;
    idle_stages = gain > 0 && last_gain < gain / 200 ? idle_stages + 1 : 0;
    const bool is_needless = ground.choices_made() == 0 || (ground.is_chance() && ground.worst() == 1);
    if (is_needless || champion.is_perfect() || idle_stages == 3) break;
  }
  champion.meet_random_play(work / 50);
}

}  // namespace

std::optional<Learned> learn(const threads::Playable& story, const threads::Aim& aim, std::uint64_t seed,
                             double effort, const parallel::Control& control) try {
  const Work work = effort * usual_work;
  learned::Ground ground(story, aim, seed, control);
  learned::Champion champion(ground);
  train(ground, champion, work);
  // A script is written for a random reader, and nothing can be mixed into a world's own way of playing.
  if (aim.skill == 1 && !story.outline().is_script && champion.loses_to_story(work / 100))
    return Learned{nullptr, ground.threads_played()};
  const std::uint64_t practice = ground.threads_played();
  return Learned{
      std::make_shared<learned::Rule<learned::Judge>>(learned::Judge(champion.policy(), aim.skill)), practice,
      counsel(ground, champion.policy(), work / 12)};
} catch (const learned::Ground::Cancelled&) {
  return std::nullopt;
}

}  // namespace oddsmith::players
