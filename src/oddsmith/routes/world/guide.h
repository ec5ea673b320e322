// Guesses how far a state is from a target: by how much the conditions on the way fail, and by the same for
// the verbs whose effects would mend them.
#pragma once

#include "oddsmith/routes/world/map.h"
#include "oddsmith/routes/world/resumable.h"

namespace oddsmith::routes::world {

class Guide {
 public:
  Guide(const Map& map, const Bearing& bearing, Resumable& situation);

  // Of the state that the situation has loaded.
  double distance(const Position& position, const Target& target);
  // Higher for a verb that is behind a condition, or that changes what few others do.
  double rarity(int verb) const { return rarities_[verb]; }
  // 0 if the condition has this truth.
  double gap(const story::Expr& condition, bool wanted, const Frame& frame);

 private:
  // An effect, and the option that has it, if any.
  struct Lever {
    int verb = 0;
    const story::Effect* effect = nullptr;
    const story::Option* option = nullptr;
  };
  static constexpr std::uint16_t far = UINT16_MAX;

  void find_rarities(const Bearing& bearing);
  const std::vector<std::uint16_t>& hops_to(int verb);
  std::uint16_t hops(int verb);
  double to_verb(int verb);
  double by_way(const Map::Way& way, int verb);
  double by_scene(int verb);
  double by_option(const Map::Way& way);
  double gap(const std::optional<story::Rule>& condition, const Frame& frame);
  double to_outbid(const std::optional<story::Rule>& own, const std::optional<story::Rule>& rival,
                   bool wins_tie, const Frame& frame);
  double to_tip(const story::Expr& sum, bool upward, const Frame& frame);
  double to_move(const story::Expr& side, bool upward);
  bool may_move(const story::Effect& effect, bool upward);

  const Map& map_;
  Resumable& situation_;
  const story::World& world_;
  std::vector<std::vector<Lever>> levers_;        // by variable
  std::vector<std::vector<std::uint16_t>> hops_;  // by the verb that they lead to, once it is asked for
  std::size_t hops_kept_ = 0;
  std::vector<int> ending_scenes_;
  std::vector<double> rarities_;

  const Position* position_ = nullptr;
  Frame frame_;
  std::uint64_t work_limit_ = 0;               // past which it weighs no more effects
  int depth_ = 0;                              // of verbs that serve other verbs' conditions
  std::vector<std::pair<int, double>> known_;  // the verbs that have been weighed for this state
};

}  // namespace oddsmith::routes::world
