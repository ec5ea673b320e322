// The names that a user declares, and what to suggest for one that is misspelt.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace oddsmith {

// Names numbered in the order they were added.
class Names {
 public:
  // Returns the name's number, old or new.
  int add(std::string_view name);
  std::optional<int> find(std::string_view name) const;
  // Throws Error, with a suggestion, if there is no such `kind` of thing.
  int require(std::string_view name, std::string_view kind) const;

  const std::string& operator[](std::size_t number) const { return names_[number]; }
  const std::vector<std::string>& all() const { return names_; }
  int size() const { return static_cast<int>(names_.size()); }

 private:
  std::vector<std::string> names_;
  std::map<std::string, int, std::less<>> numbers_;
};

// "unknown verb 'puch'; did you mean 'punch'?" With nothing near, it lists the known names, if few.
std::string unknown_name(std::string_view kind, std::string_view name, std::span<const std::string> known);

}  // namespace oddsmith
