#include "oddsmith/story/exact/widest_items.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace oddsmith::story::exact {

std::string widest_items(const Plan& plan, const threads::StateSet& states, Explorer& reader) {
  constexpr std::size_t bytes_sampled = 2'000'000, most_named = 3;
  // By item. A deck's cooldowns each take few values, so last come all the counters as one.
  std::vector<std::set<std::uint32_t>> values(plan.item_count() + 1);
  for (std::size_t state = 1; state < states.size(); state += states.bytes() / bytes_sampled + 1) {
    if (end_at(plan.story.world, states[state])) continue;
    const Items& kept = plan.kept[reader.keys().load(states[state]).point];
    std::uint32_t history = 0;
    for (std::size_t id = kept.find_first(); id != Items::npos; id = kept.find_next(id)) {
      const std::span<const float> item = reader.situation().item(id);
      const std::uint32_t hash =
          threads::StateSet::hash_of({reinterpret_cast<const char*>(item.data()), item.size_bytes()});
      values[id].insert(hash);
      if (id >= plan.counter_item(0)) history = history * 0x9e3779b1 + hash;
    }
    if (plan.counters.size() > most_named) values.back().insert(history);
  }
  std::vector<std::string> named;
  while (named.size() < most_named) {
    const auto widest = std::ranges::max_element(values, {}, &std::set<std::uint32_t>::size);
    if (widest->size() < 2) break;
    const std::string name = widest + 1 == values.end()
                                 ? fmt::format("its {} history counters together", plan.counters.size())
                                 : plan.item_name(widest - values.begin());
    named.push_back(fmt::format("{} (at least {})", name, widest->size()));
    widest->clear();
  }
  return named.empty() ? "" : fmt::format(" What takes the most values: {}.", fmt::join(named, ", "));
}

}  // namespace oddsmith::story::exact
