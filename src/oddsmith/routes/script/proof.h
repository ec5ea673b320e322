// Proves that no thread comes to a knot or a line. It closes each way whose condition is settled, by what
// cannot have been visited or changed before it, and then sees what is cut off.
#pragma once

#include "oddsmith/routes/script/graph.h"

namespace oddsmith::routes::script {

std::vector<std::optional<Proof>> disprove(const ink::Story& story, std::span<const Target> targets);

}  // namespace oddsmith::routes::script
