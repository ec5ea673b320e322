// Plays a story on from one state in every way that it can go, as far as the next states.
//
// It takes the scalar player's steps in the same order, but one at a time. A step is played again only for
// its own draws, and all the picks of a choice come from weighing its options once.
#pragma once

#include "oddsmith/story/exact/keys.h"
#include "oddsmith/story/scalar/player.h"

namespace oddsmith::story::exact {

struct Way {
  std::string_view to = {};
  double chance = 0;
  std::vector<Event> events = {};
  // Where choices are left open, a way passes one at most. The ways of one option come together, as do the
  // options of one choice. These count them, from 1, and are 0 for a way that passes none.
  std::uint64_t choice = 0, branch = 0;
  std::uint32_t option = 0;  // its id
};

class Explorer {
 public:
  using Visitor = std::function<bool(const Way&)>;

  explicit Explorer(const Plan& plan);
  Explorer(const Explorer&) = delete;
  Explorer& operator=(const Explorer&) = delete;

  // Stops early if `visitor` returns false. From the start, the ways that fail the context are left out.
  void for_each_way(std::string_view from, const Visitor& visitor);

  // The ways on from an option of an open choice, where the situation is as it was when that was offered.
  void for_each_way_after(const Event& event, const Option& option, int reactor, int target,
                          const Visitor& visitor);

  Branching& situation() { return situation_; }
  Keys& keys() { return keys_; }

  Budget budget;
  ThreadTally seen;  // only whether a count of events, offers, choices or faults is 0 means anything

 private:
  // What a role or the director settles on.
  struct Pick {
    static constexpr int none = -1;

    int choice = none;  // as an Offer's
    int reactor = no_actor, target = no_actor;
    double chance = 0;
  };
  // The picks of a role that reads nothing but who is who.
  struct Habit {
    int subject = no_actor, object = no_actor;
    std::vector<Pick> picks = {};
  };

  template <class Step>
  void each_way_of(const Step& step);
  template <class Decide, class Follow>
  void each_pick_of(const Decide& decide, const Follow& follow);
  template <class IdOf>
  void add_picks(const Trial& trial, double chance, const IdOf& id_of);
  template <class GoOn>
  void after(const std::vector<Effect>& effects, const scalar::Frame& frame, double chance,
             const GoOn& go_on);
  void note_faults();
  void join_picks(std::size_t first);

  void open();
  void arrive(Position position, double chance);
  void play(const Position& position, double chance);
  void happen(const Event& event, double chance);
  void react(const Event& event, std::size_t place, double chance);
  void leave_open(const Event& event, std::size_t place, double chance);
  void take(const Event& event, const Option& option, int reactor, int target, double chance);
  bool is_cut(int point) const;
  void note_offers(const Role& role, const scalar::Frame& frame);
  void direct(const Event& latest, double chance);
  bool may_find_no_scene(const Event& latest);
  void stop(const Event& last, double chance);
  void visit(std::string_view key, double chance);

  const Plan& plan_;
  const World& world_;
  scalar::Player player_;
  Branching& situation_;
  Keys keys_;

  const Visitor* visitor_ = nullptr;  // none once it has had enough
  Way way_;
  std::size_t events_before_choice_ = 0;
  std::uint64_t branches_ = 0;              // of open choices, so far
  std::vector<Pick> picks_;                 // those of each choice under way, the latest last
  std::vector<std::vector<Habit>> habits_;  // by verb and role
};

}  // namespace oddsmith::story::exact
