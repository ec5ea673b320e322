// A double whose every operation is rounded as written, whatever the compiler's flags. Games build with
// fused multiply-add or -ffast-math, and one changed last bit can change a draw and all that follow it.
// Each result passes through a barrier that the optimiser cannot see into, and that costs no instruction.
//
//   const double chance = (Strict(ramp) * misses + base).value();
#pragma once

namespace oddsmith {

class Strict {
 public:
  Strict(double value = 0) : value_(opaque(value)) {}

  double value() const { return value_; }

  friend Strict operator+(Strict a, Strict b) { return a.value_ + b.value_; }
  friend Strict operator-(Strict a, Strict b) { return a.value_ - b.value_; }
  friend Strict operator*(Strict a, Strict b) { return a.value_ * b.value_; }
  // A divisor seen twice could be replaced by its reciprocal.
  friend Strict operator/(Strict a, Strict b) { return a.value_ / opaque(b.value_); }

  Strict& operator+=(Strict other) { return *this = *this + other; }
  Strict& operator-=(Strict other) { return *this = *this - other; }
  Strict& operator*=(Strict other) { return *this = *this * other; }

  friend bool operator<(Strict a, Strict b) { return a.value_ < b.value_; }
  friend bool operator>(Strict a, Strict b) { return a.value_ > b.value_; }

 private:
  static double opaque(double value) {
#if defined(__GNUC__) && defined(__SSE2_MATH__)
    __asm__ volatile("" : "+x"(value));
    return value;
#elif defined(__GNUC__) && defined(__aarch64__)
    __asm__ volatile("" : "+w"(value));
    return value;
#else
    const volatile double stored = value;
    return stored;
#endif
  }

  double value_;
};

}  // namespace oddsmith
