// Guesses how far a state is from a target: by how much the conditions that every way there must pass fail,
// and then by how many instructions away it is.
#pragma once

#include "oddsmith/ink/fast/state.h"
#include "oddsmith/routes/script/condition.h"
#include "oddsmith/routes/script/graph.h"

namespace oddsmith::routes::script {

class Guide {
 public:
  // It refers to both.
  Guide(const ink::Story& story, ink::Heap& heap);

  // `onward` has the addresses where the state may go on.
  double distance(const ink::fast::State& state, std::span<const Address> onward, const Target& target);

  std::uint64_t work = 0;

 private:
  struct Gate {
    Condition condition;
    bool wanted = true;
    std::uint32_t hops = 0;  // from there to the target
  };
  struct Approach {
    std::vector<std::uint32_t> hops;  // by address
    std::vector<Gate> gates;
  };
  static constexpr std::uint32_t far = ~0U;

  const Approach& approach_to(const Target& target);
  std::vector<std::uint32_t> hops_to(std::vector<Address> goal, int closed_edge);
  std::optional<ink::Value> value_of(const Condition& term);
  double gap(const Condition& condition, bool wanted);
  double difference(const Condition& comparison);

  const ink::Story& story_;
  ink::Heap& heap_;
  Graph graph_;
  std::map<const Target*, Approach> approaches_;
  const ink::fast::State* state_ = nullptr;
};

}  // namespace oddsmith::routes::script
