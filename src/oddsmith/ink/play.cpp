#include "oddsmith/ink/play.h"

#include <fmt/format.h>

#include <limits>

namespace oddsmith::ink {

// The messages are the engine's, so that an author knows them and can search for them.
std::string ran_out_message(Frame frame) {
  if (frame == Frame::story) return "ran out of content. Do you need a '-> DONE' or '-> END'?";
  return fmt::format("unexpectedly reached end of content. Do you need a {}?",
                     frame == Frame::tunnel ? "'->->' to return from a tunnel" : "'~ return'");
}

void refuse_return(Frame wanted, Frame found) {
  constexpr std::array ways_out = {"end of flow (-> END or choice)", "function return statement (~ return)",
                                   "tunnel onwards statement (->->)"};
  throw Fault(fmt::format("Found {}, when expected {}", ways_out.at(static_cast<std::size_t>(wanted)),
                          ways_out.at(static_cast<std::size_t>(found))));
}

void refuse_past_limit(std::size_t limit, std::string_view what) {
  throw Fault(fmt::format("it is over the limit of {} {}", limit, what));
}

void refuse_missing_value() {
  throw Fault("a value is missing. Was this knot reached without the arguments that it takes?");
}

void refuse_lost_ref() { throw Fault("a ref parameter refers to itself, or to a temp that is gone"); }

void refuse_unset_temp(const std::string& name) {
  throw Fault("Could not find temporary variable to set: " + name);
}

int target_to_go_to(Value value, const Script& script, const Instruction& divert, const Heap& heap) {
  if (value.type == Type::target) return value.bits;
  throw Fault(
      fmt::format("Tried to divert to a target from a variable, but the variable ({}) didn't contain a "
                  "divert target, it {}.",
                  script.names[divert.a],
                  value == Value::of(0) ? "was empty/null (the value 0)"
                                        : fmt::format("contained '{:.80}'", script.text_of(value, heap))));
}

int target_to_count(Value value) {
  if (value.type == Type::target) return value.bits;
  throw Fault("TURNS_SINCE or READ_COUNT expected a divert target (knot, stitch, label name)");
}

std::optional<int> target_to_return_to(Value value) {
  if (value.type == Type::target) return value.bits;
  if (value.type != Type::nothing) throw Fault("Expected a divert target after ->->");
  return std::nullopt;
}

std::uint32_t random_count(Value low, Value high) {
  if (low.type != Type::integer || high.type != Type::integer) {
    throw Fault(fmt::format("Invalid value for {} parameter of RANDOM(min, max)",
                            low.type != Type::integer ? "minimum" : "maximum"));
  }
  const std::int64_t count = std::int64_t{high.bits} - low.bits + 1;
  if (count > std::numeric_limits<std::int32_t>::max())
    throw Fault("RANDOM was called with a range that exceeds the size that ink numbers can use.");
  if (count <= 0) {
    throw Fault(
        fmt::format("RANDOM was called with minimum as {} and maximum as {}. The maximum must be larger",
                    low.bits, high.bits));
  }
  return static_cast<std::uint32_t>(count);
}

std::int32_t seed_of(Value value) {
  if (value.type != Type::integer) throw Fault("Invalid value passed to SEED_RANDOM");
  return value.bits;
}

std::span<const ItemId> items_to_draw(Value list, const Heap& heap) {
  if (list.type != Type::list) throw Fault("Expected list for LIST_RANDOM");
  return heap.items(list);
}

}  // namespace oddsmith::ink
