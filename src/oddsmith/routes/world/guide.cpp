#include "oddsmith/routes/world/guide.h"

#include "oddsmith/routes/gaps.h"

namespace oddsmith::routes::world {

using story::Expr;
using story::Kind;

Guide::Guide(const Map& map, const Bearing& bearing, Resumable& situation)
    : map_(map),
      situation_(situation),
      world_(situation.world()),
      levers_(world_.variables.size()),
      hops_(world_.verbs.size()) {
  for (int id = 0; id < world_.place_count(); ++id) {
    const story::Verb& verb = world_.verbs[id];
    if (verb.is_ending && verb.scene) ending_scenes_.push_back(id);
    if (verb.is_ending) continue;
    for (const story::Effect& effect : verb.effects) levers_[effect.variable.id].push_back({id, &effect});
    for (const story::Role& role : verb.roles) {
      for (const story::Option& option : role.options) {
        for (const story::Effect& effect : option.effects)
          levers_[effect.variable.id].push_back({id, &effect, &option});
      }
    }
  }
  find_rarities(bearing);
}

void Guide::find_rarities(const Bearing& bearing) {
  for (const story::Verb& verb : world_.verbs) rarities_.push_back(verb.scene && verb.scene->when ? 0.1 : 0);
  for (std::size_t variable = 0; variable < levers_.size(); ++variable) {
    for (const Lever& lever : levers_[variable]) {
      if (bearing.matters[variable])
        rarities_[lever.verb] += 1 / static_cast<double>(levers_[variable].size());
    }
  }
}

const std::vector<std::uint16_t>& Guide::hops_to(int verb) {
  constexpr std::size_t most_kept = 50'000'000;
  if (!hops_[verb].empty()) return hops_[verb];
  hops_kept_ += map_.ways_in.size();
  if (hops_kept_ > most_kept) {
    hops_.assign(hops_.size(), {});
    hops_kept_ = 0;
  }
  std::vector<std::uint16_t>& hops = hops_[verb];
  hops.assign(map_.ways_in.size(), far);
  hops[verb] = 0;
  std::vector<int> queue = {verb};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const Map::Way& way : map_.ways_in[queue[next]]) {
      ++situation_.work;
      if (hops[way.from] != far) continue;
      hops[way.from] = hops[queue[next]] + 1;
      queue.push_back(way.from);
    }
  }
  return hops;
}

std::uint16_t Guide::hops(int verb) {
  const std::vector<std::uint16_t>& all = hops_to(verb);
  std::uint16_t fewest = far;
  for (const int next : position_->verbs) fewest = std::min(fewest, all[next]);
  situation_.work += 1 + position_->verbs.size() / 8;
  return fewest;
}

double Guide::distance(const Position& position, const Target& target) {
  position_ = &position;
  frame_ = Frame::of_event(static_cast<float>(position.subject), static_cast<float>(position.object),
                           story::Phase::measure, 0);
  frame_.target = frame_.object;
  known_.clear();
  constexpr std::uint64_t most_work = 4000;
  work_limit_ = situation_.work + most_work;
  const bool is_option = target.kind == Target::Kind::option;
  const int verb = is_option ? map_.options[target.id].from : target.id;
  const double found = is_option ? by_way(map_.options[target.id], verb) : to_verb(verb);
  position_ = nullptr;
  return found;
}

double Guide::to_verb(int verb) {
  constexpr std::size_t most_weighed = 48, most_ways = 8;
  const std::uint16_t away = hops(verb);
  if (away == 0) return 0;
  const auto known = std::ranges::find(known_, verb, &std::pair<int, double>::first);
  if (known != known_.end()) return known->second;
  const double plainly = away == far ? astray : hop_cost * away;
  const std::vector<Map::Way>& ways = map_.ways_in[verb];
  const bool is_first = known_.empty();
  // One of a hub's many ways in is likely to be open.
  if (known_.size() == most_weighed || (!is_first && (away == far || ways.size() > most_ways)))
    return plainly;
  // A way that leads back here is no way in.
  const std::size_t slot = known_.size();
  known_.emplace_back(verb, astray);
  double least = 2 * astray;
  for (const Map::Way& way : std::span(ways).first(std::min(ways.size(), 8 * most_ways)))
    least = std::min(least, by_way(way, verb));
  if (away != far && least >= astray) least = plainly;
  return known_[slot].second = least;
}

