// A TOML value that knows where it stands, so that every complaint has a file, a line and a key.
// All failures throw Error.
#pragma once

#include <toml++/toml.h>

#include <optional>
#include <string>
#include <vector>

#include "oddsmith/base/location.h"

namespace oddsmith::io {

toml::table parse_toml(std::string_view text, const std::string& file_name);

class TomlValue {
 public:
  // `what` is how messages name it.
  TomlValue(const toml::node& node, std::string what, std::string key = "")
      : node_(&node), what_(std::move(what)), key_(std::move(key)) {}

  const std::string& key() const { return key_; }
  const std::string& what() const { return what_; }
  const toml::node& node() const { return *node_; }
  Location location() const;
  TomlValue called(std::string what) const { return {*node_, std::move(what), key_}; }
  [[noreturn]] void fail(std::string_view cause) const;

  std::string text() const;
  bool truth() const;
  double number() const;
  // The place in `words` of the text, whatever its letter case; `words` are in lower case.
  std::size_t one_of(const std::vector<std::string>& words) const;
  // An array's items; anything else stands for a list of one.
  std::vector<TomlValue> items() const;

  // A table's entries in file order.
  std::vector<TomlValue> entries() const;
  void allow_keys(std::initializer_list<std::string_view> keys) const;
  std::optional<TomlValue> find(std::string_view key) const;
  TomlValue at(std::string_view key) const;

 private:
  const toml::table& table() const;
  TomlValue child(std::string_view key, const toml::node& node) const;
  [[noreturn]] void fail_type(std::string_view wanted) const;

  const toml::node* node_;
  std::string what_;
  std::string key_;
};

}  // namespace oddsmith::io
