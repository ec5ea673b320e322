#include "oddsmith/story/exact/cuts.h"

#include <algorithm>
#include <numeric>

#include "oddsmith/story/exact/pools.h"
#include "oddsmith/story/usage.h"

namespace oddsmith::story::exact {
namespace {

// Ways in times ways out, past which a state pays.
constexpr double most_ways_through = 16;
constexpr double countless_ways = 1e6;

double ways_of_effects(const std::vector<Effect>& effects) {
  double ways = 1;
  for (const Effect& effect : effects) {
    ways *= rough_ways(effect.value.tree);
    for_each_aiming_rule(effect, [&ways](const Rule& rule) { ways *= rough_ways(rule.tree); });
    ways = std::min(ways, countless_ways);
  }
  return ways;
}

class Cutter {
 public:
  Cutter(Plan& plan, const Flow& flow)
      : plan_(plan),
        world_(plan.story.world),
        flow_(flow),
        is_cut_(flow.exits.size()),
        is_settled_(flow.exits.size()),
        ways_in_(flow.exits.size()) {
    for (const std::vector<int>& entrances : flow.entrances) unsettled_entrances_.push_back(entrances.size());
  }

  // Each point is settled after all that lead to it. Where cycles allow none, the busiest is cut.
  std::vector<bool> cuts() && {
    std::vector<int> busiest_first(flow_.exits.size());
    std::iota(busiest_first.begin(), busiest_first.end(), 0);
    std::ranges::stable_sort(busiest_first, std::greater(),
                             [&](int at) { return flow_.entrances[at].size(); });
    for (const int point : busiest_first) {
      if (flow_.entrances[point].empty()) settle_from(point);
    }
    for (const int point : busiest_first) {
      if (is_settled_[point] || flow_.exits[point].empty()) continue;
      is_cut_[point] = true;
      settle_from(point);
    }
    return std::move(is_cut_);
  }

 private:
  void settle_from(int first) {
    for (std::vector<int> ready = {first}; !ready.empty();) {
      const int point = ready.back();
      ready.pop_back();
      is_settled_[point] = true;
      is_cut_[point] = is_cut_[point] || repays_a_state(point);
      const double ways = (is_cut_[point] ? 1 : std::max(ways_in_[point], 1.0)) * ways_to_each_exit(point);
      for (const auto& [to, option] : flow_.exits[point]) {
        // States that differ only in what is forgotten on the way meet there too.
        const double meeting = plan_.kept[point].is_subset_of(plan_.kept[to]) ? 1 : 2;
        const double taken = option != nullptr ? ways_of_effects(option->effects) : 1;
        ways_in_[to] = std::min(ways_in_[to] + ways * taken * meeting, countless_ways);
        if (--unsettled_entrances_[to] == 0 && !is_settled_[to]) ready.push_back(to);
      }
    }
  }

  bool repays_a_state(int point) {
    if (ways_in_[point] <= 1 || flow_.exits[point].empty()) return false;
    double choices = 0;
    Items kept_later(plan_.item_count());
    for (const auto& [to, option] : flow_.exits[point]) {
      const double ways = option != nullptr ? ways_of_effects(option->effects) : 1;
      choices = chooses_by_lot(point) ? choices + ways : std::max(choices, ways);
      kept_later |= plan_.kept[to];
    }
    const double ways_out = ways_to_each_exit(point) * choices;
    // A point that only uses up what was drawn leaves fewer states behind it than it has.
    if (ways_out == 1 && !plan_.kept[point].is_subset_of(kept_later)) return false;
    return ways_in_[point] * ways_out > most_ways_through;
  }

  double ways_to_each_exit(int point) const {
    if (point == flow_.director()) return ways_of_effects(world_.director.effects);
    const auto draws_an_actor = [](const Role& role) {
      return !sole_actor(role.who.tree) ||
             std::ranges::any_of(role.options, [](const Option& option) { return option.among.has_value(); });
    };
    const Verb& verb = world_.verbs[point];
    return ways_of_effects(verb.effects) *
           (std::ranges::any_of(verb.roles, draws_an_actor) ? world_.cast_size() : 1);
  }

  bool chooses_by_lot(int point) {
    const auto [known, is_new] = chooses_by_lot_.try_emplace(point, false);
    bool& draws = known->second;
    if (!is_new) return draws;
    const UsageVisitor note = [&draws](const Usage& usage) {
      draws = draws || formula::involves_chance(usage.rule.tree);
    };
    if (point == flow_.director()) {
      for (const int verb : world_.scenes) for_each_usage(*world_.verbs[verb].scene, note);
      return draws = draws || world_.director.choose != Choose::best;
    }
    for (Role& role : world_.verbs[point].roles) {
      for_each_usage(role, note);
      draws = draws || role.choose != Choose::best;
    }
    return draws;
  }

  Plan& plan_;
  World& world_;
  const Flow& flow_;
  std::vector<bool> is_cut_, is_settled_;
  std::vector<double> ways_in_;  // from the cuts before it
  std::vector<std::size_t> unsettled_entrances_;
  std::map<int, bool> chooses_by_lot_;
};

}  // namespace

std::vector<bool> cut_points(Plan& plan, const Flow& flow) { return Cutter(plan, flow).cuts(); }

}  // namespace oddsmith::story::exact