// While a condition fails, it is what would mend it that must come nearer.
double Guide::by_way(const Map::Way& way, int verb) {
  if (way.from == map_.director) return by_scene(verb) + (hops(verb) == far ? astray : hop_cost);
  const double before = to_verb(way.from), own = by_option(way);
  return own + (own > 0 && before < gap_cost(0) / 2 ? 0 : before + hop_cost);
}

double Guide::gap(const std::optional<story::Rule>& condition, const Frame& frame) {
  return condition ? gap(condition->tree, true, frame) : 0;
}

double Guide::to_outbid(const std::optional<story::Rule>& own, const std::optional<story::Rule>& rival,
                        bool wins_tie, const Frame& frame) {
  const double lead =
      (rival ? situation_.peek(rival->tree, frame) : 0) - (own ? situation_.peek(own->tree, frame) : 0);
  if (lead < 0 || (lead == 0 && wins_tie)) return 0;
  const double raising = own ? to_tip(own->tree, true, frame) : 0;
  return gap_cost(lead) + (raising == 0 && rival ? to_tip(rival->tree, false, frame) : raising);
}

double Guide::by_scene(int verb) {
  constexpr std::size_t most_rivals = 32;
  const story::Scene& scene = *world_.verbs[verb].scene;
  const double own = gap(scene.when, frame_) + gap(scene.cooldown, frame_);
  if (!world_.verbs[verb].is_ending || ending_scenes_.size() > most_rivals) return own;
  // An ending that is as near to open must be outbid, or kept closed.
  double worst = 0;
  const Position* const position = std::exchange(position_, nullptr);
  for (const int other : ending_scenes_) {
    if (other == verb) continue;
    const story::Scene& rival = *world_.verbs[other].scene;
    if (to_outbid(rival.priority, scene.priority, true, frame_) > 0) continue;
    const bool is_outranked = to_outbid(scene.priority, rival.priority, true, frame_) > 0;
    if (!is_outranked && world_.director.choose != story::Choose::best) continue;
    double cost = is_outranked ? 1 : to_outbid(scene.desirability, rival.desirability, verb < other, frame_);
    if (cost <= worst) continue;
    const double rival_gap = gap(rival.when, frame_);
    if (rival_gap > own) continue;
    if (rival_gap == 0 && rival.when) cost = std::min(cost, gap(rival.when->tree, false, frame_));
    worst = std::max(worst, cost);
  }
  position_ = position;
  return own + worst;
}

double Guide::by_option(const Map::Way& way) {
  constexpr std::size_t most_rivals = 16;
  const story::Option& option = *way.option;
  const story::Role& role = *way.role;
  Frame frame = frame_;
  const std::optional<int> reactor = story::sole_actor(role.who.tree);
  frame.self = reactor ? frame.actor(*reactor) : frame.object;
  const double own = gap(option.when, frame) + (reactor ? 0 : gap(role.who.tree, true, frame));
  if (role.choose != story::Choose::best || role.options.size() > most_rivals) return own;
  double worst = 0;
  for (const story::Option& rival : role.options) {
    if (&rival == &option || (rival.when && situation_.peek(rival.when->tree, frame) == 0)) continue;
    double cost = to_outbid(option.inclination, rival.inclination, &option < &rival, frame);
    // Without inclinations, only closing the rival can help.
    if (cost > 0 && rival.when) {
      const double closing = gap(rival.when->tree, false, frame);
      cost = option.inclination || rival.inclination ? std::min(cost, closing) : closing;
    }
    worst = std::max(worst, cost);
  }
  return own + worst;
}

