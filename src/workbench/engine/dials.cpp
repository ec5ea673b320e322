#include "workbench/engine/dials.h"

#include "oddsmith/base/numbers.h"
#include "oddsmith/io/toml_value.h"
#include "oddsmith/report/story/story_words.h"

namespace oddsmith::workbench {
namespace {

Json dial(const std::string& name, Json value, const char* kind, Json span) {
  return report::json_object(
      {{"name", name}, {"value", std::move(value)}, {"kind", kind}, {"span", std::move(span)}});
}

Json world_dials(const story::World& world, const Places& places) {
  const std::string& file = world.places.front().location.file;
  // An imported project has no such text.
  const toml::table written = io::parse_toml(places.text_of(file), file);
  Json dials = Json::array();
  for (int id = 0; id < world.names.constants.size(); ++id) {
    const std::string& name = world.names.constants[id];
    const toml::node* const node = written["constants"][name].node();
    Json span;
    if (node != nullptr) {
      const Location location = {file, node->source().begin.line};
      const std::size_t begin = offset_of_column(places.line_at(location), node->source().begin.column);
      span = places.span_json(location, begin, node->source().end.column - node->source().begin.column);
    }
    dials.push_back(
        dial(name, world.constants[id], node != nullptr && node->is_boolean() ? "truth" : "real", span));
  }
  return dials;
}

// The value of each VAR and CONST, by its name. It is null if two lines give one, as when one is in a
// comment.
std::map<std::string, Json, std::less<>> declarations(const ink::Script& script, const Places& places) {
  std::map<std::string, Json, std::less<>> spans;
  for (const threads::Source& source : script.sources) {
    const std::string_view words = trim(source.text);
    if (!words.starts_with("VAR") && !words.starts_with("CONST")) continue;
    const std::string_view line = places.line_at(source.location);
    const std::size_t name = line.find_first_of(" \t", line.find_first_not_of(" \t")),
                      equals = line.find('=');
    if (equals == line.npos || name > equals) continue;
    const std::size_t begin = std::min(line.find_first_not_of(" \t", equals + 1), line.size());
    const std::string_view value =
        trim(line.substr(begin, std::min(line.find("//", begin), line.find("/*", begin)) - begin));
    const auto [known, is_new] = spans.emplace(trim(line.substr(name, equals - name)),
                                               places.span_json(source.location, begin, value.size()));
    if (!is_new) known->second = nullptr;
  }
  return spans;
}

Json ink_dials(const ink::Story& story, const Places& places) {
  auto spans = declarations(story.script(), places);
  Json dials = Json::array();
  for (std::size_t id = 0; const ink::Script::Variable& variable : story.script().variables) {
    const ink::Value value = story.start().variables[id++];
    if (variable.kind == ink::Script::Variable::Kind::list_item || !value.is_number()) continue;
    dials.push_back(dial(variable.name,
                         value.is_whole() ? Json(value.number()) : report::float_json(value.number()),
                         value.type == ink::Type::boolean ? "truth"
                         : value.is_whole()               ? "whole"
                                                          : "real",
                         spans[variable.name]));
  }
  return dials;
}

}  // namespace

Json dials_json(const run::StoryFile& file, const Places& places) {
  return file.world ? world_dials(*file.world, places) : ink_dials(*file.ink, places);
}

}  // namespace oddsmith::workbench
