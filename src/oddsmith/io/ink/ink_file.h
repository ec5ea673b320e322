// Reads an ink story, from its source or from compiled JSON. A mistake throws Error with its place and cause.
#pragma once

#include "oddsmith/base/input.h"
#include "oddsmith/ink/tree.h"

namespace oddsmith::io {

bool is_ink_source(std::string_view file_name);
// Source is told by its name, and compiled JSON by its text.
bool is_ink(std::string_view text, std::string_view file_name);
// The name under which a pipe is read as ink source that lies beside `source`. Empty if its own name has an
// extension, or if that is not ink source.
std::string name_as_ink(const std::string& name, const std::string& source);

// `open` is given the includes' paths, which start from the main file's folder. The story names its files as
// they are seen from there.
ink::Tree parse_ink(std::string_view text, const std::string& file_name,
                    const std::function<Input(const std::string& path)>& open);

}  // namespace oddsmith::io
