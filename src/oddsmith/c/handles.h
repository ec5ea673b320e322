// What the C handles hold, and the guard that turns an exception into a return value.
#pragma once

#include <exception>
#include <new>
#include <stdexcept>
#include <string>
#include <variant>

#include "oddsmith/c/oddsmith.h"
#include "oddsmith/sampling/sampling.h"

struct OddsmithGenerator {
  std::variant<oddsmith::Xoshiro256StarStar, oddsmith::Pcg32, oddsmith::PhiloxGenerator> held;
};

// A Prd is held as the Pity that it is.
struct OddsmithSampler {
  std::variant<oddsmith::sampling::Weighted, oddsmith::sampling::DynamicWeighted, oddsmith::sampling::Urn,
               oddsmith::sampling::Bag, oddsmith::sampling::Reroll, oddsmith::sampling::Pity,
               oddsmith::sampling::Accumulator, oddsmith::sampling::MeanOfRolls, oddsmith::sampling::Dice,
               oddsmith::sampling::TemperedDice, oddsmith::sampling::Normal,
               oddsmith::sampling::JitteredPoints, oddsmith::sampling::R2Points>
      held;
};

namespace oddsmith::c {

void set_error(const char* message) noexcept;

template <class Value, class Body>
Value guarded(Value failure, Body body) noexcept {
  try {
    return body();
  } catch (const std::bad_alloc&) {
    set_error("there is not enough memory");
  } catch (const std::exception& error) {
    set_error(error.what());
  }
  return failure;
}

// For a call that returns 0 or -1.
template <class Body>
int status_of(Body body) noexcept {
  return guarded(-1, [&] { return body(), 0; });
}

// An array may be NULL if it has no elements.
template <class Pointee>
Pointee* present(Pointee* pointer, const char* name, std::size_t count = 1) {
  if (pointer == nullptr && count > 0) throw std::invalid_argument(std::string(name) + " is NULL");
  return pointer;
}

inline void throw_if(const std::optional<sampling::Error>& error) {
  if (error) throw std::invalid_argument(error->message());
}

template <class Value>
Value value_of(sampling::Result<Value> result) {
  if (!result) throw_if(result.error());
  return *std::move(result);
}

}  // namespace oddsmith::c
