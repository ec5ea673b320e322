// A position in one file's text, from which the comments have been taken.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace oddsmith::ink::compile {

// The parser notes it, and goes on with the next statement.
struct SyntaxError {
  std::uint32_t spot;
  std::string message;
};

class Scanner {
 public:
  // Lines end in "\n". `first_spot` is the first one's.
  Scanner(std::string_view text, std::uint32_t first_spot);

  std::size_t position = 0;

  std::size_t size() const { return text_.size(); }
  std::string_view rest() const { return std::string_view(text_).substr(position); }
  std::string_view rest_of_line() const { return rest().substr(0, rest().find('\n')); }
  bool at(std::string_view word) const { return rest().starts_with(word); }
  std::uint32_t spot() const;

  // Each of these moves on only if it finds what it looks for.
  bool take(std::string_view word);
  bool take_spaces();
  bool take_newline();  // after any spaces
  bool take_blank_lines();
  bool take_dash();  // that begins no arrow
  bool take_keyword(std::string_view word);
  std::string_view take_run_of(std::string_view characters);
  std::string_view take_identifier();

  // These throw SyntaxError.
  [[noreturn]] void fail(std::string message) const;
  [[noreturn]] void fail_expecting(std::string_view what) const;
  void expect(std::string_view word, std::string_view what);
  std::string expect_identifier(std::string_view what);
  void expect_end_of_line();

 private:
  std::string text_;
  std::vector<std::size_t> line_ends_;
  std::uint32_t first_spot_;
};

}  // namespace oddsmith::ink::compile
