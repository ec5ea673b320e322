#include "oddsmith/io/sweepweave/reader.h"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <nlohmann/json.hpp>
#include <set>

#include "oddsmith/io/sweepweave/scripts.h"
#include "oddsmith/story/world.h"

namespace oddsmith::io::sweepweave {
namespace {

// What a reader of the story sees, if that is a constant.
std::string shown_text(const Json& owner, const char* key) {
  const Json& text = member(owner, key);
  return id_text(text.is_object() ? member(text, "value") : text);
}

class ProjectReader {
 public:
  ProjectReader(const Json& root, Nudge nudge, Journal& journal)
      : root_(root), journal_(journal), pointers_(project_, journal), scripts_(pointers_, journal, nudge) {}

  Project read() && {
    check_version();
    const std::vector<const Json*> encounters = journal_.objects_at(root_, "encounters");
    if (encounters.empty()) journal_.fail("there are no \"encounters\"; is this a SweepWeave project?");
    project_.title = shown_text(root_, root_.contains("storyworld_title") ? "storyworld_title" : "title");
    project_.author = shown_text(root_, "storyworld_author");
    for (const Json* character : journal_.objects_at(root_, "characters"))
      pointers_.characters[id_text(member(*character, "id"))] = character;
    for (const Json* spool : journal_.objects_at(root_, "spools")) add_spool(*spool);

    // Every name first, since scripts and consequences may use any of them.
    name_encounters(encounters);
    for (std::size_t i = 0; i < encounters.size(); ++i) name_options(*encounters[i], project_.encounters[i]);
    for (std::size_t i = 0; i < encounters.size(); ++i) read_encounter(*encounters[i], i);
    check_spools();
    return std::move(project_);
  }

 private:
  void check_version() {
    using Version = std::array<int, 3>;
    const std::string text = id_text(member(root_, "sweepweave_version"));
    Version version = {};
    const char *next = text.data(), *const end = next + text.size();
    for (int& part : version) {
      next = std::from_chars(next, end, part).ptr;
      if (next != end) ++next;
    }
    if (version == Version{} || version > Version{0, 1, 9}) {
      journal_.repair(fmt::format("the file has {}, and is read as 0.1.9",
                                  text.empty() ? "no sweepweave_version" : "the unknown version " + text));
    } else if (version < Version{0, 0, 34}) {
      journal_.fail(fmt::format("version {} is older than 0.0.34; open it in a newer SweepWeave and save it",
                                excerpt(text)));
    }
  }

  void add_spool(const Json& json) {
    const std::string id = id_text(member(json, "id"));
    journal_.place = excerpt(id);
    if (!pointers_.spools.try_emplace(id, project_.spools.size()).second)
      return journal_.repair("a second spool with the same id is ignored");
    const std::optional<bool> active = truth_of(member(json, "starts_active"));
    if (!active) journal_.repair("a spool without starts_active starts active");
    project_.spools.push_back({id, active.value_or(true)});
    spool_lists_.push_back(&member(json, "encounters"));
  }

  int add_verb(const std::string& name) {
    if (project_.names.verbs.size() == story::max_verbs)
      journal_.fail(fmt::format("over the limit of {} encounters, options and reactions", story::max_verbs));
    return add_unused_name(project_.names.verbs, name);
  }

  // As in SweepWeave, the last encounter with an id is the one that the id means.
  void name_encounters(const std::vector<const Json*>& encounters) {
    journal_.place.clear();
    std::map<std::string, std::size_t> last_with;
    for (std::size_t i = 0; i < encounters.size(); ++i) last_with[id_text(member(*encounters[i], "id"))] = i;
    last_with.erase("");
    for (const auto& [id, index] : last_with) pointers_.encounters[id] = add_verb(id);
    for (std::size_t i = 0; i < encounters.size(); ++i) {
      const std::string id = id_text(member(*encounters[i], "id"));
      const bool keeps_id = !id.empty() && last_with[id] == i;
      const int verb = keeps_id ? pointers_.encounters[id]
                                : add_verb(fmt::format("{}_{}", id.empty() ? "encounter" : id, i + 1));
      if (!keeps_id) {
        journal_.repair(fmt::format("encounter {} has {}, and is called {}", i + 1,
                                    id.empty() ? "no id" : "the id of a later one",
                                    project_.names.verbs[verb]));
      }
      project_.encounters.push_back({shown_text(*encounters[i], "title"), verb});
    }
  }

