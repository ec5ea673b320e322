#pragma once

#include "oddsmith/ink/script.h"

namespace oddsmith::ink {

// Fills in what only the whole of a script shows: which diverts are steps, which containers are values, what
// may run inside a string, which places seem to be functions, and what each choice says.
void survey(Script& script);

}  // namespace oddsmith::ink
