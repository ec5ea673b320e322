#include "oddsmith/threads/outline.h"

#include <array>

namespace oddsmith::threads {

std::span<const std::string> Outline::value_names(std::string_view term) const {
  auto found = name_list_of.find(term);
  if (found == name_list_of.end()) found = name_list_of.find(term.substr(0, term.find('[')));
  return name_lists[found == name_list_of.end() ? 0 : found->second];
}

std::string_view kind_name(Outcome::Kind kind) {
  constexpr std::array names = {"ending", "threadkiller", "loopybooby"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string verb_name(const Outline& outline, int verb) {
  return verb == start_verb ? "(start)" : outline.places[verb].name;
}

std::string outcome_name(const Outline& outline, const Outcome& outcome) {
  return outcome.kind == Outcome::Kind::loopybooby ? "loopybooby" : verb_name(outline, outcome.verb);
}

}  // namespace oddsmith::threads
