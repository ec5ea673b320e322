// ink source, parsed.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "oddsmith/ink/value.h"

namespace oddsmith::ink::compile {

struct Node {
  enum class Kind {
    none,
    line,  // a statement begins on its line
    group,
    text,
    glue,
    tag_start,
    tag_end,
    print,  // an expression

    // The text is the target, and the parts are the arguments.
    divert,
    tunnel,
    thread,
    tunnel_return,  // the target may be empty

    conditional,  // the query or none, then branches
    branch,       // its own condition or none, then its content
    sequence,     // groups
    choice,       // four groups, of which the first three may be none: see choice_part
    gather,
    weave,  // an included file's content

    // The text is a name, and the part is an expression.
    assign,
    declare_temp,
    increase,
    decrease,
    discard,       // a call
    return_value,  // an expression, or nothing
    global,
    constant,
    list_definition,  // its items, which are literals with a name
    external,         // the value is how many arguments it takes
    include,

    // An expression is one of these, or a group of them in postfix order.
    literal,
    string,  // content
    name,
    list,  // names
    target,
    call,
    operation,  // the text is its name; the flags are 1 if its left side is negated
  };

  Kind kind = Kind::none;
  std::uint32_t spot = 0;
  std::string text = {};
  std::vector<Node> parts = {};
  Value value = {};  // of a choice or a gather, its depth
  int flags = 0;
  int container = -1;  // of a choice or a gather with a label, once that is declared

  explicit operator bool() const { return kind != Kind::none; }
  bool has(int flag) const { return (flags & flag) != 0; }
};

using Nodes = std::vector<Node>;

namespace choice_part {
inline constexpr std::size_t condition = 0, start_text = 1, own_text = 2, rest = 3;
}  // namespace choice_part

namespace flag {
inline constexpr int stopping = 1, cycle = 2, shuffle = 4, once = 8;  // of a sequence; `once` of a choice too
inline constexpr int is_else = 1, matches_query = 2, is_inline = 4;   // of a branch
inline constexpr int is_fallback = 1;                                 // of a choice
inline constexpr int starts_in_list = 1;                              // of a list's item
inline constexpr int negates_to_whole = 1;                            // of 2147483648
inline constexpr int is_implied = 1;  // of the gather that ends the top of the story
}  // namespace flag

// The story, or a knot, a stitch or a function.
struct Flow {
  struct Parameter {
    std::string name;
    bool is_ref = false;
  };

  std::string name = {};
  std::uint32_t spot = 0;
  bool is_function = false;
  std::vector<Parameter> parameters = {};
  Nodes body = {};
  std::vector<Flow> inner = {};

  // What its names mean, once they are declared.
  const Flow* outer = nullptr;
  int container = 0;
  std::map<std::string, std::size_t, std::less<>> inner_names = {};
  std::map<std::string, int, std::less<>> labels = {};
  std::map<std::string, int, std::less<>> stitches_labels = {};
  std::set<std::string, std::less<>> temps = {};  // and parameters
};

}  // namespace oddsmith::ink::compile
