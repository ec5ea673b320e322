#include "oddsmith/players/learned/pilot.h"

#include "oddsmith/players/learned/rule.h"

namespace oddsmith::players::learned {
namespace {

// One thread's choices, with a value for each sense before and after each.
struct Flight {
  std::vector<std::uint32_t> points;
  std::vector<float> before, after;
};

void add_shifts(Pilot& pilot, const std::vector<Flight>& flights) {
  constexpr std::size_t fewest = 6, most = 200;
  const std::size_t senses = pilot.values.size();
  std::map<std::uint32_t, std::vector<std::pair<const Flight*, std::size_t>>> passes;
  for (const Flight& flight : flights) {
    for (std::size_t step = 0; step + 1 < flight.points.size(); ++step) {
      if (auto& known = passes[flight.points[step]]; known.size() < most) known.emplace_back(&flight, step);
    }
  }
  std::vector<float> changes;
  for (const auto& [point, known] : passes) {
    for (std::uint32_t sense = 0; known.size() >= fewest && sense < senses; ++sense) {
      changes.clear();
      for (const auto& [flight, step] : known) {
        const float change =
            flight->before[(step + 1) * senses + sense] - flight->after[step * senses + sense];
        changes.push_back(std::isfinite(change) ? change : 0);
      }
      std::ranges::sort(changes);
      const float median = changes[changes.size() / 2];
      const auto is_near = [median](float change) {
        return std::abs(change - median) < std::abs(median) / 64;
      };
      if (5 * std::ranges::count_if(changes, is_near) >= 3 * std::ssize(changes))
        pilot.shifts[point].push_back({sense, median});
    }
  }
}

}  // namespace

Pilot fly_pilot(Ground& ground, Work work) {
  constexpr std::size_t most_threads = 4096, most_steps = 100, most_values = 2'000'000, values_kept = 4096;
  const std::size_t senses = ground.senses().size();
  std::vector<Flight> flights(std::clamp<std::size_t>(most_values / 20 / (senses + 1), 8, most_threads));
  const std::uint64_t first = ground.fresh(0).begin;
  const auto record = [&](const threads::Sight& sight) {
    const std::size_t place = any_place(sight);
    if (Flight& flight = flights[sight.thread - first]; flight.points.size() < most_steps) {
      const threads::Prospect& taken = sight.prospects[place];
      flight.points.push_back(taken.point);
      flight.before.insert(flight.before.end(), sight.values.begin(), sight.values.end());
      flight.after.insert(flight.after.end(), taken.values.begin(), taken.values.end());
    }
    return place;
  };
  Pilot pilot = {std::vector<std::vector<float>>(senses), {}, {}};
  const Work begun = ground.work();
  const Rule rule(record);
  const auto threads = static_cast<double>(ground.play_for(&rule, work, flights.size(), pilot.scores).size());
  pilot.choices = static_cast<double>(ground.choices_made()) / threads;
  pilot.work_of_thread = (ground.work() - begun) / threads;

  for (std::size_t sense = 0; std::vector<float> & values : pilot.values) {
    for (const Flight& flight : flights) {
      for (std::size_t at = sense; at < flight.after.size() && values.size() < values_kept; at += senses) {
        if (std::isfinite(flight.after[at])) values.push_back(flight.after[at]);
      }
    }
    std::ranges::sort(values);
    ++sense;
  }
  add_shifts(pilot, flights);
  return pilot;
}

}  // namespace oddsmith::players::learned
