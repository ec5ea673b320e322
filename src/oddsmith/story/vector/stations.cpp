#include "oddsmith/story/vector/stations.h"

#include "oddsmith/story/vector/decisions.h"

namespace oddsmith::story::vector {
namespace {

// For a longer one it is quicker to copy its constants from a fresh row.
constexpr std::size_t longest_row_stored_whole = 128;

void count_offer(Lowering& lowering, Station& station, std::size_t id, Value is_open) {
  if (is_open.is(1)) return station.always_offered.push_back(id);
  lowering.count(id, is_open);
}

void leave(Lowering& lowering, const Station& station, Value place) {
  lowering.output(column::result, packed(Value::of_word(station.first_exit), place, 0));
  lowering.cells().flush();
}

Value is_within(Value slice, std::size_t first, std::size_t end) {
  const auto low = static_cast<float>(first), high = static_cast<float>(end);
  return end == first + 1 ? formula::is_equal(slice, low)
                          : both(if_at_most(low, slice, 1.0F, 0.0F), formula::is_less(slice, Value(high)));
}

// Returns the place of the exit. Every option's effects are in the program, each for the lanes that chose it.
Value react(Lowering& lowering, Station& station, const Frame& frame, Consequences consequences) {
  const Role& role = lowering.world().verbs[station.verb].roles[station.role];
  const Casting reactor = cast_role(lowering, role, frame);
  const auto [slice, offered] = choose_option(lowering, role, frame, reactor);
  const std::vector<std::size_t> firsts = first_slices(lowering.world(), role);
  const auto last_actor = static_cast<float>(lowering.world().cast_size() - 1);
  for (std::size_t i = 0; i < role.options.size(); ++i)
    count_offer(lowering, station, role.options[i].id, offered[i]);

  const auto target_of = [&, &chosen = slice](std::size_t i) {
    return chosen - static_cast<float>(firsts[i]);
  };
  // In the other lanes too, a target must be somebody whose values can be read.
  const auto view_of = [&](std::size_t i) {
    return frame.for_choice(reactor.actor, formula::clamped(target_of(i), 0.0F, last_actor));
  };
  for (std::size_t i = 0; i < role.options.size() && consequences == Consequences::now; ++i)
    lowering.run(role.options[i].effects, view_of(i), is_within(slice, firsts[i], firsts[i + 1]));

  Value place = static_cast<float>(role.options.size()), object;
  Value has_verb = formula::is_less(slice, Value(static_cast<float>(firsts.back())));
  for (std::size_t i = role.options.size(); i-- > 0;) {
    const Option& option = role.options[i];
    const Value where = is_within(slice, firsts[i], firsts[i + 1]), end = static_cast<float>(firsts[i + 1]);
    const Expr& named = option.object.tree;
    const Value own_object = named.kind == Kind::actor
                                 ? frame.for_choice(reactor.actor, target_of(i)).actor(named.id)
                                 : lowering.value(option.object, Use::condition, view_of(i), where).head;
    object = i + 1 == role.options.size() ? own_object : if_less(slice, end, own_object, object);
    place = if_less(slice, end, static_cast<float>(i), place);
    if (!option.verb) has_verb = both(has_verb, formula::is_not(where));
  }
  if (last_actor == 0) return slice;

  const auto change = [&](Value after, Value before) { return if_flag(has_verb, after - before, 0.0F); };
  lowering.output(column::next_ticket,
                  lowering.ticket_with(change(reactor.actor, frame.subject), change(object, frame.object)));
  return firsts.back() == role.options.size() ? slice : place;
}

// The cell at each place of a row's state, if one is there.
std::vector<std::optional<Cell>> cells_in_row(Lowering& lowering, const Layout& layout) {
  std::vector<std::optional<Cell>> cells((layout.state_size + 3) / 4 * 4);
  for (int id = 0; id < std::ssize(layout.slots); ++id) {
    const Slot& slot = layout.slots[id];
    if (slot.storage != Slot::Storage::stored && slot.storage != Slot::Storage::lazy) continue;
    for (int number = 0; number < slot.cells; ++number) {
      const Cell cell = lowering.cells().nth(id, number);
      cells[lowering.cells().offset(cell)] = cell;
    }
  }
  return cells;
}

std::vector<float> start_row(Lowering& lowering, const Layout& layout) {
  const auto start_of = [&](const std::optional<Cell>& cell) -> Value {
    if (!cell) return 0.0F;
    return layout.slots[cell->slot].storage == Slot::Storage::lazy ? formula::not_a_number
                                                                   : lowering.start_of(*cell);
  };
  const std::vector<std::optional<Cell>> cells = cells_in_row(lowering, layout);
  std::vector<float> fresh_row;
  bool stores_all = true;
  for (std::uint32_t i = 0; i < cells.size(); i += 4) {
    const std::array four = {start_of(cells[i]), start_of(cells[i + 1]), start_of(cells[i + 2]),
                             start_of(cells[i + 3])};
    if (cells.size() > longest_row_stored_whole && std::ranges::all_of(four, &Value::is_constant)) {
      stores_all = false;
    } else {
      lowering.cells().store_four(i, four);
    }
    for (const Value start : four) fresh_row.push_back(start.is_constant() ? start.number() : 0);
  }
  if (stores_all) fresh_row.clear();
  return fresh_row;
}

}  // namespace

std::vector<Station> stations_of(const Story& story, int verb) {
  const World& world = story.world;
  const std::vector<Role>& roles = world.verbs[verb].roles;
  const int tried = world.verbs[verb].is_ending ? 0 : static_cast<int>(roles.size());
  std::vector<Station> stations;
  // The keenest is found, and a strategy is asked, before the role's own program runs, so that program cannot
  // have the effects.
  if (tried == 0 || roles[0].pick == Pick::keenest || story.steers(roles[0])) stations.push_back({verb});
  for (int role = 0; role < tried; ++role)
    stations.push_back({.verb = verb,
                        .role = role,
                        .exit_count = static_cast<std::uint32_t>(roles[role].options.size() + 1)});
  stations[0].begins_event = true;
  return stations;
}

void lower_station(Lowering& lowering, Station& station, Consequences consequences) {
  const Frame frame =
      lowering.resume(Phase::event, station.begins_event ? std::optional(station.verb) : std::nullopt);
  leave(lowering, station,
        station.role == Station::no_role ? 0.0F : react(lowering, station, frame, consequences));
}

void lower_director(Lowering& lowering, Station& station) {
  const World& world = lowering.world();
  const Frame frame = lowering.resume(Phase::director);
  lowering.run(world.director.effects, frame);
  const auto [slice, offered] = pick_scene(lowering, frame);
  for (std::size_t i = 0; i < offered.size(); ++i)
    count_offer(lowering, station, scene_id(world, world.scenes[i]), offered[i]);
  const Value tag = formula::scaled(lowering.input(column::tag), 0, 1.0F, 0.0F);
  leave(lowering, station, if_less(slice, static_cast<float>(offered.size()), slice, slice + tag));
}

std::vector<float> lower_start(Lowering& lowering, const Layout& layout, const AttemptSearch& search,
                               const Station& station) {
  const Value attempt = search.attempt(lowering);
  const Frame frame = lower_opening(lowering, attempt).frame;
  std::vector<float> fresh_row = start_row(lowering, layout);
  lowering.cells().write({layout.attempt_slot}, attempt);
  lowering.output(column::next_ticket, lowering.ticket_with(frame.subject, frame.object));
  leave(lowering, station, 0.0F);
  return fresh_row;
}

}  // namespace oddsmith::story::vector
