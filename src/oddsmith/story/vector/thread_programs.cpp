#include "oddsmith/story/vector/thread_programs.h"

#include "oddsmith/story/vector/decisions.h"

namespace oddsmith::story::vector {
namespace {

using formula::Program;

constexpr int recorded = -1;
// For a longer one it is quicker to copy its constants from a fresh row.
constexpr std::size_t longest_row_stored_whole = 16;

// Builds a program for threads under way. `verb` is the event that it must first record, unless that is done.
template <class Body>
Program step_program(const ThreadPrograms& programs, Phase phase, int verb, const Body& body) {
  Lowering lowering(programs.story, programs.layout, Lowering::Lanes::by_ticket);
  const Value step = lowering.parameter(parameter::step, static_cast<float>(programs.story.max_events));
  const Frame frame = lowering.ticket_frame(phase, step);
  lowering.resume(verb == recorded ? step : step - 1.0F);
  if (verb != recorded) {
    lowering.cells().record(verb, frame.subject, frame.object);
    for (const Effect& effect : lowering.world().verbs[verb].effects) lowering.apply(effect, frame);
  }
  body(lowering, frame);
  lowering.cells().flush();
  return lowering.finish();
}

void react(Lowering& lowering, const Role& role, const Frame& frame) {
  const Casting reactor = cast_role(lowering, role, frame);
  const auto [slice, offered] = choose_option(lowering, role, frame, reactor);
  const std::vector<std::size_t> firsts = first_slices(lowering.world(), role);
  Frame view = frame.for_reactor(reactor.actor, role);
  Value place = static_cast<float>(role.options.size()), object = view.actor(role.options.back().object);
  for (std::size_t i = role.options.size(); i-- > 0;) {
    lowering.count(role.options[i].id, offered[i]);
    const auto end = static_cast<float>(firsts[i + 1]);
    view.target = slice - static_cast<float>(firsts[i]);
    const Value own_object = view.actor(role.options[i].object);
    object = i + 1 == role.options.size() ? own_object : if_less(slice, end, own_object, object);
    place = if_less(slice, end, static_cast<float>(i), place);
  }
  lowering.output_whole(column::result, firsts.back() == role.options.size() ? slice : place);
  if (lowering.world().cast_size() == 1) return;
  const auto none = static_cast<float>(firsts.back());
  lowering.output(column::next_ticket, lowering.ticket_for(if_less(slice, none, reactor.actor, frame.subject),
                                                           if_less(slice, none, object, frame.object)));
}

VerbProgram compile_verb(const ThreadPrograms& programs, int id) {
  const Verb& verb = programs.story.world.verbs[id];
  VerbProgram compiled;
  int unrecorded = id;
  if (verb.is_ending || verb.roles.empty() || verb.roles[0].pick == Pick::keenest) {
    compiled.event = step_program(programs, Phase::event, std::exchange(unrecorded, recorded),
                                  [](Lowering&, const Frame&) {});
  }
  if (verb.is_ending) return compiled;
  for (const Role& role : verb.roles) {
    RoleProgram& program = compiled.roles.emplace_back();
    if (role.pick == Pick::keenest) {
      program.scoring = programs.after_event(Phase::event, [&](Lowering& lowering, const Frame& frame) {
        score_candidate(lowering, role, frame);
      });
    }
    program.choice =
        step_program(programs, Phase::event, std::exchange(unrecorded, recorded),
                     [&](Lowering& lowering, const Frame& frame) { react(lowering, role, frame); });
  }
  return compiled;
}

// The variable's cell at each place of a row's state, if one is there.
std::vector<std::optional<Cell>> cells_in_row(Lowering& lowering, const Layout& layout) {
  const World& world = lowering.world();
  std::vector<std::optional<Cell>> cells((layout.state_size + 3) / 4 * 4);
  for (int id = 0; id < world.names.variables.size(); ++id) {
    const Slot& slot = layout.slots[id];
    if (slot.storage == Slot::Storage::none) continue;
    for (int number = 0; number < world.cell_count(slot.arity); ++number) {
      Cell cell = nth_cell(world, id, number);
      cells[lowering.cells().offset(cell)] = cell;
      cell.slot = slot.tail.value_or(id);
      cells[lowering.cells().offset(cell)] = cell;
    }
  }
  return cells;
}

void compile_start(ThreadPrograms& programs) {
  const Layout& layout = programs.layout;
  Lowering lowering(programs.story, layout, Lowering::Lanes::in_order);
  const Value attempt = programs.search.attempt(lowering);
  const Frame frame = lower_opening(lowering, attempt).frame;
  lowering.output(column::next_ticket, lowering.ticket_for(frame.subject, frame.object));

  const auto start_of = [&](const std::optional<Cell>& cell) -> Value {
    if (!cell) return 0.0F;
    return layout.slots[cell->slot].storage == Slot::Storage::lazy ? formula::not_a_number
                                                                   : lowering.start_of(*cell);
  };
  const std::vector<std::optional<Cell>> cells = cells_in_row(lowering, layout);
  bool stores_all = true;
  for (std::uint32_t i = 0; i < cells.size(); i += 4) {
    const std::array four = {start_of(cells[i]), start_of(cells[i + 1]), start_of(cells[i + 2]),
                             start_of(cells[i + 3])};
    if (cells.size() > longest_row_stored_whole && std::ranges::all_of(four, &Value::is_constant)) {
      stores_all = false;
    } else {
      lowering.cells().store_four(i, four);
    }
    for (const Value start : four) programs.fresh_row.push_back(start.is_constant() ? start.number() : 0);
  }
  if (stores_all) programs.fresh_row.clear();
  lowering.cells().write({layout.attempt_slot}, attempt);
  lowering.cells().flush();
  programs.start = lowering.finish();
}

}  // namespace

Program ThreadPrograms::after_event(Phase phase,
                                    const std::function<void(Lowering&, const Frame&)>& body) const {
  return step_program(*this, phase, recorded, body);
}

ThreadPrograms::ThreadPrograms(const Story& compiled, const std::vector<Expr>& kept)
    : story(compiled), layout(story, kept), search(story, layout) {
  const World& world = story.world;
  compile_start(*this);
  for (int verb = 0; verb < world.names.verbs.size(); ++verb) verbs.push_back(compile_verb(*this, verb));
  director = after_event(Phase::director, [&](Lowering& lowering, const Frame& frame) {
    const auto [slice, offered] = direct(lowering, frame);
    for (std::size_t i = 0; i < offered.size(); ++i)
      lowering.count(scene_id(world, world.scenes[i]), offered[i]);
    lowering.output_whole(column::result, slice);
  });
  for (const Rule& measure : story.measures) {
    measures.push_back(after_event(Phase::measure, [&](Lowering& lowering, const Frame& frame) {
      lowering.output(lowering.value(measure, Use::inclination, frame));
    }));
  }
}

}  // namespace oddsmith::story::vector
