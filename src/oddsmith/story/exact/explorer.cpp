#include "oddsmith/story/exact/explorer.h"

#include <bit>
#include <cstring>

#include "oddsmith/story/scalar/tallies.h"

namespace oddsmith::story::exact {
namespace {

// So that a loop without chance makes states too.
constexpr std::size_t longest_way = 16;

// Most values are small whole numbers, which take one byte. Any other follows this byte in full.
constexpr unsigned char whole_float_follows = 255;

char* put_value(char* out, float value) {
  const auto small = static_cast<unsigned char>(value >= 0 && value < whole_float_follows ? value : 0);
  if (std::bit_cast<std::uint32_t>(static_cast<float>(small)) == std::bit_cast<std::uint32_t>(value)) {
    *out = static_cast<char>(small);
    return out + 1;
  }
  *out = static_cast<char>(whole_float_follows);
  std::memcpy(out + 1, &value, sizeof value);
  return out + 1 + sizeof value;
}

float take_value(const char*& in) {
  const auto small = static_cast<unsigned char>(*in++);
  if (small != whole_float_follows) return small;
  float value = 0;
  std::memcpy(&value, in, sizeof value);
  in += sizeof value;
  return value;
}

// An outcome's key is just its last verb.
using KeyHead = std::array<std::int16_t, 3>;
constexpr std::size_t outcome_key_size = sizeof(std::int16_t);

}  // namespace

std::optional<threads::End> end_at(const World& world, std::string_view key) {
  if (key.size() != outcome_key_size) return std::nullopt;
  std::int16_t verb = 0;
  std::memcpy(&verb, key.data(), sizeof verb);
  return threads::End{world.stopping_at(verb), {}};
}

Explorer::Explorer(const Plan& plan)
    : seen(plan.story.empty_tally()),
      plan_(plan),
      player_(std::make_unique<Branching>(plan, forks)),
      situation_(static_cast<Branching&>(player_.situation())) {
  if (!plan.story.measures.empty()) throw Error("exact cannot measure a storyworld yet");
  situation_.draw_starts(0, 0);  // for the variables that no state holds
  std::size_t values = 0;
  for (std::size_t id = 0; id < plan.item_count(); ++id) values += item(id).size();
  scratch_.resize(values * (1 + sizeof(float)));
}

void Explorer::save(const Turn& turn) {
  const Event event = turn.next.value_or(turn.event);
  const KeyHead head = {static_cast<std::int16_t>(event.verb), static_cast<std::int16_t>(event.subject),
                        static_cast<std::int16_t>(event.object)};
  std::string& key = way_.to;
  key.assign(reinterpret_cast<const char*>(head.data()), turn.next ? sizeof head : outcome_key_size);
  if (!turn.next) return;
  char* out = scratch_.data();
  const Items& kept = plan_.kept[event.verb];
  for (std::size_t id = kept.find_first(); id != Items::npos; id = kept.find_next(id)) {
    for (const float value : situation_.item(id)) out = put_value(out, value);
  }
  key.append(scratch_.data(), out);
}

Event Explorer::load(std::string_view key) {
  KeyHead head{};
  std::memcpy(head.data(), key.data(), sizeof head);
  const char* in = key.data() + sizeof head;
  const Items& kept = plan_.kept[head[0]];
  for (std::size_t id = kept.find_first(); id != Items::npos; id = kept.find_next(id)) {
    for (float& value : situation_.item(id)) value = take_value(in);
  }
  return {head[0], head[1], head[2]};
}

Turn Explorer::play(const Event& event) {
  way_.events.push_back(event);
  ++seen.events[event.verb];
  Turn turn = player_.play(event);
  scalar::add_choices(seen, plan_.story.world, turn);
  return turn;
}

void Explorer::for_each_way(std::string_view from, const std::function<bool(const Way&)>& visitor) {
  if (from.size() == outcome_key_size) return;
  forks.first_way();
  do {
    way_.events.clear();
    if (from.empty() && player_.attempt_context(0, 0)) continue;
    Turn turn = from.empty() ? player_.open() : play(load(from));
    if (from.empty()) scalar::add_choices(seen, plan_.story.world, turn);
    while (turn.next && !plan_.may_fork[turn.next->verb] && way_.events.size() < longest_way)
      turn = play(*turn.next);
    for (const std::uint32_t source : situation_.faults) seen.faults[source].add(0);
    situation_.faults.clear();
    save(turn);
    way_.chance = std::max(forks.chance(), 1e-300);  // What is possible stays so.
    if (!visitor(way_)) return;
  } while (forks.next_way());
}

}  // namespace oddsmith::story::exact
