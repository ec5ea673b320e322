// Plays threads of practice as their trails say, and records them there.
#pragma once

#include "oddsmith/players/learned/curiosity.h"
#include "oddsmith/players/learned/policy.h"
#include "oddsmith/players/learned/trail.h"

namespace oddsmith::players::learned {

// All who may lead a trail.
struct Party {
  std::shared_ptr<Network> player;
  Network scout, survivor;
  Curiosity curiosity;
  std::shared_ptr<const Book> book = {};
};

class Walker {
 public:
  // A player who is aimless picks at random. The party and the trails must outlive it.
  Walker(const Party& party, bool is_aimless, std::span<Trail> trails, std::uint64_t first_thread)
      : party_(party),
        is_aimless_(is_aimless),
        trails_(trails),
        first_thread_(first_thread),
        judge_({party.player}) {}

  std::size_t operator()(const threads::Sight& sight);

 private:
  std::size_t pick(Trail& trail, const threads::Sight& sight, std::uint64_t key);
  void weigh_for_leader(const Trail& trail, const threads::Sight& sight);

  const Party& party_;
  bool is_aimless_;
  std::span<Trail> trails_;
  std::uint64_t first_thread_;
  Judge judge_;
  Network::Room room_;
  // By prospect, for a scouted trail.
  std::vector<float> promises_, novelties_;
  std::vector<std::size_t> marks_;
};

}  // namespace oddsmith::players::learned
