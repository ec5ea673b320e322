// A dice audit for people and for scripts.
#pragma once

#include "oddsmith/report/html/page.h"
#include "oddsmith/report/json.h"
#include "oddsmith/run/dice/audit.h"

namespace oddsmith::report {

// How the file was read and what was skipped. It stays out of the JSON, so that the same rolls give the same
// JSON however they were saved.
std::string reading_text(const io::DiceLog& read);

std::string audit_text(const dice::Audit& audit);
Json audit_json(const dice::Audit& audit);

namespace html {
Page audit_page(const run::AuditResult& run);
}  // namespace html

}  // namespace oddsmith::report
