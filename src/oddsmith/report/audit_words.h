// An audit's findings and mechanisms as plain sentences, which its text and its JSON share.
#pragma once

#include <string>

#include "oddsmith/dice/audit.h"

namespace oddsmith::report {

// "7", "3 and 4", "doubles"
std::string subject_label(const dice::Dice& dice, dice::Subject subject);

// As one_in, but a p-value too small for a double is not "never".
std::string odds_against(double p);

std::string finding_sentence(const dice::Audit& audit, const dice::Finding& finding);
std::string mechanism_sentence(const dice::Dice& dice, const dice::Mechanism& mechanism);
std::string blind_spot_sentence(const dice::Dice& dice, const dice::BlindSpot& spot);

}  // namespace oddsmith::report
