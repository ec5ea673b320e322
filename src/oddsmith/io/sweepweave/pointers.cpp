#include "oddsmith/io/sweepweave/pointers.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "oddsmith/formula/lexer.h"

namespace oddsmith::io::sweepweave {

int Pointers::add_slot(std::string name, const Slot& slot) {
  // Letters of other scripts stay, unless signs that a name cannot have are among them.
  std::ranges::replace_if(name, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, '_');
  if (!formula::is_name(name)) std::ranges::replace_if(name, [](unsigned char c) { return c >= 0x80; }, '_');
  project_.slots.push_back(slot);
  if (project_.slots.size() > formula::max_sites)
    journal_.fail(fmt::format("over the limit of {} numbers and spools in scripts", formula::max_sites));
  return add_unused_name(project_.names.variables, name);
}

std::optional<int> Pointers::number_slot(const Json& pointer) {
  if (member(pointer, "character").is_number() && !characters.contains(id_text(member(pointer, "character"))))
    journal_.fail("a character is given by number, as in an exported page; import the project file instead");
  const bool by_name = pointer.contains("character_id");
  std::vector<std::string> path = {id_text(member(pointer, by_name ? "character_id" : "character"))};
  for (const Json& key : member(pointer, by_name ? "property_name" : "keyring")) path.push_back(id_text(key));
  if (path.size() < 2 || std::ranges::count(path, "") > 0) return std::nullopt;
  if (const auto known = slots_.find(path); known != slots_.end()) return known->second;

  const auto character = characters.find(path[0]);
  const Json* start =
      character == characters.end() ? nullptr : &member(*character->second, "bnumber_properties");
  for (std::size_t i = 1; i < path.size() && start != nullptr; ++i) start = &member(*start, path[i]);
  const std::optional<float> value = start == nullptr ? std::nullopt : journal_.float_in(*start);
  if (!value) {
    journal_.repair(
        fmt::format("{} starts at 0, as {}", fmt::join(path, "."),
                    start == nullptr ? "there is no such character" : "the character has no such number"));
  }
  return slots_[path] = add_slot(fmt::format("{}", fmt::join(path, "_")), {.start = value.value_or(0)});
}

std::optional<int> Pointers::spool_slot(const std::string& id) {
  const auto found = spools.find(id);
  if (found == spools.end()) return std::nullopt;
  Spool& spool = project_.spools[found->second];
  if (!spool.slot)
    spool.slot = add_slot(id + "_on", {.start = spool.starts_active ? 1.0F : 0.0F, .is_flag = true});
  return spool.slot;
}

Expr Pointers::happened(int verb) const {
  if (verb != pending_option) return {.kind = Kind::happened, .id = verb};
  return call(Kind::greater, Expr{.kind = Kind::count, .id = verb}, Expr::of_number(1));
}

Expr Pointers::event(const Json& pointer) {
  const auto id_at = [&](const char* key) {
    return member(pointer, key) == -1 ? "" : id_text(member(pointer, key));
  };
  const std::string encounter_id = id_at("encounter");
  const auto encounter = encounters.find(encounter_id);
  if (encounter == encounters.end()) {
    journal_.repair(fmt::format("an event pointer names no encounter{}, so it has never happened",
                                encounter_id.empty() ? "" : ", \"" + encounter_id + "\""));
    return Expr::of_number(0);
  }
  int verb = encounter->second;

  Expr elsewhere = Expr::of_number(1);  // SweepWeave lets the three belong to different encounters
  for (const auto& [key, verbs] : {std::pair("option", &options), std::pair("reaction", &reactions)}) {
    const std::string id = id_at(key);
    auto found = verbs->find({verb, id});
    const bool is_own = found != verbs->end();
    if (!is_own) found = verbs->find({formula::who::any, id});
    if (id.empty() || found == verbs->end()) {
      if (!id.empty()) {
        journal_.repair(fmt::format("an event pointer names no {0}, \"{1}\", so any {0} counts", key, id));
      } else if (!id_at("reaction").empty()) {
        journal_.repair("an event pointer's reaction is ignored, as it has no option");
      }
      break;
    }
    if (!is_own) elsewhere = all_of(std::move(elsewhere), happened(verb));
    verb = found->second;
  }
  return all_of(std::move(elsewhere), happened(verb));
}

}  // namespace oddsmith::io::sweepweave
