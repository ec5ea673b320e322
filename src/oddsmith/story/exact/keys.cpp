#include "oddsmith/story/exact/keys.h"

#include <bit>
#include <cstring>

namespace oddsmith::story::exact {
namespace {

// Most values are small whole numbers, which take one byte. Any other follows this byte in full.
constexpr unsigned char whole_float_follows = 255;
// So that small debts take one byte too.
constexpr float least_small_value = -32;

char* put_value(char* out, float value) {
  const float above = value - least_small_value;
  const auto small = static_cast<unsigned char>(above >= 0 && above < whole_float_follows ? above : 0);
  if (std::bit_cast<std::uint32_t>(static_cast<float>(small) + least_small_value) ==
      std::bit_cast<std::uint32_t>(value)) {
    *out = static_cast<char>(small);
    return out + 1;
  }
  *out = static_cast<char>(whole_float_follows);
  std::memcpy(out + 1, &value, sizeof value);
  return out + 1 + sizeof value;
}

float take_value(const char*& in) {
  const auto small = static_cast<unsigned char>(*in++);
  if (small != whole_float_follows) return static_cast<float>(small) + least_small_value;
  float value = 0;
  std::memcpy(&value, in, sizeof value);
  in += sizeof value;
  return value;
}

struct KeyHead {
  static constexpr std::int16_t stopped = -1;  // as its point

  std::int16_t point, verb, subject, object;

  static KeyHead of(std::string_view key) {
    KeyHead head{};
    std::memcpy(&head, key.data(), sizeof head);
    return head;
  }
};

}  // namespace

std::optional<threads::End> end_at(const World& world, std::string_view key) {
  if (key.empty() || KeyHead::of(key).point != KeyHead::stopped) return std::nullopt;
  return threads::End{world.stopping_at(KeyHead::of(key).verb), key.substr(sizeof(KeyHead))};
}

std::string end_key(int last_verb) {
  const KeyHead head = {KeyHead::stopped, static_cast<std::int16_t>(last_verb), 0, 0};
  return {reinterpret_cast<const char*>(&head), sizeof head};
}

Keys::Keys(const Plan& plan, Branching& situation)
    : plan_(plan), situation_(situation), fields_(plan.kept.size()) {
  std::size_t values = 0;
  for (std::size_t id = 0; id < plan.item_count(); ++id) values += situation.item(id).size();
  bytes_.resize(sizeof(KeyHead) + values * (1 + sizeof(float)));
}

const std::vector<Keys::Field>& Keys::fields_at(int point) {
  std::vector<Field>& fields = fields_[point];
  if (!fields.empty()) return fields;
  const Items& kept = plan_.kept[point];
  for (std::size_t id = kept.find_first(); id != Items::npos; id = kept.find_next(id)) {
    Field& field = fields.emplace_back(Field{situation_.item(id)});
    if (id < plan_.counter_item(0)) continue;
    const std::size_t counter = id - plan_.counter_item(0);
    if (plan_.until_read[counter].empty()) continue;
    field.cap = plan_.caps[counter];
    field.as_good_as_cap = field.cap - static_cast<float>(plan_.until_read[counter][point]);
  }
  return fields;
}

std::string_view Keys::save(const Position& position) {
  const auto& [point, event] = position;
  const KeyHead head = {static_cast<std::int16_t>(point), static_cast<std::int16_t>(event.verb),
                        static_cast<std::int16_t>(event.subject), static_cast<std::int16_t>(event.object)};
  std::memcpy(bytes_.data(), &head, sizeof head);
  char* out = bytes_.data() + sizeof head;
  for (const auto [values, as_good_as_cap, cap] : fields_at(point)) {
    for (const float value : values) out = put_value(out, value >= as_good_as_cap ? cap : value);
  }
  return {bytes_.data(), out};
}

Position Keys::load(std::string_view key) {
  const KeyHead head = KeyHead::of(key);
  const char* in = key.data() + sizeof head;
  for (const Field& field : fields_at(head.point)) {
    for (float& value : field.values) value = take_value(in);
  }
  return {head.point, {head.verb, head.subject, head.object}};
}

}  // namespace oddsmith::story::exact
