#include "oddsmith/story/vector/pie_programs.h"

#include <algorithm>
#include <mutex>

#include "oddsmith/formula/native/machine_code.h"

namespace oddsmith::story::vector {
namespace {

// Everything up to the moment that the role is tried.
Frame lower_first_event(Lowering& lowering, const AttemptSearch& search, int verb) {
  const Frame cast = lower_opening(lowering, search.attempt(lowering)).frame;
  const bool is_director = verb == start_verb;
  const Frame frame = Frame::of_event(cast.subject, cast.object, is_director ? Phase::director : Phase::event,
                                      is_director ? 0.0F : 1.0F);
  if (!is_director) lowering.cells().record(verb, frame.subject, frame.object);
  if (lowering.story().theoretical) return frame;
  lowering.run(is_director ? lowering.world().director.effects : lowering.world().verbs[verb].effects, frame);
  return frame;
}

}  // namespace

PiePrograms::PiePrograms(const Story& story, const Layout& layout, const AttemptSearch& search,
                         RoleRef role_ref, const Body& body, std::uint64_t samples)
    : story_(story), search_(search) {
  // Writing machine code takes longer than a few samples do.
  const auto code =
      samples > simd::stream_block ? formula::native::MachineCode::for_selected_target() : nullptr;
  const Role& role = role_ref.in(story.world);
  if (role.pick == Pick::keenest) {
    Lowering lowering(story, layout, Lowering::Lanes::in_order);
    lowering.counts_faults = false;
    const Frame frame = lower_first_event(lowering, search, role_ref.verb);
    lowering.counts_faults = true;
    score_candidate(lowering, role, frame);
    scoring_ = formula::assemble(lowering.graph(), code);
  }

  Lowering lowering(story, layout, Lowering::Lanes::in_order);
  const Frame frame = lower_first_event(lowering, search, role_ref.verb);
  body(lowering, role, frame, cast_role(lowering, role, frame));
  pies_ = formula::assemble(lowering.graph(), code);
  if (code) code->seal();
}

RoleTally PiePrograms::run(const RoleTally& empty, std::uint64_t seed, parallel::Range samples,
                           const parallel::Control& control) const {
  // Large enough that claiming one costs nothing, small enough that Ctrl-C is prompt.
  constexpr std::size_t instructions_a_chunk = 512;
  const std::size_t instructions = 1 + pies_.operations + scoring_.operations * story_.world.cast_size();
  const std::uint64_t chunk_size =
      simd::stream_block * std::clamp<std::size_t>(instructions_a_chunk / instructions, 1, 16);
  RoleTally total = empty;
  std::mutex mutex;
  parallel::run_workers(samples, chunk_size, control, [&](parallel::Chunks& chunks) {
    RoleTally own = empty;
    run_chunks(seed, chunks, control, own);
    const std::scoped_lock lock(mutex);
    total.merge(own);
  });
  return total;
}

void PiePrograms::run_chunks(std::uint64_t seed, parallel::Chunks& chunks, const parallel::Control& control,
                             RoleTally& tally) const {
  formula::Machine machine;
  std::vector<Sighting> faults(story_.world.sources.size());
  std::vector<float> parameters = parameters_of(story_.world);
  formula::Bindings bindings = {.seed = seed,
                                .parameters = parameters.data(),
                                .counters = tally.counts.data(),
                                .faults = faults.data()};
  constexpr std::size_t column_size = simd::stream_block + formula::padding;
  std::vector<std::uint32_t> columns(bindings.columns.size() * column_size);
  for (std::size_t i = 0; i < bindings.columns.size(); ++i) bindings.columns[i] = &columns[i * column_size];

  while (const auto chunk = chunks.next()) {
    for (std::uint64_t done = 0; done < chunk->size(); done += simd::stream_block) {
      const std::size_t count = std::min<std::uint64_t>(simd::stream_block, chunk->size() - done);
      bindings.first_item = chunk->begin + done;
      if (!search_.find(story_, machine, bindings, count, control)) break;
      run_scoring(machine, scoring_, bindings, count, story_.world.cast_size());
      machine.run(pies_, bindings, count);
      tally.samples += count;
    }
  }
  for (std::size_t source = 0; source < faults.size(); ++source) tally.add_faults(source, faults[source]);
}

PiePrograms::Body pinned_pies(std::vector<Pin> pins) {
  return [pins = std::move(pins)](Lowering& lowering, const Role& role, const Frame& frame,
                                  const Casting& reactor) {
    const std::size_t nobody = first_slices(lowering.world(), role).back() + 1;
    const auto add_pie = [&](std::size_t pie) {
      const Value slice = choose_option(lowering, role, frame, reactor).slice;
      lowering.tally(pie * (nobody + 1), if_flag(reactor.found, slice, static_cast<float>(nobody)));
    };
    add_pie(0);
    lowering.counts_faults = false;
    for (std::size_t i = 0; i < pins.size(); ++i) {
      lowering.pin(pins[i].term, std::vector<Number>(lowering.world().cast_size(), Number::of(pins[i].value)),
                   frame.for_reactor(reactor.actor, role));
      add_pie(i + 1);
      lowering.unpin();
    }
  };
}

}  // namespace oddsmith::story::vector