  void name_options(const Json& json, Encounter& encounter) {
    const std::string name = project_.names.verbs[encounter.verb];
    journal_.place = excerpt(name);
    for (const Json* option_json : journal_.objects_at(json, "options")) {
      const int verb = add_verb(fmt::format("{}_o{}", name, encounter.options.size() + 1));
      Option& option = encounter.options.emplace_back(
          Option{id_text(member(*option_json, "id")), shown_text(*option_json, "text_script"), verb});
      for (const int owner : {encounter.verb, formula::who::any})
        pointers_.options[{owner, option.id}] = verb;

      const std::vector<const Json*> reactions = journal_.objects_at(*option_json, "reactions");
      for (const Json* reaction : reactions) {
        const int own =
            reactions.size() == 1
                ? verb
                : add_verb(fmt::format("{}_r{}", project_.names.verbs[verb], option.reactions.size() + 1));
        option.reactions.push_back(
            {id_text(member(*reaction, "id")), shown_text(*reaction, "text_script"), own});
        for (const int owner : {verb, formula::who::any})
          pointers_.reactions[{owner, option.reactions.back().id}] = own;
      }
    }
  }

  void read_reaction(const Json& json, const Option& option, Reaction& reaction) {
    if (option.reactions.size() > 1) {
      pointers_.pending_option = option.verb;
      reaction.desirability = scripts_.read(json, "desirability_script", 0);
      pointers_.pending_option.reset();
    }
    for (const Json* effect : journal_.objects_at(json, "after_effects")) {
      if (auto assignment = scripts_.read_effect(*effect)) reaction.effects.push_back(std::move(*assignment));
    }
    const std::string next = id_text(member(json, "consequence_id"));
    if (const auto found = pointers_.encounters.find(next); found != pointers_.encounters.end()) {
      reaction.consequence = found->second;
    } else if (next != "wild") {
      journal_.repair(fmt::format("the consequence \"{}\" names no encounter, so it is wild", next));
    }
  }

  void read_option(const Json& json, Option& option) {
    const std::string place = journal_.place += "/" + excerpt(option.id);
    Expr visible = scripts_.read(json, "visibility_script", 1);
    option.open = all_of(std::move(visible), scripts_.read(json, "performability_script", 1));
    const std::vector<const Json*> reactions = journal_.objects_at(json, "reactions");
    for (std::size_t i = 0; i < reactions.size(); ++i) {
      journal_.place = place + "/" + excerpt(option.reactions[i].id);
      read_reaction(*reactions[i], option, option.reactions[i]);
    }
    if (!reactions.empty()) return;
    journal_.repair("an option without reactions changes nothing, and its consequence is wild");
    option.reactions.push_back({"", "", option.verb});
  }

  void join_spools(const Json& json, std::size_t index) {
    for (const Json& entry : member(json, "connected_spools")) {
      const auto spool = pointers_.spools.find(id_text(entry));
      if (spool == pointers_.spools.end()) {
        journal_.repair(
            fmt::format("the connection to \"{}\", which is no spool, is ignored", id_text(entry)));
        continue;
      }
      std::vector<std::size_t>& members = project_.spools[spool->second].encounters;
      if (members.empty() || members.back() != index) members.push_back(index);
    }
  }

  void read_encounter(const Json& json, std::size_t index) {
    Encounter& encounter = project_.encounters[index];
    const std::string place = journal_.place = excerpt(project_.names.verbs[encounter.verb]);
    join_spools(json, index);
    const Json &earliest = member(json, "earliest_turn"), &latest = member(json, "latest_turn");
    if ((earliest.is_number() && earliest > 0) ||
        (latest.is_number() && latest < project_.encounters.size() - 1))
      journal_.repair("earliest_turn and latest_turn are ignored, as SweepWeave 0.1 ignores them");
    encounter.acceptable = scripts_.read(json, "acceptability_script", 1);
    encounter.desirability = scripts_.read(json, "desirability_script", 0);
    const std::vector<const Json*> options = journal_.objects_at(json, "options");
    for (std::size_t i = 0; i < options.size(); ++i) {
      journal_.place = place;
      read_option(*options[i], encounter.options[i]);
    }
  }

  void check_spools() {
    bool can_start = false;
    for (std::size_t i = 0; i < project_.spools.size(); ++i) {
      const Spool& spool = project_.spools[i];
      can_start = can_start || (spool.starts_active && !spool.encounters.empty());
      std::set<std::string> listed, connected;
      for (const Json& id : *spool_lists_[i]) listed.insert(id_text(id));
      for (const std::size_t index : spool.encounters)
        connected.insert(project_.names.verbs[project_.encounters[index].verb]);
      journal_.place = excerpt(spool.id);
      if (!spool_lists_[i]->is_null() && listed != connected)
        journal_.repair(
            "a spool's own list is ignored where the encounters' connected_spools disagree with it");
    }
    journal_.place.clear();
    if (!can_start)
      journal_.repair(
          "no encounter has a spool that starts active in its connected_spools, "
          "so a story needs --from to start");
  }

  const Json& root_;
  Journal& journal_;
  Project project_;
  Pointers pointers_;
  Scripts scripts_;
  std::vector<const Json*> spool_lists_;
};

}  // namespace

Project read_project(const Json& root, Nudge nudge, Journal& journal) {
  return ProjectReader(root, nudge, journal).read();
}

}  // namespace oddsmith::io::sweepweave
