#pragma once

#include "oddsmith/dice/audit.h"
#include "oddsmith/io/dice_log.h"
#include "oddsmith/report/html/page.h"

namespace oddsmith::report::html {

Page audit_page(const io::DiceLog& read, const dice::Audit& audit, std::uint64_t seed);

}  // namespace oddsmith::report::html
