// What the story may yet read, from each instruction on. States that differ only in the rest are the same.
#pragma once

#include <boost/dynamic_bitset.hpp>

#include "oddsmith/ink/fast/program.h"

namespace oddsmith::ink::exact {

class Liveness {
 public:
  using Bits = boost::dynamic_bitset<>;

  // Throws Error if the story is too large.
  explicit Liveness(const fast::Program& program);

  // Until the frame returns or the thread is done.
  const Bits& from(std::int32_t position) const { return live_[position]; }
  // Where a tunnel may go on to, in place of coming back.
  const Bits& after_tunnels() const { return after_tunnels_; }
  // What the measures read. An error can stop a thread anywhere, so this may always be read.
  const Bits& measured() const { return measured_; }

  // Adds all that a thread with this stack may read, in this frame and in those that it returns to.
  void add_live(Bits& live, std::span<const Value> stack, std::uint32_t base, std::int32_t position) const;

  // There is a bit for each slot, and then these.
  std::size_t turns_bit() const { return slot_count_; }
  std::size_t seeding_bit() const { return slot_count_ + 1; }
  std::size_t temp_bit(std::size_t index) const { return slot_count_ + 2 + index; }

 private:
  bool sweep();
  void add_reads(std::int32_t position, Bits& live) const;
  void add_reads_of_other(std::int32_t position, Bits& live) const;

  const fast::Program& program_;
  std::size_t slot_count_;
  std::vector<Bits> live_;
  Bits at_values_, after_tunnels_, measured_;
  Bits counts_of_values_, turns_of_values_;
  std::map<int, Bits> at_return_points_;  // by place
};

}  // namespace oddsmith::ink::exact
