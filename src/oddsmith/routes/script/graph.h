// Where a script may go from each instruction, as far as its text tells. A call, a tunnel or a thread leads
// both into its target and on to what follows it.
#pragma once

#include "oddsmith/ink/story.h"
#include "oddsmith/routes/target.h"

namespace oddsmith::routes::script {

using ink::Address;

class Graph {
 public:
  using Set = std::vector<bool>;  // by address
  struct Edge {
    // A `choice` is taken once the turn is over. A way `back` is a return, which leads nowhere new.
    enum class Kind { plain, if_true, if_false, choice, choice_if_true, back };

    Address from = 0, to = 0;
    Kind kind = Kind::plain;
    bool is_closed = false;

    bool has_condition() const { return kind != Kind::plain && kind != Kind::choice && kind != Kind::back; }
    bool is_choice() const { return kind == Kind::choice || kind == Kind::choice_if_true; }
  };

  // It refers to the story.
  explicit Graph(const ink::Story& story);

  const ink::Script& script() const { return script_; }
  std::size_t size() const { return out_.size(); }
  Address start() const { return start_; }
  std::span<const int> edges_from(Address address) const { return out_[address]; }
  std::span<const int> edges_to(Address address) const { return in_[address]; }
  // Whether it can only be come to from the instruction before it.
  bool only_follows(Address address) const {
    return address != start_ && in_[address].size() == 1 && edges[in_[address][0]].from == address - 1;
  }
  // A thread has come to the target only if it has run one of these.
  std::vector<Address> addresses_of(const Target& target) const;

  // All that the seeds lead to, or that leads to them, by the open edges that `follows` accepts.
  template <class Follows>
  Set closure(std::vector<Address> seeds, bool is_forward, const Follows& follows) const {
    Set found(size());
    for (const Address seed : seeds) found[seed] = true;
    while (!seeds.empty()) {
      const Address address = seeds.back();
      seeds.pop_back();
      for (const int id : is_forward ? out_[address] : in_[address]) {
        const Edge& edge = edges[id];
        const Address other = is_forward ? edge.to : edge.from;
        if (edge.is_closed || found[other] || !follows(edge)) continue;
        found[other] = true;
        seeds.push_back(other);
      }
    }
    return found;
  }
  static bool is_onward(const Edge& edge) { return edge.kind != Edge::Kind::back; }
  Set onward_from(std::vector<Address> seeds) const { return closure(std::move(seeds), true, is_onward); }

  std::vector<Edge> edges;
  // Each instruction that comes back to the next one, and where it goes first.
  std::vector<std::pair<Address, Address>> excursions;

 private:
  void add(Address from, Address to, Edge::Kind kind = Edge::Kind::plain);
  void add_divert(Address address);
  void add_edges(Address address);

  const ink::Script& script_;
  Address start_;
  // Past the code: wherever a variable may lead, where tunnels come back to, and where threads do.
  Address anywhere_, after_tunnels_, after_threads_;
  std::vector<std::vector<int>> out_, in_;
};

}  // namespace oddsmith::routes::script
