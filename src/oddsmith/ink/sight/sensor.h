// What a strategy is shown of the fast player at a question: the variables, counts, temps and waiting values
// that the story may yet read. All others show as 0, so states that have the same future look alike.
#pragma once

#include "oddsmith/ink/exact/liveness.h"
#include "oddsmith/ink/fast/machine.h"
#include "oddsmith/threads/strategy.h"

namespace oddsmith::ink::sight {

class Sensor {
 public:
  // What one worker needs to work in.
  struct Room {
    exact::Liveness::Bits live;
    fast::Pile<Value> stack;
  };

  // The program must outlive it.
  Sensor(const fast::Program& program, const Start& start);

  const std::vector<threads::Sense>& senses() const { return senses_; }
  // Fills in a value for each sense, and returns the point.
  std::uint32_t read(const fast::Machine& machine, const Question& question, std::span<float> values,
                     Room& room) const;

 private:
  static constexpr std::int32_t none = -1;

  // How a slot is shown.
  struct Probe {
    enum class Kind { unseen, value, items, count, last_turn, dealt };

    Kind kind = Kind::unseen;
    std::int32_t sense = 0;  // the first
    std::int32_t cap = 0, period = 0;
    std::vector<std::int32_t> senses_of_lists = {};  // by definition: that of its first item, or none
  };

  std::int32_t add_sense(std::string name, double low, double high, bool is_whole = true);
  void add_variable(std::size_t id, Value start, const Heap& heap, bool is_whole);
  void add_counts(const Start& start, const exact::Liveness::Bits& ever_live);
  void read_slot(const Probe& probe, Value value, const fast::Machine& machine,
                 std::span<float> values) const;
  void read_slots(const fast::Machine& machine, const exact::Liveness::Bits& live,
                  std::span<float> values) const;
  std::uint32_t read_frames(const fast::Machine& machine, std::span<const Value> stack, std::uint32_t base,
                            const exact::Liveness::Bits& live, std::span<float> values) const;

  const fast::Program& program_;
  std::optional<exact::Liveness> liveness_;  // unless the story is too large
  exact::Liveness::Bits all_live_;
  std::vector<threads::Sense> senses_;
  std::vector<Probe> probes_;                  // by slot
  std::vector<std::int32_t> places_in_lists_;  // by item
  std::int32_t turn_sense_ = none, turn_cap_ = 0;
  std::int32_t first_temp_ = 0, temp_count_ = 0, first_argument_ = 0, first_operand_ = 0;
};

}  // namespace oddsmith::ink::sight
