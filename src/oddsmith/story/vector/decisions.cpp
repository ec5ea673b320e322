#include "oddsmith/story/vector/decisions.h"

#include "oddsmith/formula/pick.h"

namespace oddsmith::story::vector {
namespace {

using formula::infinity;

// `before`, unless the other is above it.
Number higher(Number score, Number before) {
  return score.is_narrow() && before.is_narrow() ? greater(score, before)
                                                 : if_less(before, score, score, before);
}

struct Weighed {
  Value open;
  Number value;
};

Weighed weigh(Lowering& lowering, const std::optional<Rule>& when, const std::optional<Rule>& rule,
              const Frame& frame, Value open) {
  if (when) open = both(open, lowering.holds(*when, frame, open));
  const Number value = rule ? lowering.value(*rule, Use::inclination, frame, open) : Number();
  return {both(open, formula::is_finite(value.head)), value};
}

// Takes offers one at a time, so that a program keeps few registers however many there are.
class Contest {
 public:
  explicit Contest(std::size_t slices) : best_(static_cast<float>(slices)) {}

  // Returns where the offer is open.
  Value enter(const Weighed& offer) {
    const auto [open, value] = offer;
    const Number score = if_flag(open, value, -infinity);
    best_ = if_less(highest_, score, static_cast<float>(offers_.size()), best_).head;
    highest_ = higher(score, highest_);
    offers_.push_back({open, value, score.head});
    is_narrow_ = is_narrow_ && score.is_narrow();
    return open;
  }

  Value best() const {
    // A few offers take one instruction. `none` then stands last, at the lowest value that an offer can have.
    std::vector<Value> scores;
    scores.reserve(offers_.size() + 1);
    for (const Entry& offer : offers_) scores.push_back(offer.score);
    if (highest_.head.bounds().low == -infinity) scores.emplace_back(std::numeric_limits<float>::lowest());
    return scores.size() < 3 || scores.size() > 4 || best_.is_constant() || !is_narrow_
               ? best_
               : first_highest(scores);
  }
  Number highest() const { return highest_; }

  std::vector<Value> open() const {
    std::vector<Value> flags;
    flags.reserve(offers_.size());
    for (const Entry& offer : offers_) flags.push_back(offer.open);
    return flags;
  }

  Value choose(Lowering& lowering, const Chooser& chooser, const Frame& frame) const {
    if (chooser.choose == Choose::best) return best();
    const Value any_open = formula::is_less(Value(-infinity), highest_.head);
    const Value temperature =
        chooser.temperature ? lowering.value(*chooser.temperature, Use::temperature, frame, any_open).head
                            : 1.0F;
    std::vector<Value> weights;
    weights.reserve(offers_.size());
    for (const Entry& offer : offers_) {
      weights.push_back(
          if_flag(offer.open, choice_weight(chooser.choose, offer.value, highest_, temperature), 0.0F));
    }
    if (chooser.choose != Choose::uniform || static_cast<float>(weights.size()) * formula::tiny_weight > 1)
      return lowering.pick(weights, chooser.choice_site, frame);
    // No weight is tiny, and these steps fold where the options are always open.
    const Value mark =
        formula::unit_draw<Value>(lowering.word(chooser.choice_site, frame)) * total_of(weights);
    return if_flag(any_open, item_at(weights, mark), static_cast<float>(offers_.size()));
  }

 private:
  struct Entry {
    Value open;
    Number value;
    Value score;
  };

