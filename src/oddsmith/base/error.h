// A mistake in what a user gave, as data. A cause that a caller can get round is a class derived from it.
//
//   throw Error(Location{name, line}, "{} is less than {}", given, least);
//   const int count = within(location, "samples", [&] { return parse_count(text); });
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <vector>

#include "oddsmith/base/location.h"

namespace oddsmith {

class Error : public std::invalid_argument {
 public:
  struct Step {
    Location location;
    std::string part;  // "run 'brawls'"
  };

  Error(Location location, std::string message);
  explicit Error(std::string message) : Error(Location{}, std::move(message)) {}
  template <class First, class... Rest>
  Error(Location location, fmt::format_string<First, Rest...> form, First&& first, Rest&&... rest)
      : Error(std::move(location),
              fmt::format(form, std::forward<First>(first), std::forward<Rest>(rest)...)) {}
  template <class First, class... Rest>
  Error(fmt::format_string<First, Rest...> form, First&& first, Rest&&... rest)
      : Error(fmt::format(form, std::forward<First>(first), std::forward<Rest>(rest)...)) {}

  const std::string& message() const { return message_; }
  const Location& location() const { return location_; }
  // What led there, outermost first: the line of a job, say, whose world has the mistake.
  const std::vector<Step>& trail() const { return trail_; }
  // All three as a compiler would print them: "job.toml:4: in run 'brawls': tavern.toml:12: ...".
  const char* what() const noexcept override { return text_.c_str(); }

  // Says what was being read. Either may be empty. The first file that is given is the error's own.
  void add_context(Location location, std::string_view part = "");

 private:
  void write_text();

  Location location_;
  std::string message_;
  std::vector<Step> trail_;
  std::string text_;
};

// Calls `body`, and adds this context to its Error. Failing to read a file that was named here becomes one.
template <class Body>
decltype(auto) within(const Location& location, std::string_view part, const Body& body) {
  try {
    return body();
  } catch (Error& error) {
    error.add_context(location, part);
    throw;
  } catch (const std::runtime_error& failure) {
    if (location.line == 0 && part.empty()) throw;  // It names its file already.
    Error error(failure.what());
    error.add_context(location, part);
    throw std::move(error);
  }
}

// For a sampling::Result, since samplers throw nothing themselves.
template <class Result>
auto value_or_throw(Result result) {
  if (!result) throw Error(result.error().message());
  return *std::move(result);
}

}  // namespace oddsmith
