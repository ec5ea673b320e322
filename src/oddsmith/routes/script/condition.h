// The condition of a divert or a choice, read back from the instructions before it.
#pragma once

#include "oddsmith/ink/operators.h"
#include "oddsmith/routes/script/graph.h"

namespace oddsmith::routes::script {

struct Condition {
  // A temp, a draw or the result of most calls is unknown.
  enum class Kind { unknown, value, global, count, operation };

  Kind kind = Kind::unknown;
  ink::Value value = {};
  int id = 0;  // the variable or the container
  ink::Operator op = ink::Operator::add;
  std::vector<Condition> args = {};

  bool is(ink::Operator wanted) const { return kind == Kind::operation && op == wanted; }
};

// Of the value that this instruction takes.
Condition condition_at(const Graph& graph, Address test);
// About as it was written, with "…" for what is unknown.
std::string condition_text(const ink::Script& script, const Condition& condition);

}  // namespace oddsmith::routes::script