  Value best_;
  Number highest_ = -infinity;
  bool is_narrow_ = true;
  std::vector<Entry> offers_;
};

Contest offers_to(Lowering& lowering, const Role& role, const Frame& frame, Value where,
                  std::vector<Value>& offered) {
  Contest contest(first_slices(lowering.world(), role).back());
  for (const Option& option : role.options) {
    Value any_open =
        option.among ? 0.0F : contest.enter(weigh(lowering, option.when, option.inclination, frame, where));
    for (int target = 0; option.among && target < lowering.world().cast_size(); ++target) {
      const Frame view = frame.for_target(target);
      Value fit = if_equal(view.target, view.self, 0.0F, where);
      fit = both(fit, lowering.holds(*option.among, view, fit));
      any_open = either(any_open, contest.enter(weigh(lowering, option.when, option.inclination, view, fit)));
    }
    offered.push_back(any_open);
  }
  return contest;
}

Weighed weigh_scene(Lowering& lowering, int verb, const Frame& frame) {
  const Scene& scene = *lowering.world().verbs[verb].scene;
  Value open = scene.once ? formula::is_equal(lowering.cells().read(Counter{verb}, 0.0F, 0.0F), 0.0F) : 1.0F;
  if (scene.cooldown) open = both(open, lowering.holds(*scene.cooldown, frame, open));
  return weigh(lowering, scene.when, scene.desirability, frame, open);
}

std::vector<Weighed> scenes_of_top_priority(Lowering& lowering, const Frame& frame) {
  const World& world = lowering.world();
  std::vector<Weighed> scenes;
  std::vector<Number> priorities;
  // Most scenes share a few priorities, and each of those is compared once.
  std::vector<Weighed> ranks;
  for (const int verb : world.scenes) {
    Weighed& scene = scenes.emplace_back(weigh_scene(lowering, verb, frame));
    const Weighed rank = weigh(lowering, {}, world.verbs[verb].scene->priority, frame, scene.open);
    scene.open = rank.open;
    priorities.push_back(rank.value);
    // Values that differ only by rounding tie, and then their order counts.
    const auto same =
        rank.value.is_narrow() ? std::ranges::find(ranks, rank.value, &Weighed::value) : ranks.end();
    same == ranks.end() ? ranks.push_back(rank) : void(same->open = either(same->open, rank.open));
  }
  Number top = -infinity;
  for (const auto& [open, priority] : ranks) top = higher(if_flag(open, priority, -infinity), top);
  for (std::size_t i = 0; i < scenes.size(); ++i)
    scenes[i].open = both(scenes[i].open, formula::is_not(formula::is_less(priorities[i], top).head));
  return scenes;
}

}  // namespace

Casting cast_any(Lowering& lowering, const Rule* filter, Value excluded, std::uint32_t site,
                 const Frame& frame) {
  const int cast = lowering.world().cast_size();
  if (filter == nullptr) {
    if (excluded.is(-1)) return {below(lowering.word(site, frame), static_cast<float>(cast)), 1.0F};
    const Value rank = below(lowering.word(site, frame), static_cast<float>(cast - 1));
    return {if_less(rank, excluded, rank, rank + 1.0F), 1.0F};
  }
  if (const std::optional<int> sole = sole_actor(filter->tree)) {
    return {frame.actor(*sole), if_equal(frame.actor(*sole), excluded, 0.0F, 1.0F)};
  }
  std::vector<Value> fit;
  for (int actor = 0; actor < cast; ++actor) {
    const Frame view = frame.for_candidate(static_cast<float>(actor));
    const Value allowed = if_equal(view.self, excluded, 0.0F, 1.0F);
    fit.push_back(both(allowed, lowering.holds(*filter, view, allowed)));
  }
  const Value count = total_of(fit);
  return {item_at(fit, below(lowering.word(site, frame), count)), if_less(0.0F, count, 1.0F, 0.0F)};
}

Casting cast_role(Lowering& lowering, const Role& role, const Frame& frame) {
  if (role.pick == Pick::random) return cast_any(lowering, &role.who, -1.0F, role.cast_site, frame);
  const auto last = static_cast<float>(lowering.world().cast_size() - 1);
  const Value keenest = lowering.input(column::keenest, formula::Bounds::between(-1, last, true));
  return {last == 0 ? 0.0F : greater(keenest, 0.0F), if_at_most(0.0F, keenest, 1.0F, 0.0F)};
}

void score_candidate(Lowering& lowering, const Role& role, const Frame& frame) {
  const Value candidate =
      lowering.parameter(parameter::candidate, static_cast<float>(lowering.world().cast_size() - 1));
  const Frame view = frame.for_candidate(candidate);
  const Value fit = lowering.holds(role.who, view);
  std::vector<Value> offered;
  const Number highest = offers_to(lowering, role, view, fit, offered).highest();

  const Value keenest = if_equal(candidate, 0.0F, -1.0F, lowering.input(column::keenest));
  const Number so_far = {lowering.input(column::keenest_value),
                         highest.is_narrow() ? 0.0F : lowering.input(column::tail)};
  const Number to_beat = if_equal(candidate, 0.0F, -infinity, so_far);
  const Value wins =
      both(fit, either(formula::is_less(keenest, 0.0F), formula::is_less(to_beat, highest).head));
  lowering.output(column::keenest, if_flag(wins, candidate, keenest));
  const Number top = higher(highest, to_beat);
  lowering.output(column::keenest_value, top.head);
  if (!highest.is_narrow()) lowering.output(column::tail, top.tail);
}

void run_scoring(formula::Machine& machine, const formula::Program& scoring,
                 const formula::Bindings& bindings, std::size_t lanes, int cast_size) {
  for (int actor = 0; actor < cast_size && !scoring.instructions.empty(); ++actor) {
    bindings.parameters[parameter::candidate] = static_cast<float>(actor);
    machine.run(scoring, bindings, lanes);
  }
}

Decision choose_option(Lowering& lowering, const Role& role, const Frame& frame, const Casting& reactor) {
  if (lowering.world().is_director(role)) return pick_scene(lowering, frame);
  Decision decision;
  // The scoring program has counted the keenest's faults.
  const bool counts_faults = lowering.counts_faults;
  lowering.counts_faults = counts_faults && role.pick != Pick::keenest;
  const Contest contest =
      offers_to(lowering, role, frame.for_reactor(reactor.actor, role), reactor.found, decision.offered);
  lowering.counts_faults = counts_faults;

  const auto none = static_cast<float>(first_slices(lowering.world(), role).back());
  decision.slice = lowering.story().steers(role)
                       ? lowering.input(column::picked, formula::Bounds::between(0, none, true))
                       : contest.choose(lowering, role, frame.for_choice(reactor.actor, 0.0F));
  return decision;
}

std::vector<Value> open_slices(Lowering& lowering, const Role& role, const Frame& frame,
                               const Casting& reactor) {
  std::vector<Value> offered;
  return offers_to(lowering, role, frame.for_reactor(reactor.actor, role), reactor.found, offered).open();
}

Decision pick_scene(Lowering& lowering, const Frame& frame) {
  const World& world = lowering.world();
  Decision decision;
  Contest contest(world.scenes.size());
  if (world.has_priorities) {
    for (const Weighed& scene : scenes_of_top_priority(lowering, frame))
      decision.offered.push_back(contest.enter(scene));
  } else {
    for (const int verb : world.scenes)
      decision.offered.push_back(contest.enter(weigh_scene(lowering, verb, frame)));
  }
  decision.slice = contest.choose(lowering, world.director, frame);
  return decision;
}

}  // namespace oddsmith::story::vector
