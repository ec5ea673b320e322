// JSON text, piece by piece, for a list so long that a tree of it would cost more than the run.
#pragma once

#include "oddsmith/report/json.h"

namespace oddsmith::report {

// It lays out what it is given as Json::dump(2) would.
class JsonWriter {
 public:
  void open(char bracket);
  void close(char bracket);
  // One of these two comes before each value in an object or an array.
  JsonWriter& key(std::string_view name);
  JsonWriter& item();

  void string(std::string_view value);
  void count(std::uint64_t value);
  void number(double value);
  void tree(const Json& json);

  // With a final newline, and with escapes for what would steer a terminal.
  std::string text() &&;

 private:
  void put(std::string_view piece);

  std::string text_;  // longer than what is written, so that most pieces are just copied
  std::size_t written_ = 0;
  std::string line_break_ = ",\n";  // with the indent
  bool is_first_ = true;
};

}  // namespace oddsmith::report
