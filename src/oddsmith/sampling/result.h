// How a sampler refuses bad settings without exceptions.
//
//   auto loot = Weighted::make(weights);
//   if (!loot) return complain(loot.error().message());
//   const std::size_t item = loot->draw(random);
#pragma once

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>

namespace oddsmith::sampling {

struct Error {
  std::string cause;                               // names the value: "the weight -1 is negative"
  std::optional<std::size_t> item = std::nullopt;  // the index of the item at fault, if one is

  std::string message() const { return item ? "item " + std::to_string(*item) + ": " + cause : cause; }
};

// The error "the <setting> <value> <fault>".
inline Error bad_value(const char* setting, double value, const char* fault) {
  char digits[32];
  std::snprintf(digits, sizeof digits, "%.15g", value);
  return {std::string("the ") + setting + " " + digits + " " + fault};
}

inline std::optional<Error> check_chance(const char* setting, double value) {
  if (value >= 0 && value <= 1) return std::nullopt;
  return bad_value(setting, value, "is not from 0 to 1");
}

// A value, or the reason that there is none. Taking a value that is not there prints the reason and aborts.
template <class Value>
class [[nodiscard]] Result {
 public:
  Result(Value value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  const Error& error() const { return error_; }

  Value& operator*() & { return require_value(), *value_; }
  const Value& operator*() const& { return require_value(), *value_; }
  Value operator*() && { return std::move(**this); }
  Value* operator->() { return &**this; }
  const Value* operator->() const { return &**this; }

 private:
  void require_value() const {
    if (value_) return;
    std::fprintf(stderr, "oddsmith: %s\n", error_.message().c_str());
    std::abort();
  }

  std::optional<Value> value_;
  Error error_;
};

}  // namespace oddsmith::sampling
