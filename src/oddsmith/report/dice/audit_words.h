// An audit's findings and mechanisms as plain sentences, which its text, its JSON and its page share.
#pragma once

#include <string>
#include <vector>

#include "oddsmith/dice/audit.h"
#include "oddsmith/report/text/text.h"

namespace oddsmith::report {

// "7", "3 and 4", "doubles"
std::string subject_label(const dice::Dice& dice, dice::Subject subject);

// Of a face or a total.
double fair_chance(const dice::Dice& dice, dice::Subject subject);

std::string finding_sentence(const dice::Audit& audit, const dice::Finding& finding);
std::string mechanism_sentence(const dice::Dice& dice, const dice::Mechanism& mechanism);
std::string blind_spot_sentence(const dice::Dice& dice, const dice::BlindSpot& spot);

// "biased", "consistent with fair dice"
std::string verdict_words(const dice::Audit& audit);
std::vector<std::string> verdict_sentences(const dice::Audit& audit);
// One for each test that finds something off, strongest first.
std::vector<std::string> oddity_sentences(const dice::Audit& audit);

// How the whole log, or one group's part of it, may be rigged.
struct Rigging {
  std::string title;
  std::string caveat = {};
  std::vector<std::string> mechanisms = {};  // likeliest first
};
std::vector<Rigging> riggings(const dice::Audit& audit, std::size_t most_groups);

// The first row has the headings.
TextTable groups_table(const dice::Audit& audit, std::size_t most_groups);
TextTable tests_table(const dice::Audit& audit);

}  // namespace oddsmith::report
