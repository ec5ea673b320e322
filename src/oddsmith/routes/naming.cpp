#include "oddsmith/routes/naming.h"

#include <algorithm>
#include <filesystem>

#include "oddsmith/base/error.h"
#include "oddsmith/base/names.h"
#include "oddsmith/base/numbers.h"
#include "oddsmith/threads/coverage.h"

namespace oddsmith::routes {
namespace {

Target place_target(const threads::Outline& outline, int place) {
  return {outline.places[place].name, Target::Kind::place, place, outline.places[place].location};
}

std::vector<Target> ending_targets(const threads::Outline& outline) {
  std::vector<Target> targets;
  for (const threads::Outcome& outcome : outline.outcomes) {
    if (outcome.kind != threads::Outcome::Kind::ending) continue;
    targets.push_back({threads::outcome_name(outline, outcome), Target::Kind::ending, outcome.verb,
                       outline.places[outcome.verb].location, !threads::is_meant_ending(outline, outcome)});
  }
  return targets;
}

// The story's file that is meant. Either path may leave off some of the other's folders.
std::string file_named(const threads::Outline& outline, const std::string& given) {
  const auto plain = [](const std::string& path) {
    return "/" + std::filesystem::path(path).lexically_normal().relative_path().generic_string();
  };
  Names files;
  for (const threads::Place& place : outline.places) files.add(place.location.file);
  for (const threads::Source& source : outline.sources) {
    if (source.location.line > 0) files.add(source.location.file);
  }
  std::vector<std::string> fitting;
  for (const std::string& file : files.all()) {
    if (plain(file) == plain(given)) return file;
    if (plain(file).ends_with(plain(given)) || plain(given).ends_with(plain(file))) fitting.push_back(file);
  }
  if (fitting.empty()) throw Error(unknown_name("file", given, files.all()));
  if (fitting.size() > 1) throw Error("'{}' may be {} or {}", given, fitting[0], fitting[1]);
  return fitting[0];
}

Target line_target(const threads::Outline& outline, const Terrain& terrain, const std::string& name,
                   std::size_t colon) {
  const Location line = {file_named(outline, name.substr(0, colon)), parse_count(name.substr(colon + 1))};
  std::optional<Target> target = line.line > 0 ? terrain.target_at(line) : std::nullopt;
  if (!target) {
    throw Error("{} is no line that a thread can come to; give one that {}", name,
                outline.is_script ? "has text, logic, a choice or the name of a knot"
                                  : "begins a verb or an option, or has one of their formulas");
  }
  target->name = name;
  target->location = line;
  return *target;
}

Target named_target(const threads::Outline& outline, const Terrain& terrain, const std::string& name) {
  std::vector<std::string> known;
  for (int id = 0; id < outline.place_count(); ++id) {
    const threads::Place& place = outline.places[id];
    if (place.name == name && place.is_helper)
      throw Error("'{}' is not a knot or a stitch; give one of its lines, as FILE:LINE", name);
    if (place.name == name) return place_target(outline, id);
    if (!place.is_helper) known.push_back(place.name);
  }
  const std::size_t colon = name.rfind(':');
  if (colon != std::string::npos && colon + 1 < name.size() &&
      name.find_first_not_of("0123456789", colon + 1) == std::string::npos)
    return line_target(outline, terrain, name, colon);
  if (outline.is_script || name.find('/') == std::string::npos)
    throw Error(unknown_name(outline.place_word(), name, known));

  known.clear();
  for (int verb = 0; verb < outline.place_count(); ++verb) {
    for (const threads::Role& role : outline.places[verb].roles) {
      for (const threads::Option& option : role.options) {
        if (known.emplace_back(outline.option_name(verb, role, option)) == name)
          return {name, Target::Kind::option, static_cast<int>(option.id), option.location};
      }
    }
  }
  throw Error(unknown_name("option", name, known));
}

}  // namespace

std::vector<Target> targets_of(const threads::Outline& outline, const Terrain& terrain, const Quest& quest) {
  if (quest.names.empty() && !quest.has_every_place) return ending_targets(outline);
  std::vector<Target> targets;
  for (int place = 0; quest.has_every_place && place < outline.place_count(); ++place) {
    if (!outline.places[place].is_helper) targets.push_back(place_target(outline, place));
  }
  for (const std::string& name : quest.names) {
    if (std::ranges::count(targets, name, &Target::name) == 0)
      targets.push_back(within({"--to"}, "", [&] { return named_target(outline, terrain, name); }));
  }
  return targets;
}

}  // namespace oddsmith::routes