double Guide::gap(const Expr& condition, bool wanted, const Frame& frame) {
  const std::vector<Expr>& args = condition.args;
  if (condition.kind == Kind::logical_not) return gap(args[0], !wanted, frame);
  if (condition.kind == Kind::logical_and || condition.kind == Kind::logical_or) {
    const bool needs_both = (condition.kind == Kind::logical_and) == wanted;
    const double first = gap(args[0], wanted, frame);
    if (!needs_both && first == 0) return 0;
    const double second = gap(args[1], wanted, frame);
    return needs_both ? first + second : std::min(first, second);
  }
  const double value = situation_.peek(condition, frame);
  if ((formula::truth(static_cast<float>(value)) != 0) == wanted) return 0;
  const bool compares = formula::is_comparison(condition.kind);
  double excess = compares ? situation_.peek(args[0], frame) - situation_.peek(args[1], frame) : value;
  if (!compares && wanted) excess = -1;
  const bool is_less = condition.kind == Kind::less || condition.kind == Kind::less_equal;
  const bool upward = excess == 0 ? is_less != wanted : excess < 0;
  // Getting ready to gain a unit must count for less than gaining it.
  const double cost = gap_cost(excess), size = std::abs(excess);
  const double unit = cost - (size > 1 ? gap_cost(size - 1) : 0);
  const double mending =
      compares ? std::min(to_move(args[0], upward), to_move(args[1], !upward)) : to_move(condition, upward);
  const double tipping = compares ? to_tip(args[0], upward, frame) + to_tip(args[1], !upward, frame) : 0;
  const double readiness = tipping > 0 ? tipping : mending;
  return cost + 0.9 * unit * readiness / (4 + readiness);
}

// The gaps of the conditions within a formula that would move it this way, as in `2 * (gold > 5)`.
double Guide::to_tip(const Expr& sum, bool upward, const Frame& frame) {
  const std::vector<Expr>& args = sum.args;
  if (sum.kind >= Kind::logical_or && sum.kind <= Kind::not_equal) return gap(sum, upward, frame);
  const auto has_condition = [](const Expr& node) {
    return node.kind == Kind::if_else || (node.kind >= Kind::logical_or && node.kind <= Kind::not_equal);
  };
  if (situation_.work > work_limit_ || !formula::has_node(sum, has_condition)) return 0;
  const auto value_of = [&](std::size_t i) { return situation_.peek(args[i], frame); };
  if (sum.kind == Kind::if_else) return gap(args[0], (value_of(1) > value_of(2)) == upward, frame);
  double total = 0;
  for (std::size_t i = 0; i < args.size(); ++i) {
    const bool is_against = sum.kind == Kind::negate || (sum.kind == Kind::subtract && i == 1) ||
                            (sum.kind == Kind::multiply && value_of(1 - i) < 0);
    total += to_tip(args[i], upward != is_against, frame);
  }
  return total;
}

bool Guide::may_move(const story::Effect& effect, bool upward) {
  const Expr& tree = effect.value.tree;
  if (!effect.whom.empty() || formula::involves_chance(tree)) return true;
  const double change = situation_.peek(tree, frame_) - situation_.peek(effect.variable, frame_);
  return upward ? change > 0 : change < 0;
}

double Guide::to_move(const Expr& side, bool upward) {
  constexpr int deepest = 12;
  constexpr std::size_t most_levers = 32;
  if (position_ == nullptr || depth_ == deepest) return astray;
  ++depth_;
  double least = astray;
  if (side.kind == Kind::add || side.kind == Kind::subtract)
    least =
        std::min(to_move(side.args[0], upward), to_move(side.args[1], upward == (side.kind == Kind::add)));
  if ((side.kind == Kind::happened || side.kind == Kind::count) && side.id >= 0 && upward)
    least = to_verb(side.id);
  if (side.kind == Kind::variable && levers_[side.id].size() <= most_levers) {
    // While they are out, a lever that needs this same variable finds none.
    std::vector<Lever> levers = std::exchange(levers_[side.id], {});
    for (const auto& [verb, effect, option] : levers) {
      if (situation_.work > work_limit_ || !may_move(*effect, upward)) continue;
      least =
          std::min(least, gap(effect->when, frame_) +
                              (option != nullptr ? by_way(map_.options[option->id], verb) : to_verb(verb)));
    }
    levers_[side.id] = std::move(levers);
  }
  --depth_;
  return least;
}

}  // namespace oddsmith::routes::world
