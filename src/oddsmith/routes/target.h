// What a route is to lead to, what a thread on one did, and why there may be none.
#pragma once

#include "oddsmith/threads/transcript.h"

namespace oddsmith::routes {

struct Target {
  // The id is that of the place, the option or the line's source.
  enum class Kind { place, ending, option, line };

  std::string name;
  Kind kind = Kind::place;
  int id = 0;
  Location location = {};
  bool is_optional = false;  // it is left out unless it is reached, and is not searched for
};

struct Proof {
  enum class Kind { exhausted, no_way_in, condition };
  struct Lock {
    threads::Source condition;
    bool is_always_true = false;  // and it is what it guards against that leads on
  };

  Kind kind = Kind::exhausted;
  std::uint64_t states = 0;
  std::vector<Lock> conditions = {};  // one on each way in
  std::vector<int> places = {};       // that lead there, and that nothing leads to
};

// A draw that a route needs: "chance(0.005) comes true".
struct Luck {
  std::size_t turn = 0;  // 0 for the opening
  std::string text;
};

// A thread that was given its answers.
struct Walk {
  threads::Transcript transcript = {};  // it has an outcome only if the thread has ended
  bool has_start = true;                // false if the context was not met
  bool has_ended = false;
  std::vector<bool> places = {}, options = {}, lines = {};  // those that it came to
  std::vector<Luck> luck = {};
  std::uint64_t work = 1000;  // as a Space counts it

  bool passes(const Target& target) const {
    if (!has_start) return false;
    switch (target.kind) {
      case Target::Kind::place: return places[target.id];
      case Target::Kind::option: return options[target.id];
      case Target::Kind::line: return lines[target.id];
      default:
        return has_ended && transcript.outcome == threads::Outcome{threads::Outcome::Kind::ending, target.id};
    }
  }
};

}  // namespace oddsmith::routes
