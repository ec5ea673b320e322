// Chooses the vector registers for a routine's steps. When they run out, the value that is needed last gives
// way.
#pragma once

#include "oddsmith/formula/native/steps.h"

namespace oddsmith::formula::native {

// Where an operand is.
struct Place {
  enum class Kind : std::uint8_t { in_register, at_home, on_stack };

  Kind kind = Kind::in_register;
  std::uint32_t number = 0;  // of the register, of the step that lies in memory, or of the stack's slot
};

// What a processor's instructions must do.
class Emitter {
 public:
  virtual ~Emitter() = default;

  virtual void load(std::uint32_t into, Place from) = 0;
  virtual void spill(std::uint32_t from, std::uint32_t slot) = 0;
  // An operand that the step takes apart is in memory, and otherwise only the second of a step without effect
  // may be. The result may be in an operand's register.
  virtual void perform(const Step& step, std::uint32_t result, const std::array<Place, 3>& operands) = 0;
};

// Emits the steps that an effect needs. Returns how many slots of the stack they use.
std::uint32_t allocate(const std::vector<Step>& steps, std::uint32_t registers, Emitter& emitter);

}  // namespace oddsmith::formula::native
