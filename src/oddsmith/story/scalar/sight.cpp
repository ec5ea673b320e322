#include "oddsmith/story/scalar/sight.h"

#include "oddsmith/story/scalar/decisions.h"

namespace oddsmith::story::scalar {
namespace {

void add_senses(Situation& situation, const Frame& frame, std::vector<float>& values) {
  for (const Sense& sense : situation.story().steering->senses)
    values.push_back(situation.sensed(sense, frame));
}

// It leaves no trace in the situation.
void add_foreseen(Situation& situation, const Option& option, Frame view, std::vector<float>& values) {
  const std::size_t faults = situation.faults.size();
  const bool explains = std::exchange(situation.explains, false);
  situation.mark();
  situation.run(certain_effects(option), view);
  if (const std::optional<Event> next = event_after(situation, option, view)) {
    view.subject = static_cast<float>(next->subject);
    view.object = static_cast<float>(next->object);
  }
  add_senses(situation, view, values);
  situation.rewind();
  situation.explains = explains;
  situation.faults.resize(faults);
}

}  // namespace

void ask_strategy(Situation& situation, const Role& role, const Frame& frame, Trial& trial) {
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < trial.offers.size(); ++i) {
    if (trial.offers[i].open) open.push_back(i);
  }
  if (!open.empty()) trial.chosen = open[0];
  if (open.size() < 2) return;

  const Steering& steering = *situation.story().steering;
  const std::size_t size = steering.senses.size(), foreseen = steering.foresees ? size : 0;
  const auto reactor = static_cast<float>(trial.reactor);
  std::vector<float> values;
  values.reserve(size + open.size() * foreseen);
  add_senses(situation, frame.for_choice(reactor, 0), values);
  std::vector<threads::Prospect> prospects;
  for (const std::size_t place : open) {
    const Offer& offer = trial.offers[place];
    const Option& option = role.options[offer.choice];
    const auto target = static_cast<float>(std::max(offer.target, 0));
    if (steering.foresees) add_foreseen(situation, option, frame.for_choice(reactor, target), values);
    prospects.push_back({static_cast<std::uint32_t>(option.id), offer.target,
                         point_after(situation.world(), option), std::span(values).last(foreseen)});
  }
  trial.chosen = open[situation.chooser().choose(
      {situation.item(), std::span(values).first(size), prospects, situation.luck(role.choice_site, frame)})];
}

}  // namespace oddsmith::story::scalar
