// The JSON that ink's compiler writes and games ship, of versions 18 to 21.
#pragma once

#include "oddsmith/ink/tree.h"

namespace oddsmith::io {

// It may be wrapped as a script, as it is in a game that Inky exports for the web.
ink::Tree parse_compiled_ink(std::string_view text, const std::string& file_name);

}  // namespace oddsmith::io
