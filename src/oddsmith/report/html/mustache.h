// The part of Mustache that our templates use: {{escaped}}, {{{as it is}}}, {{#section}} and {{^otherwise}}.
// Debian and conda-forge have no template library in common.
#pragma once

#include <string>
#include <string_view>

#include "oddsmith/report/html/markup.h"

namespace oddsmith::report::html {

// A name that no field has is empty. Throws std::logic_error for a tag or a section that is left open.
std::string filled(std::string_view form, const Fields& fields);

}  // namespace oddsmith::report::html
