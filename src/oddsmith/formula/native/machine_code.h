// Loops of x86-64 instructions, written at run time, that keep a formula's values in the processor's
// registers. Everywhere else the kernels do the same work, an operation at a time.
#pragma once

#include <memory>

#include "oddsmith/formula/machine.h"
#include "oddsmith/formula/native/steps.h"

namespace oddsmith::formula::native {

class MachineCode {
 public:
  // Works on `count` lanes of the register file, which are those from `first` of the columns.
  using Routine = void (*)(float* file, const Bindings& bindings, const float* records, std::size_t first,
                           std::size_t count);

  // Null unless the selected SIMD target is AVX2 or AVX-512, and the system lets a program write its own
  // code. The routines then suit that target alone.
  static std::shared_ptr<MachineCode> for_selected_target();

  virtual ~MachineCode() = default;

  virtual bool has_room_for(std::size_t nodes) const = 0;
  // Returns the routine's number.
  virtual std::uint32_t add(const std::vector<Step>& steps) = 0;
  // The memory turns from writable to runnable, and is never both.
  virtual void seal() = 0;

  Routine routine(std::uint32_t number) const { return routines_[number]; }

 protected:
  std::vector<Routine> routines_;
};

}  // namespace oddsmith::formula::native
