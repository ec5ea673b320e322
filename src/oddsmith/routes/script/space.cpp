#include "oddsmith/routes/script/space.h"

#include <cstring>
#include <set>

#include "oddsmith/ink/exact/keys.h"
#include "oddsmith/routes/script/guide.h"

namespace oddsmith::routes::script {
namespace {

using AskedFor = ink::Question::Kind;

class ScriptSpace final : public Space {
 public:
  ScriptSpace(const ink::Story& story, std::span<const Target> targets)
      : story_(story),
        program_(story_.program()),
        targets_(targets),
        start_(without_step_limit(story_.start())),
        machine_(program_, start_),
        first_(machine_.state),
        keys_(program_, story_.start(), machine_),
        guide_(story_, machine_.heap),
        at_mark_(machine_.passed.size()),
        at_ending_(story_.script().places.size()) {
    machine_.is_exploring = true;
    for (std::size_t id = 0; id < targets.size(); ++id) {
      const auto& [name, kind, number, location, is_optional] = targets[id];
      (kind == Target::Kind::ending
           ? at_ending_[number]
           : at_mark_[kind == Target::Kind::line ? program_.spot_marks[number] : number])
          .push_back(id);
    }
    std::set<double> distinct;
    for (const ink::Instruction& instruction : story_.script().code) {
      if (instruction.op == ink::Op::push && instruction.value().is_whole()) distinct.insert(instruction.a);
    }
    numbers.assign(distinct.begin(), distinct.end());
  }

  Step step(std::string_view state, Answerer& answerer, std::vector<std::size_t>& reached) override {
    std::ranges::fill(machine_.passed, 0);
    state.empty() ? begin(answerer) : resume(state, answerer);
    const std::uint32_t steps_before = machine_.state.steps;
    const std::size_t heap_before = machine_.heap.bytes();
    ink::Question question = machine_.run();
    for (; question.kind == AskedFor::guess; question = machine_.run()) has_guessed = true;
    add_reached(question, reached);
    const std::string_view key = question.kind == AskedFor::none ? "" : keys_.key(question);
    work += 30 + machine_.passed.size() / 64 + program_.slots.size() / 8 + (state.size() + key.size()) / 2 +
            4 * std::uint64_t{machine_.state.steps - steps_before} +
            2 * (machine_.heap.bytes() - heap_before);
    return {question.kind == AskedFor::none     ? Step::To::end
            : question.kind == AskedFor::choice ? Step::To::turn
                                                : Step::To::draw,
            key};
  }

  void look_at(std::string_view state) override {
    const bool is_choice = keys_.read(state, state_, output_).kind == AskedFor::choice;
    work += 10 + state.size() / 2 + program_.slots.size() / 8;
    onward_.clear();
    if (!is_choice) add_onward(state_.position, state_.stack.items());
    for (const ink::fast::Hold& offer : state_.offers.items())
      onward_.push_back(address_of(program_.choices[offer.number].entry));
    place_ = 0;
    for (const Address address : onward_) place_ = mixed(place_, address);
    for (const ink::fast::Hold& fork : state_.forks.items()) onward_.push_back(address_of(fork.number));
    add_returns(state_.saved.items());
  }

  void describe(Features& features) override {
    features.place = place_;
    for (std::size_t slot = 0; slot < state_.slots.size; ++slot) {
      const ink::Value value = state_.slots[slot];
      if (value == first_.slots[slot]) continue;
      if (value.type != ink::Type::list) {
        features.facts.push_back(mixed(slot, ink::fast::bits_of(value)));
        continue;
      }
      for (const ink::ItemId item : machine_.heap.items(value)) features.facts.push_back(mixed(slot, item));
    }
    // Temps, and what a draw is about to be used with.
    const auto add_numbers = [&](std::span<const ink::Value> values, std::uint64_t salt) {
      constexpr std::size_t most = 16;
      for (const ink::Value value : values.last(std::min(values.size(), most))) {
        if (++salt; value.type <= ink::Type::target)
          features.facts.push_back(mixed(salt, ink::fast::bits_of(value)));
      }
    };
    add_numbers(state_.stack.size > 0 ? state_.stack.items() : state_.saved.items(), 1ULL << 32);
    add_numbers(state_.operands.items(), 2ULL << 32);
    work += features.facts.size() + state_.slots.size / 8;
  }

  double distance(std::size_t target) override {
    const double found = guide_.distance(state_, onward_, targets_[target]);
    work += std::exchange(guide_.work, 0);
    return found;
  }

 private:
  Address address_of(std::int32_t position) const { return program_.origins[position]; }

  void add_onward(std::int32_t position, std::span<const ink::Value> stack) {
    onward_.push_back(address_of(position));
    add_returns(stack);
  }

  void add_returns(std::span<const ink::Value> stack) {
    for (const ink::Value value : stack) {
      if (value.type == ink::Type::function_frame || value.type == ink::Type::tunnel_frame)
        onward_.push_back(address_of(value.bits));
    }
  }

  // The two players need the seed at different moments, so a route gives it first.
  void begin(Answerer& answerer) {
    machine_.restore(first_, {});
    if (start_.is_shipped)
      machine_.state.seeding = {1, static_cast<std::int32_t>(answerer.answer({ink::shipped_seeds}))};
  }

  void resume(std::string_view state, Answerer& answerer) {
    const ink::Question asked = keys_.read(state, state_, output_);
    Question question = {asked.count};
    if (asked.kind == AskedFor::number && program_.origin(state_.position - 1).op == ink::Op::random)
      question = {asked.count, Question::Kind::amount, state_.operands[state_.operands.size - 2].number()};
    machine_.restore(state_, output_);
    machine_.answer(asked, asked.count > 1 ? static_cast<std::uint32_t>(answerer.answer(question)) : 0);
  }

  void add_reached(const ink::Question& question, std::vector<std::size_t>& reached) const {
    const std::vector<char8_t>& passed = machine_.passed;
    for (std::size_t first = 0; first < passed.size(); first += 8) {
      std::uint64_t block = 0;
      std::memcpy(&block, &passed[first], 8);
      for (std::size_t mark = first; block != 0 && mark < first + 8; ++mark) {
        if (passed[mark] != 0) reached.insert(reached.end(), at_mark_[mark].begin(), at_mark_[mark].end());
      }
    }
    if (question.kind == AskedFor::none && machine_.stop.kind == threads::Outcome::Kind::ending) {
      const std::vector<std::size_t>& ended = at_ending_[machine_.stop.place];
      reached.insert(reached.end(), ended.begin(), ended.end());
    }
  }

  static ink::Start without_step_limit(ink::Start start) {
    start.max_steps = UINT32_MAX;
    return start;
  }

  const ink::Story& story_;
  const ink::fast::Program& program_;
  std::span<const Target> targets_;
  ink::Start start_;
  ink::fast::Machine machine_;
  ink::fast::State first_;
  ink::exact::Keys keys_;
  Guide guide_;
  std::vector<std::vector<std::size_t>> at_mark_, at_ending_;  // targets

  // The state that was read last.
  ink::fast::State state_;
  ink::Output output_;
  std::vector<Address> onward_;
  std::uint64_t place_ = 0;
};

}  // namespace

std::unique_ptr<Space> space_of(const ink::Story& story, std::span<const Target> targets) {
  return std::make_unique<ScriptSpace>(story, targets);
}

}  // namespace oddsmith::routes::script
