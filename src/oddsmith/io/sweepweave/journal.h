// Where in the project the reader is, and the repairs that it has made.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <string>
#include <vector>

#include "oddsmith/base/names.h"

namespace oddsmith::io::sweepweave {

using Json = nlohmann::json;

class Journal {
 public:
  std::string place;  // "encounter/option/reaction", by their ids; empty for the project itself

  void repair(const std::string& what);
  // For an operator that SweepWeave's editor works out and its player does not.
  void warn_of_player(std::string_view operator_name);
  // One line for each different warning and then each repair, with its first place and how often it was made.
  std::vector<std::string> repairs() const;
  // Throws Error.
  [[noreturn]] void fail(std::string_view cause) const;

  // The objects in a list that may be absent.
  std::vector<const Json*> objects_at(const Json& owner, const char* key) const;
  // Nothing if there is none. One in quotes is a repair.
  std::optional<double> number_in(const Json& value);
  // The same, but fails for a number that no 32-bit float holds.
  std::optional<float> float_in(const Json& value);

 private:
  struct Occasions {
    std::string first_place;
    std::size_t count = 0;
  };

  struct List {
    Names kinds;
    std::vector<Occasions> occasions;
  };

  void add(List& list, const std::string& what) const;

  List warnings_, repairs_;
};

// Null if the key is absent, or `owner` is not an object.
const Json& member(const Json& owner, std::string_view key);
// Text, or a number as text; empty for anything else.
std::string id_text(const Json& value);
// Also reads "true", "False", 1 and 0.
std::optional<bool> truth_of(const Json& value);
// On one line, and cut short if it is long.
std::string excerpt(std::string_view text, std::size_t most_bytes = 100);

}  // namespace oddsmith::io::sweepweave
