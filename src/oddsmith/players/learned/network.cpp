#include "oddsmith/players/learned/network.h"

#include "oddsmith/random/float_math.h"

namespace oddsmith::players::learned {
namespace {

constexpr float leak = 0.125F;  // the slope of a hidden unit below 0
constexpr float widest_logit = 18;

float dot(const Row& a, const Row& b) {
  Row::Lanes even = {}, odd = {};
#pragma GCC unroll 8
  for (int i = 0; i < Row::parts; i += 2) {
    even += a.lanes[i] * b.lanes[i];
    odd += a.lanes[i + 1] * b.lanes[i + 1];
  }
  even += odd;
  return (even[0] + even[2]) + (even[1] + even[3]);
}

Row random_row(float size, SplitMix64& random) {
  Row row;
  for (Row::Lanes& lanes : row.lanes) {
    for (int i = 0; i < 4; ++i) lanes[i] = size * (static_cast<float>(random() >> 40) * 0x1p-23F - 1);
  }
  return row;
}

}  // namespace

Network::Network(std::shared_ptr<const Encoding> encoding, bool is_chance, float first_worth,
                 SplitMix64& random)
    : encoding_(std::move(encoding)),
      is_chance_(is_chance),
      rows_(encoding_->row_count()),
      shared_{random_row(0.5F, random), random_row(0.17F, random), first_worth},
      row_uses_(rows_.size()) {
  const float size = 1 / std::sqrt(static_cast<float>(encoding_->slope_count() + 2));
  for (std::size_t row = 0; row < rows_.size(); ++row)
    rows_[row] = random_row(row < encoding_->slope_count() ? size : 0.1F, random);
  if (is_chance) shared_.bias = float_math::log((first_worth + 0.01F) / (1.01F - first_worth));
}

std::uint32_t Network::head_of(std::uint32_t point) const {
  const auto found = head_numbers_.find(point);
  return found == head_numbers_.end() ? 0 : found->second;
}

// `hidden` comes with the inputs' rows, and leaves as the units' values.
inline float Network::output_of(Row& hidden, const Head& own, Row& weights) const {
#pragma GCC unroll 16
  for (int i = 0; i < Row::parts; ++i) {
    const Row::Lanes sum = hidden.lanes[i] + own.row.lanes[i], leaked = sum * leak;
    hidden.lanes[i] = sum > leaked ? sum : leaked;
    weights.lanes[i] = shared_.weights.lanes[i] + own.weights.lanes[i];
  }
  return dot(hidden, weights) + (shared_.bias + own.bias);
}

inline Row Network::with_inputs(Row row, std::span<const Input> inputs) const {
  for (const Input& input : inputs) row.add(rows_[input.row], input.weight);
  return row;
}

void Network::outputs(const threads::Sight& sight, std::vector<float>& outputs, Room& room) const {
  const std::span<const float> first = encoding_->foreseen(sight.prospects[0], room.first);
  const Row of_first = with_inputs(shared_.row, encoding_->inputs(first, room.inputs));
  outputs.clear();
  // The prospects differ in few senses.
  for (const threads::Prospect& prospect : sight.prospects) {
    Row hidden = of_first, weights;
    if (!outputs.empty())
      hidden = with_inputs(
          hidden, encoding_->changes(first, encoding_->foreseen(prospect, room.values), room.inputs));
    outputs.push_back(output_of(hidden, heads_[head_of(prospect.point)], weights));
  }
}

std::span<const Input> Network::inputs(const threads::Prospect& prospect, Room& room) const {
  return encoding_->inputs(encoding_->foreseen(prospect, room.values), room.inputs);
}

float Network::worth_of(float output) const {
  return is_chance_ ? 1 / (1 + float_math::exp(-std::clamp(output, -widest_logit, widest_logit))) : output;
}

void Network::weigh_uses(std::span<const Lesson> lessons) {
  constexpr std::size_t most_heads = 1U << 15;
  constexpr float memory = 0.9F, most_boost = 16;
  for (const Lesson& lesson : lessons) {
    if (heads_.size() < most_heads && head_numbers_.try_emplace(lesson.point, heads_.size()).second) {
      SplitMix64 random(lesson.point);
      heads_.push_back({random_row(0.2F, random), {}});
      head_uses_.emplace_back();
    }
    ++head_uses_[head_of(lesson.point)].count;
    for (const Input& input : lesson.inputs) ++row_uses_[input.row].count;
  }
  lessons_of_late_ += static_cast<float>(lessons.size());
  for (std::vector<Use>* uses : {&row_uses_, &head_uses_}) {
    for (Use& use : *uses) {
      use.boost = std::min(std::sqrt(lessons_of_late_ / (use.count + 1)), most_boost);
      use.count = use.count < 0.01F ? 0 : use.count * memory;
    }
  }
  lessons_of_late_ *= memory;
}

void Network::learn(std::span<const Lesson> lessons, float pace) {
  constexpr float head_pace = 0.03F, own_pace = 0.5F, longest_step = 2;
  if (lessons.empty()) return;
  weigh_uses(lessons);
  double errors = 0, reaches = 0;
  for (const Lesson& lesson : lessons) {
    const std::uint32_t head = head_of(lesson.point);
    Head& own = heads_[head];
    const float own_boost = own_pace * head_uses_[head].boost;
    Row hidden = shared_.row, gradient;
    float boosts = 1 + own_boost;
    for (const auto [row, weight] : lesson.inputs) {
      hidden.add(rows_[row], weight);
      boosts += row_uses_[row].boost * weight * weight;
    }
    const float output = output_of(hidden, own, gradient), worth = worth_of(output);
    const float error = lesson.worth - worth;
    if (is_chance_ && std::abs(output) > widest_logit && (output > 0) == (error >= 0)) continue;
#pragma GCC unroll 16
    for (int i = 0; i < Row::parts; ++i)
      gradient.lanes[i] = hidden.lanes[i] > 0 ? gradient.lanes[i] : gradient.lanes[i] * leak;

    // `reach` is how far a step of 1 moves the output. An error is weighed against the spread that its chance
    // gives it, so that small chances are learned as well as large ones.
    const float reach =
        boosts * dot(gradient, gradient) + (1 + own_boost) * (head_pace * dot(hidden, hidden) + 1);
    const float slope = is_chance_ ? worth * (1 - worth) + 1e-6F : 1, spread = std::sqrt(slope);
    errors += std::min(error * error / slope, 1000 * usual_error_ * usual_error_);
    reaches += reach;
    const float gain = std::min(pace * reach / (usual_reach_ * usual_error_ * spread), 0.5F / slope);
    const float step = std::clamp(gain * error, -longest_step, longest_step) / reach;
    for (const auto [row, weight] : lesson.inputs)
      rows_[row].add(gradient, step * weight * row_uses_[row].boost);
    for (const auto& [moved, own_step] : {std::pair(&shared_, step), std::pair(&own, step * own_boost)}) {
      moved->row.add(gradient, own_step);
      moved->weights.add(hidden, own_step * head_pace);
      moved->bias += own_step;
    }
  }
  const auto count = static_cast<double>(lessons.size());
  usual_error_ =
      static_cast<float>(std::sqrt(0.8 * usual_error_ * usual_error_ + 0.2 * errors / count + 1e-8));
  usual_reach_ = static_cast<float>(0.5 * usual_reach_ + 0.5 * reaches / count + 0.01);
}

void Network::scale_outputs(float factor) {
  const auto scale = [factor](Head& head) {
    for (Row::Lanes& lanes : head.weights.lanes) lanes *= factor;
    head.bias *= factor;
  };
  scale(shared_);
  std::ranges::for_each(heads_, scale);
}

}  // namespace oddsmith::players::learned
