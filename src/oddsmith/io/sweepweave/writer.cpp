#include "oddsmith/io/sweepweave/writer.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "oddsmith/base/error.h"
#include "oddsmith/base/numbers.h"
#include "oddsmith/base/printable.h"
#include "oddsmith/io/sweepweave/formula_text.h"
#include "oddsmith/io/sweepweave/journal.h"
#include "oddsmith/io/sweepweave/limits.h"
#include "oddsmith/io/world_file.h"

namespace oddsmith::io::sweepweave {
namespace {

std::string toml_string(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n') result += '\\';
    result += c == '\n' ? 'n' : c;
  }
  return with_unicode_escapes(result + '"');
}

std::string toml_key(const std::string& name) {
  const auto is_bare = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
  return std::ranges::all_of(name, is_bare) ? name : toml_string(name);
}

// An encounter's place in the walk over the spools, whose order breaks ties.
struct Placement {
  std::size_t encounter = 0;
  const Spool* spool = nullptr;  // none: only a consequence leads to it
  bool is_repeat = false;        // an earlier spool has it too, but may be off
};

class ProjectWriter {
 public:
  explicit ProjectWriter(Project project) : project_(std::move(project)) {}

  std::string text(const std::vector<std::string>& repairs) && {
    const std::vector<Placement> placements = placed_encounters();
    add("# Imported from a SweepWeave project{}.\n",
        project_.author.empty() ? "" : " by " + excerpt(project_.author));
    add("# An encounter is a verb with the same id. Its options are ID_o1, ID_o2, ..., "
        "and if one has several\n"
        "# reactions, they are ID_o1_r1, ID_o1_r2, ...\n");
    if (!repairs.empty()) add("#\n# Repairs:\n# - {}\n", fmt::join(repairs, "\n# - "));
    add("\nformat = 1\ntitle = {}\n", toml_string(project_.title));
    add("max_events = {}  # enough for {} choices\n", events_a_choice(placements) * most_choices + 1,
        most_choices);
    add_variables();
    for (const Placement& placement : placements) {
      if (placement.is_repeat) {
        add_repeat(placement);
      } else {
        add_encounter(placement);
      }
    }
    return std::move(text_);
  }

 private:
  template <class... Args>
  void add(fmt::format_string<Args...> pattern, Args&&... args) {
    text_ += fmt::format(pattern, std::forward<Args>(args)...);
    if (text_.size() > max_world_bytes)
      throw Error("the world comes to over the limit of {} bytes", max_world_bytes);
  }

  std::string verb_text(int verb) const { return toml_string(project_.names.verbs[verb]); }

  // ", key = formula", or nothing for the default.
  std::string setting(std::string_view key, const Expr& tree, float by_default) const {
    if (tree == Expr::of_number(by_default)) return "";
    const std::string formula = formula_text(tree, project_.names);
    return fmt::format(", {} = {}", key, tree.kind == Kind::number ? formula : toml_string(formula));
  }

  bool may_be_lowest(const Expr& desirability) const { return bounds_of(desirability, project_).low <= -1; }

  std::vector<Placement> placed_encounters() const {
    enum class Placed { not_yet, for_a_while, for_good };
    std::vector<Placed> placed(project_.encounters.size());
    std::vector<Placement> placements;
    for (const Spool& spool : project_.spools) {
      if (!spool.slot && !spool.starts_active) continue;
      for (const std::size_t encounter : spool.encounters) {
        if (placed[encounter] == Placed::for_good) continue;
        placements.push_back({encounter, &spool, placed[encounter] == Placed::for_a_while});
        placed[encounter] = spool.slot ? Placed::for_a_while : Placed::for_good;
      }
    }
    for (std::size_t encounter = 0; encounter < placed.size(); ++encounter) {
      if (placed[encounter] == Placed::not_yet) placements.push_back({encounter});
    }
    return placements;
  }

  int events_a_choice(const std::vector<Placement>& placements) const {
    const auto has_reactions = [](const Encounter& encounter) {
      return std::ranges::any_of(encounter.options,
                                 [](const Option& option) { return option.reactions.size() > 1; });
    };
    return 2 + (std::ranges::any_of(project_.encounters, has_reactions) ? 1 : 0) +
           (std::ranges::any_of(placements, &Placement::is_repeat) ? 1 : 0);
  }

  void add_variables() {
    add("\n[variables]\n");
    for (std::size_t id = 0; id < project_.slots.size(); ++id) {
      const Slot& slot = project_.slots[id];
      add("{} = {{ {}, start = {} }}\n", toml_key(project_.names.variables[id]),
          slot.is_flag ? "type = \"flag\"" : fmt::format("range = [-{0}, {0}]", as_typed(slot.limit)),
          as_typed(slot.start));
    }
  }

