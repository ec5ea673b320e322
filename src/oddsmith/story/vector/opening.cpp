#include "oddsmith/story/vector/opening.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "oddsmith/story/scalar/player.h"
#include "oddsmith/story/vector/decisions.h"

namespace oddsmith::story::vector {
namespace {

constexpr std::uint32_t rounds_together = 16;
constexpr std::uint32_t most_attempts_at_once = 2048;

Value attempt_input(Lowering& lowering) {
  return lowering.input(column::attempt, formula::Bounds::between(0, max_attempts, true));
}

std::uint32_t attempt_bits(std::uint32_t attempt) {
  return std::bit_cast<std::uint32_t>(static_cast<float>(attempt));
}

}  // namespace

Opening lower_opening(Lowering& lowering, Value attempt) {
  const Context& context = lowering.story().opening;
  const auto filter = [](const std::optional<Rule>& rule) { return rule ? &*rule : nullptr; };
  lowering.begin(attempt);
  if (lowering.counts_faults) lowering.count_start_faults();

  // Cast
  Frame frame = Frame::of_event(0.0F, 0.0F, Phase::context, attempt);
  const Casting subject = cast_any(lowering, filter(context.subject), -1.0F, Story::subject_site, frame);
  frame.subject = subject.actor;
  const Value excluded = lowering.world().cast_size() > 1 ? subject.actor : -1.0F;
  const Casting object = cast_any(lowering, filter(context.object), excluded, Story::object_site, frame);
  frame = Frame::of_event(subject.actor, object.actor, Phase::context, attempt);

  // Set the scene
  lowering.run(context.set, frame);
  for (const Event& past : context.history) {
    lowering.cells().record(past.verb, frame.actor(past.subject), frame.actor(past.object));
  }
  lowering.run(context.given, frame);
  const Value required = context.require ? lowering.holds(*context.require, frame) : 1.0F;
  return {frame, both(both(subject.found, object.found), required)};
}

AttemptSearch::AttemptSearch(const Story& story, const Layout& layout) {
  if (story.draws_from_streams()) return;
  Lowering lowering(story, layout, Lowering::Lanes::by_column);
  lowering.counts_faults = false;
  const Value met = lower_opening(lowering, attempt_input(lowering)).met;
  can_fail_ = !met.is(1);
  lowering.output_whole(column::result, met);
  program_ = formula::assemble(lowering.graph());
}

Value AttemptSearch::attempt(Lowering& lowering) const { return can_fail_ ? attempt_input(lowering) : 0.0F; }

bool AttemptSearch::find(const Story& story, formula::Machine& machine, const formula::Bindings& bindings,
                         std::size_t count, const parallel::Control& control) const {
  if (!can_fail_) return true;
  std::uint32_t* const found = bindings.columns[column::attempt];
  const std::size_t size = std::max<std::size_t>(count, most_attempts_at_once) + formula::padding;
  std::vector<std::uint32_t> lanes(size), attempts(size), met(size);
  formula::Bindings trial = {
      .seed = bindings.seed, .first_item = bindings.first_item, .parameters = bindings.parameters};
  trial.columns[column::thread] = lanes.data();
  trial.columns[column::attempt] = attempts.data();
  trial.columns[column::result] = met.data();

  // Most contexts are met soon: try all the threads that are left, an attempt at a time.
  std::iota(lanes.begin(), lanes.begin() + static_cast<std::ptrdiff_t>(count), 0);
  for (std::uint32_t attempt = 0; attempt < rounds_together && count > 0; ++attempt) {
    std::fill_n(attempts.begin(), count, attempt_bits(attempt));
    machine.run(program_, trial, count);
    std::size_t left = 0;
    for (std::size_t i = 0; i < count; ++i) {
      found[lanes[i]] = attempts[i];
      lanes[left] = lanes[i];
      left += 1 - met[i];
    }
    count = left;
  }

  // Then one thread at a time, an attempt to a lane, so that a hopeless context is found out by the first.
  for (const std::uint32_t lane : std::vector(lanes.data(), lanes.data() + count)) {
    for (std::uint32_t first = rounds_together, width = 0;; first += width) {
      if (control.cancelled()) return false;
      if (first == max_attempts) scalar::Player::refuse_context(story);
      width = std::min({first, most_attempts_at_once, max_attempts - first});
      std::fill_n(lanes.begin(), width, lane);
      for (std::uint32_t i = 0; i < width; ++i) attempts[i] = attempt_bits(first + i);
      machine.run(program_, trial, width);
      const std::uint32_t* const hit = std::find(met.data(), met.data() + width, 1);
      if (hit == met.data() + width) continue;
      found[lane] = attempts[hit - met.data()];
      break;
    }
  }
  return true;
}

}  // namespace oddsmith::story::vector
