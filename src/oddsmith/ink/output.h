// The text that a story puts out, with ink's rules for glue, blank lines and the space around a function's
// text. A string is built in the same stream, and never depends on what came before it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace oddsmith::ink {

struct Line {
  std::string text;  // with its line break, if it has one
  std::vector<std::string> tags = {};
};

class Output {
 public:
  void write(std::string_view text);
  void glue();
  void start_tag() { pieces_.push_back({Kind::tag_start}); }
  void end_tag();
  void whole_tag(std::string_view text) { pieces_.push_back({Kind::whole_tag, std::string(text)}); }

  void enter_function() { function_starts_.push_back(pieces_.size()); }
  void leave_function();

  void begin_string();
  // Throws Fault if none was begun.
  std::string end_string();

  // Leaves it empty.
  std::vector<Line> take_lines();
  void clear();

  // For telling states apart.
  std::string key() const;

 private:
  enum class Kind : char { words, space, newline, glue, tag_start, tag_end, whole_tag };
  struct Piece {
    Kind kind;
    std::string text = {};

    bool is_text() const { return kind <= Kind::newline; }
    bool is_command() const { return kind == Kind::tag_start || kind == Kind::tag_end; }
  };
  // The page, or a string that is being built.
  struct Level {
    std::size_t first_piece = 0;
    std::size_t first_function = 0;
    std::size_t glues = 0;
    std::size_t bytes = 0;
  };
  static constexpr std::size_t has_spoken = ~std::size_t{0};

  void add(std::string_view text);
  bool needs_newline() const;
  void remove_glue();
  void remove_text_from(std::size_t first);

  std::vector<Piece> pieces_;
  Level level_;
  std::vector<Level> outer_levels_;
  std::vector<std::size_t> function_starts_;  // each is `has_spoken` once its function has written words
};

// Without space at the ends of its lines, and with each run of spaces and tabs as one space.
std::string tidied(std::string_view text);

}  // namespace oddsmith::ink
