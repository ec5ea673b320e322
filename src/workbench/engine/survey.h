// Which of some dropped files are stories, and which are parts of one.
#pragma once

#include "workbench/engine/files.h"

namespace oddsmith::workbench {

// {"stories": the likeliest to be meant first, "parts": the files that they include}
Json survey(const Files& files);

}  // namespace oddsmith::workbench
