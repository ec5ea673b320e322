// The transitions of a finite Markov chain. States mostly differ in where they lead and not in the odds, so
// equal lists of odds are kept once, and a transition then takes four bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <unordered_map>
#include <vector>

namespace oddsmith::stats {

struct Transition {
  std::uint32_t to = 0;
  std::uint32_t label = 0;  // the caller's own, such as what is drawn on the way
  double chance = 0;
};

class MarkovChain {
  struct [[gnu::packed]] Odds {
    std::uint32_t label;
    double chance;
  };

 public:
  // The transitions from one state.
  struct Row {
    struct Iterator {
      using iterator_category = std::input_iterator_tag;
      using value_type = Transition;
      using difference_type = std::ptrdiff_t;
      using pointer = void;
      using reference = Transition;

      const std::uint32_t* target = nullptr;
      const Odds* odds = nullptr;

      Transition operator*() const { return {*target, odds->label, odds->chance}; }
      Iterator& operator++() { return *this = {target + 1, odds + 1}; }
      Iterator operator++(int) { return {target++, odds++}; }
      bool operator==(const Iterator& other) const { return target == other.target; }
    };

    std::span<const std::uint32_t> targets;
    const Odds* odds;

    Iterator begin() const { return {targets.data(), odds}; }
    Iterator end() const { return {targets.data() + size(), odds + size()}; }
    std::size_t size() const { return targets.size(); }
    bool empty() const { return targets.empty(); }
  };

  // States are numbered from 0 as they are added. A transition may lead to one that is added later.
  void add_state(const std::vector<Transition>& transitions) { add_row(transitions); }
  void add_row(std::span<const Transition> transitions);

  std::size_t size() const { return rows_.size(); }
  std::size_t bytes() const { return bytes_; }  // of the transitions
  Row from(std::size_t state) const {
    const Entry& row = rows_[state];
    return {{targets_.at(row.targets), row.size}, odds_.at(row.odds)};
  }

 private:
  struct Place {
    std::uint32_t page = 0, offset = 0;
  };
  struct Entry {
    Place targets, odds;
    std::uint32_t size = 0;
  };

  // Growing copies no more than one page, so it never needs room for everything twice.
  template <class T>
  struct Pages {
    std::vector<std::vector<T>> pages;

    const T* at(Place place) const { return pages[place.page].data() + place.offset; }
    Place next_place(std::size_t count);
  };

  Place place_of_odds(std::span<const Transition> transitions);

  std::vector<Entry> rows_;
  Pages<std::uint32_t> targets_;
  Pages<Odds> odds_;
  std::unordered_map<std::uint64_t, std::uint32_t> first_with_odds_;  // a state, by the hash of its odds
  std::size_t bytes_ = 0;
};

}  // namespace oddsmith::stats
