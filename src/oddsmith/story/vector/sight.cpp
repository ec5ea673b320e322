#include "oddsmith/story/vector/sight.h"

#include "oddsmith/story/vector/decisions.h"

namespace oddsmith::story::vector {
namespace {

// The frame of the event that the option leads to, once its certain effects have run.
Frame foresee(Lowering& lowering, const Option& option, Frame view) {
  lowering.run(certain_effects(option), view);
  if (!option.verb) return view;
  const Expr& named = option.object.tree;
  view.object = named.kind == Kind::actor ? view.actor(named.id)
                                          : lowering.value(option.object, Use::condition, view).head;
  view.subject = view.self;
  return view;
}

}  // namespace

SightPlan::SightPlan(const Story& story, const Role& role) {
  const Steering& steering = *story.steering;
  size = 1 + static_cast<std::uint32_t>(steering.senses.size());
  for (const Option& option : role.options) {
    Slice slice = {
        {.option = static_cast<std::uint32_t>(option.id), .point = point_after(story.world, option)}, {}};
    for (std::uint32_t sense = 0; sense < steering.senses.size(); ++sense) {
      if (steering.may_change(steering.senses[sense], option)) slice.changed.push_back(sense);
    }
    for (int target = 0; target < (option.among ? story.world.cast_size() : 1); ++target) {
      slice.prospect.target = option.among ? target : no_actor;
      slices.push_back(slice);
      size += 1 + static_cast<std::uint32_t>(slice.changed.size());
    }
  }
}

void SightPlan::lower(Lowering& lowering, const Role& role, std::uint32_t start_in_row) const {
  const std::vector<Sense>& senses = lowering.story().steering->senses;
  lowering.counts_faults = false;
  const Frame frame = lowering.resume(Phase::event);
  const Casting reactor = cast_role(lowering, role, frame);
  const std::vector<Value> open = open_slices(lowering, role, frame, reactor);

  std::vector<Value> sight = {formula::unit_draw<Value>(lowering.word(role.choice_site, frame))};
  for (const Sense& sense : senses)
    sight.push_back(lowering.sensed(sense, frame.for_choice(reactor.actor, 0.0F)));
  const Cells before = lowering.cells();
  for (std::size_t i = 0; i < slices.size(); ++i) {
    const auto& [prospect, changed] = slices[i];
    sight.push_back(open[i]);
    if (changed.empty()) continue;
    const Frame after =
        foresee(lowering, role.options[prospect.option - role.options[0].id],
                frame.for_choice(reactor.actor, static_cast<float>(std::max(prospect.target, 0))));
    for (const std::uint32_t sense : changed) sight.push_back(lowering.sensed(senses[sense], after));
    lowering.cells() = before;
  }
  sight.resize((sight.size() + 3) / 4 * 4);
  for (std::uint32_t i = 0; i < sight.size(); i += 4)
    lowering.cells().store_four(start_in_row + i, {sight[i], sight[i + 1], sight[i + 2], sight[i + 3]});
}

std::uint32_t room_for_sights(const Story& story) {
  std::uint32_t most = 0;
  for (const Verb& verb : story.world.verbs) {
    for (const Role& role : verb.roles) {
      if (story.steers(role)) most = std::max(most, SightPlan(story, role).size);
    }
  }
  return (most + 3) / 4 * 4;
}

Asker::Asker(const Steering& steering)
    : chooser_(steering.strategy->chooser()),
      senses_(steering.senses.size()),
      foreseen_(steering.foresees ? senses_ : 0) {}

std::size_t Asker::ask(const SightPlan& plan, const float* sight, std::uint64_t thread) {
  const std::span<const float> before(sight + 1, senses_);
  values_.resize(std::max(values_.size(), plan.slices.size() * foreseen_));
  prospects_.clear();
  open_.clear();
  const float* read = sight + 1 + senses_;
  for (const SightPlan::Slice& slice : plan.slices) {
    const float* changed = read + 1;
    const bool is_open = *read != 0;
    read = changed + slice.changed.size();
    if (!is_open) continue;
    float* const values = values_.data() + open_.size() * foreseen_;
    std::copy_n(before.data(), foreseen_, values);
    for (const std::uint32_t sense : slice.changed) values[sense] = *changed++;
    prospects_.emplace_back(slice.prospect).values = {values, foreseen_};
    open_.push_back(&slice - plan.slices.data());
  }
  if (open_.size() < 2) return open_.empty() ? plan.slices.size() : open_[0];
  return open_[chooser_->choose({thread, before, prospects_, sight[0]})];
}

}  // namespace oddsmith::story::vector