  void add_verb(int verb, const std::vector<std::string>& comments) {
    add("\n");
    for (const std::string& comment : comments) {
      if (!comment.empty()) add("# {}\n", excerpt(comment));
    }
    add("[verbs.{}]\n", toml_key(project_.names.verbs[verb]));
  }

  void add_role(int verb, std::string_view name) {
    add("[[verbs.{}.roles]]\nname = \"{}\"\n", toml_key(project_.names.verbs[verb]), name);
  }

  void add_way_on(int from, int to) {
    add_role(from, "consequence");
    add("options = [{{ {}verb = {} }}]\n", is_reserved(project_.names.verbs[to]) ? "name = \"next\", " : "",
        verb_text(to));
  }

  static bool is_reserved(const std::string& name) {
    return name.empty() || name == "none" || name == "nobody";
  }

  // An option of a role, named by its id where that can be.
  void add_option(Names& taken, const std::string& id, int verb, const std::string& settings) {
    const int name = add_unused_name(taken, is_reserved(id) ? project_.names.verbs[verb] : id);
    add("  {{ name = {}, verb = {}{} }},\n", toml_string(taken[name]), verb_text(verb), settings);
  }

  void add_scene(const Placement& placement, Expr when) {
    const Encounter& encounter = project_.encounters[placement.encounter];
    if (const auto slot = placement.spool->slot)
      when = all_of({.kind = Kind::variable, .id = *slot}, std::move(when));
    when = all_of(std::move(when), encounter.acceptable);
    if (may_be_lowest(encounter.desirability))
      when = all_of(std::move(when), call(Kind::greater, encounter.desirability, Expr::of_number(-1)));
    add("scene = {{ once = true{}{} }}\n", setting("when", when, 1),
        setting("desirability", encounter.desirability, 0));
  }

  void add_repeat(const Placement& placement) {
    const int encounter = project_.encounters[placement.encounter].verb;
    const int verb = add_unused_name(project_.names.verbs,
                                     project_.names.verbs[encounter] + "_via_" + placement.spool->id);
    add_verb(verb, {"The same encounter, at its place in another spool"});
    add_scene(placement, call(Kind::logical_not, Expr{.kind = Kind::happened, .id = encounter}));
    add_way_on(verb, encounter);
  }

  void add_encounter(const Placement& placement) {
    const Encounter& encounter = project_.encounters[placement.encounter];
    add_verb(encounter.verb, {"==== " + encounter.title});
    if (placement.spool != nullptr) add_scene(placement, Expr::of_number(1));
    if (encounter.options.empty()) return add("ending = true\n");
    add("director = false\n");
    add_role(encounter.verb, "player");
    add("player = true\nchoose = \"uniform\"\noptions = [\n");
    Names taken;
    for (const Option& option : encounter.options)
      add_option(taken, option.id, option.verb, setting("when", option.open, 1));
    add("]\n");
    for (const Option& option : encounter.options) {
      if (option.reactions.size() > 1) add_choice_of_reaction(option);
      for (const Reaction& reaction : option.reactions)
        add_reaction(reaction, reaction.verb == option.verb ? option.text : "");
    }
  }

  // A reaction must be above -1 to win, and if none is, the first is taken.
  // So the first counts as at least -1.
  void add_choice_of_reaction(const Option& option) {
    add_verb(option.verb, {option.text});
    add_role(option.verb, "reaction");
    add("options = [\n");
    Names taken;
    for (const Reaction& reaction : option.reactions) {
      const Expr& own = reaction.desirability;
      const bool is_raised = taken.size() == 0 && may_be_lowest(own);
      add_option(taken, reaction.id, reaction.verb,
                 setting("inclination", is_raised ? call(Kind::max, own, Expr::of_number(-1)) : own, 0));
    }
    add("]\n");
  }

  void add_reaction(const Reaction& reaction, const std::string& option_text) {
    add_verb(reaction.verb, {option_text, reaction.text});
    if (!reaction.effects.empty()) add("effects = [\n");
    for (const auto& [slot, value] : reaction.effects) {
      const float limit = project_.slots[slot].limit;
      const bool range_clamps = value.kind == Kind::clamp && value.args[1] == Expr::of_number(-limit) &&
                                value.args[2] == Expr::of_number(limit);
      add("  {},\n", toml_string(project_.names.variables[slot] + " = " +
                                 formula_text(range_clamps ? value.args[0] : value, project_.names)));
    }
    if (!reaction.effects.empty()) add("]\n");
    if (reaction.consequence) add_way_on(reaction.verb, *reaction.consequence);
  }

  Project project_;
  std::string text_;
};

}  // namespace

std::string world_text(Project project, const std::vector<std::string>& repairs) {
  settle_limits(project);
  return ProjectWriter(std::move(project)).text(repairs);
}

}  // namespace oddsmith::io::sweepweave
