#include <algorithm>
#include <optional>

#include "bench/story/hand_written/draws.h"
#include "bench/story/peers.h"

namespace oddsmith::bench {
namespace {

enum Stat : int { gold, army, faith, people, signs, stat_count };
using Stats = std::array<int, stat_count>;

constexpr int top = 10, last_year = 30, all_signs = 5;

struct Condition {
  Stat stat;
  int least, most;
};

constexpr Condition always = {gold, 0, top};

struct Card {
  int weight;
  Condition condition;
  std::array<Stats, 2> changes;  // after yes, and after no
};

constexpr int card_count = 25;
constexpr std::array<Card, card_count> deck = {{
    {10, always, {{{0, 2, 0, 1, 0}, {0, -1, 0, -1, 0}}}},
    {4, always, {{{1, 0, 0, -2, 0}, {-2, 0, 0, 2, 0}}}},
    {6, always, {{{1, 1, 1, 0, 0}, {0, -1, -2, 0, 0}}}},
    {4, always, {{{0, -1, 2, -1, 0}, {0, 2, -1, 0, 0}}}},
    {4, always, {{{0, 0, -2, 1, 0}, {0, 0, 2, -1, 0}}}},
    {4, always, {{{1, 1, 1, 0, 0}, {0, -1, -1, 0, 0}}}},
    {10, always, {{{-1, -1, 0, 0, 0}, {1, 1, 0, 0, 0}}}},
    {10, always, {{{1, -1, 0, 1, 0}, {-1, 2, 0, 0, 0}}}},
    {4, always, {{{-1, 0, 0, 2, 0}, {1, 0, 0, -2, 0}}}},
    {6, always, {{{0, -1, 0, -1, 0}, {0, 2, 0, 2, 0}}}},
    {10, always, {{{0, 1, 1, 0, 0}, {0, -1, -1, 0, 0}}}},
    {10, always, {{{0, 1, 0, -2, 0}, {0, -1, 0, 1, 0}}}},
    {8, {gold, 0, 4}, {{{0, -2, -1, 0, 0}, {0, 2, 2, 0, 0}}}},
    {8, {army, 0, 4}, {{{-2, 1, -2, 0, 0}, {0, -2, 1, 0, 0}}}},
    {4, {faith, 0, 4}, {{{0, -1, -2, 0, 0}, {0, 1, 1, 0, 0}}}},
    {6, {people, 0, 4}, {{{-2, -2, 1, 0, 0}, {0, 2, -2, 0, 0}}}},
    {6, {gold, 6, top}, {{{-1, 1, -2, 0, 0}, {0, -2, 1, 0, 0}}}},
    {6, {army, 6, top}, {{{2, 0, -2, 0, 0}, {-1, 0, 1, 0, 0}}}},
    {4, {faith, 6, top}, {{{0, -1, -1, 0, 0}, {0, 1, 1, 0, 0}}}},
    {6, {people, 6, top}, {{{1, 0, 0, -1, 0}, {-1, 0, 0, 1, 0}}}},
    {1, {signs, 0, 0}, {{{0, 1, 0, -2, 1}, {0, -1, 0, 1, 0}}}},
    {1, {signs, 1, 1}, {{{0, 0, -2, -1, 1}, {0, 0, 1, 1, 0}}}},
    {1, {signs, 2, 2}, {{{0, 1, 0, -2, 1}, {0, -1, 0, 1, 0}}}},
    {1, {signs, 3, 3}, {{{-2, 1, 0, -1, 1}, {2, -1, 0, 0, 0}}}},
    {1, {signs, 4, 4}, {{{0, 1, -2, 0, 1}, {0, -1, 1, 0, 0}}}},
}};

// Each card has three verbs: itself, yes and no. Each meter has two falls: empty and full.
enum Verb : int {
  dawn,
  first_card,
  ascension = first_card + 3 * card_count,
  old_age,
  first_fall,
  verb_count = first_fall + 2 * signs
};

class Reign {
 public:
  Reign(std::mt19937& random, int rest) : random_(random), rest_(rest) {}

  void play(std::vector<std::uint64_t>& events) {
    for (int year = 1;; ++year) {
      ++events[dawn];
      if (const std::optional<int> verb = ending(year)) {
        ++events[*verb];
        return;
      }
      const std::optional<int> card = draw_card(year);
      if (!card) return;
      rests_until_[*card] = year + rest_;
      const int answer = below(random_, 2);
      ++events[first_card + 3 * *card];
      ++events[first_card + 3 * *card + 1 + answer];
      for (int stat = 0; stat < stat_count; ++stat)
        stats_[stat] = std::clamp(stats_[stat] + deck[*card].changes[answer][stat], 0, top);
    }
  }

 private:
  std::optional<int> ending(int year) {
    if (stats_[signs] == all_signs) return ascension;
    std::array<int, signs> falls{};
    int count = 0;
    for (int meter = gold; meter <= people; ++meter) {
      if (stats_[meter] == 0 || stats_[meter] == top)
        falls[count++] = first_fall + 2 * meter + (stats_[meter] == top ? 1 : 0);
    }
    if (count > 0) return falls[below(random_, count)];
    if (year > last_year) return old_age;
    return std::nullopt;
  }

  // The loops have no branch that depends on the state, since those are mispredicted.
  std::optional<int> draw_card(int year) {
    std::array<int, card_count> running_totals{};
    int total = 0;
#pragma GCC unroll card_count
    for (int card = 0; card < card_count; ++card) {
      const auto [stat, least, most] = deck[card].condition;
      const int is_rested = year > rests_until_[card] ? 1 : 0;
      const int is_allowed = stats_[stat] >= least && stats_[stat] <= most ? 1 : 0;
      total += is_rested * is_allowed * deck[card].weight;
      running_totals[card] = total;
    }
    if (total == 0) return std::nullopt;
    const int mark = below(random_, total);
    int card = 0;
    for (const int running_total : running_totals) card += running_total <= mark ? 1 : 0;
    return card;
  }

  std::mt19937& random_;
  int rest_;
  Stats stats_ = {5, 5, 5, 5, 0};
  std::array<int, card_count> rests_until_{};
};

}  // namespace

[[gnu::flatten]] std::vector<std::uint64_t> kingdom_hand_written(std::mt19937& generator,
                                                                 std::uint64_t threads, int rest) {
  std::vector<std::uint64_t> events(verb_count);
  for (std::uint64_t thread = 0; thread < threads; ++thread) Reign(generator, rest).play(events);
  return events;
}

}  // namespace oddsmith::bench
