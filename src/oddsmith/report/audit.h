// A dice audit for people and for scripts.
#pragma once

#include <string>

#include "oddsmith/dice/audit.h"
#include "oddsmith/io/dice_log.h"
#include "oddsmith/report/json.h"

namespace oddsmith::report {

// How the file was read and what was skipped. It stays out of the JSON, so that the same rolls give the same
// JSON however they were saved.
std::string reading_text(const io::DiceLog& read);

std::string audit_text(const dice::Audit& audit);
Json audit_json(const dice::Audit& audit);

}  // namespace oddsmith::report
