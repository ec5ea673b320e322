#pragma once

#include "oddsmith/formula/native/machine_code.h"
#include "tests/support/each_target.h"

namespace oddsmith::test {

using Assemble = formula::Program (*)(const formula::Graph&);

inline formula::Program interpreted(const formula::Graph& graph) { return formula::assemble(graph); }

inline formula::Program with_machine_code(const formula::Graph& graph) {
  const auto code = formula::native::MachineCode::for_selected_target();
  formula::Program program = formula::assemble(graph, code);
  if (code) code->seal();
  return program;
}

// Runs body(assemble) with every target's kernels, and with its machine code if it has any.
template <class Body>
void on_each_machine(Body body) {
  on_each_target([&] {
    body(interpreted);
    SCOPED_TRACE("machine code");
    if (formula::native::MachineCode::for_selected_target()) body(with_machine_code);
  });
}

}  // namespace oddsmith::test
