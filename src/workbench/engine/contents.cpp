#include "workbench/engine/contents.h"

#include "oddsmith/threads/coverage.h"
#include "workbench/engine/dials.h"
#include "workbench/engine/problems.h"

namespace oddsmith::workbench {
namespace {

Json role_names(const story::World& world) {
  Json names = Json::array();
  const auto add = [&](int verb, const story::Role& role) {
    if (!role.options.empty()) names.push_back(world.role_name(verb, role));
  };
  for (int verb = 0; verb < world.place_count(); ++verb) {
    for (const story::Role& role : world.verbs[verb].roles) add(verb, role);
  }
  if (world.director.as_role) add(threads::start_verb, *world.director.as_role);
  return names;
}

bool has_player(const threads::Outline& outline) {
  return outline.is_script || std::ranges::any_of(outline.places, [](const threads::Place& place) {
           return std::ranges::any_of(place.roles, &threads::Role::is_player);
         });
}

}  // namespace

std::string subject_of(const threads::Outline& outline, const threads::Outcome& outcome) {
  const std::string kind(threads::kind_name(outcome.kind));
  return outcome.verb == threads::start_verb ? kind : kind + ":" + threads::outcome_name(outline, outcome);
}

Json contents_json(const run::StoryFile& file, const Places& places) {
  const threads::Outline& outline = file.outline();
  Json plot = Json::array(), endings = Json::array(), contexts = Json::array(), warnings = Json::array();
  for (const threads::Place& place : outline.places) {
    if (!place.is_helper)
      plot.push_back(report::json_object({{"name", place.name}, {"place", places.json(place.location)}}));
  }
  for (const threads::Outcome& outcome : outline.outcomes) {
    if (threads::is_meant_ending(outline, outcome) && outcome.verb != threads::start_verb)
      endings.push_back(threads::outcome_name(outline, outcome));
  }
  if (file.world) {
    for (const story::Context& context : file.world->contexts) contexts.push_back(context.name);
  } else {
    for (const std::string& warning : file.ink->script().warnings)
      warnings.push_back(warning_json(warning, places));
  }
  return report::json_object({{"title", outline.title},
                              {"isInk", outline.is_script},
                              {"hasPlayer", has_player(outline)},
                              {"dials", dials_json(file, places)},
                              {"plot", std::move(plot)},
                              {"endings", std::move(endings)},
                              {"contexts", std::move(contexts)},
                              {"roles", file.world ? role_names(*file.world) : Json::array()},
                              {"warnings", std::move(warnings)}});
}

}  // namespace oddsmith::workbench
