// A command's arguments as plain data. Only main.cpp hands them to CLI11, which is slow to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <vector>

namespace oddsmith::cli {

struct Flag {
  std::string name;        // "--seed", or "WORLD" for a positional argument
  std::string value_name;  // "N"; empty for a switch
  std::string help;
  std::function<void(const std::string&)> take;  // throws std::invalid_argument for a bad value
  bool is_required = false;
  bool is_repeatable = false;

  Flag& required() { return is_required = true, *this; }
  Flag& repeatable() { return is_repeatable = true, *this; }
  // Calls `next` each time a value has been taken.
  Flag& then(std::function<void()> next) {
    take = [first = take, next = std::move(next)](const std::string& text) { first(text), next(); };
    return *this;
  }
};

// Each method binds a flag to a variable that must outlive the parsing.
class Flags {
 public:
  Flag& add(std::string name, std::string value_name, std::string help,
            std::function<void(const std::string&)> take);

  Flag& on(std::string name, bool& value, std::string help);
  Flag& text(std::string name, std::string value_name, std::string& value, std::string help);
  Flag& list(std::string name, std::string value_name, std::vector<std::string>& values, std::string help);
  // Appends the value that the variable has now to the help, as the default.
  Flag& count(std::string name, std::uint64_t& value, const std::string& help, std::uint64_t least = 0,
              std::uint64_t most = std::numeric_limits<std::uint64_t>::max());

  const std::vector<Flag>& all() const { return flags_; }

 private:
  std::vector<Flag> flags_;
};

}  // namespace oddsmith::cli
