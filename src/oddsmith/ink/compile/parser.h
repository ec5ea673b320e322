// Text to syntax, by recursive descent. ink's grammar is whatever its own parser accepts, so where two
// readings are possible they are tried in that parser's order.
#pragma once

#include "oddsmith/ink/compile/problems.h"
#include "oddsmith/ink/compile/scanner.h"
#include "oddsmith/ink/compile/syntax.h"

namespace oddsmith::ink::compile {

// Each rule gives an empty result, and stays where it was, if the text there is not of its kind. If the text
// is of its kind but wrong, it throws SyntaxError.
class Parser {
 public:
  Parser(std::string_view text, std::uint32_t first_spot, Problems& problems);

  // These note their mistakes in the Problems.
  Flow file();
  Node lone_expression();

 private:
  enum class Level { block, stitch, knot, top };

  // Bounds the depth of recursion, and the work that trying several readings can take.
  class Nesting {
   public:
    explicit Nesting(Parser& parser);
    Nesting(const Nesting&) = delete;
    ~Nesting() { --parser_.depth_; }

   private:
    Parser& parser_;
  };

  template <class Rule>
  auto attempt(const Rule& rule) {
    const std::size_t start = in_.position;
    const bool was_in_tag = is_in_tag_;
    auto result = rule();
    if (!result) {
      wasted_ += in_.position - start + 1;
      in_.position = start;
      is_in_tag_ = was_in_tag;
    }
    return result;
  }
  Node node(Node::Kind kind, std::string text = {}) const { return {kind, in_.spot(), std::move(text)}; }

  // parse_statements.cpp
  void statements(Level level, Flow& flow);
  Nodes block();
  bool ends_level(Level level);
  bool statement(Level level, Flow& flow);
  void recover(std::size_t start);
  int heading_depth();
  Flow flow_heading();
  std::vector<Flow::Parameter> parameters();
  Node choice();
  Node choice_condition();
  Node gather();
  std::string label();
  bool logic_line(Nodes& into);
  Node logic();
  bool text_line(Nodes& into);

  // parse_declarations.cpp
  Node declaration();
  Node initial_value(Node::Kind kind);
  Node list_definition();

  // parse_content.cpp
  Node content();
  Node text();
  Node braces();
  Node inside_braces();
  int sequence_annotation();
  Node sequence(int flags);
  Node conditional(Node query);
  Node branch();
  Node condition();
  Node diverts();
  Node destination(Node::Kind kind);
  void end_tag(Node& group);

  // parse_expressions.cpp
  Node expression(int weakest = 0);
  Node expected_expression(std::string_view what);
  Node operand();
  Node primary();
  Node list();
  Node number();
  Node string();
  std::optional<Nodes> arguments();
  std::string path();

  Scanner in_;
  Problems& problems_;
  bool is_in_tag_ = false, is_in_string_ = false, is_in_choice_ = false;
  std::size_t depth_ = 0, wasted_ = 0;
};

// Takes the space from the end of a group's last text.
void trim_end(Node& group);
bool is_reserved(std::string_view name);

}  // namespace oddsmith::ink::compile
