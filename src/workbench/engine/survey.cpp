#include "workbench/engine/survey.h"

#include <set>

#include "oddsmith/base/numbers.h"
#include "oddsmith/io/ink/ink_file.h"
#include "oddsmith/run/story/story_request.h"

namespace oddsmith::workbench {
namespace {

struct Candidate {
  std::string path;
  bool is_written = false;  // by hand, unlike the JSON that is often compiled from it
  std::set<std::string> parts = {};
  std::size_t bytes = 0;  // with those of its parts
};

// A story with a mistake in it is a story too, so this goes by looks.
bool looks_like_story(const std::string& path, std::string_view text) {
  const std::string name = lower_case(path);
  if (name.ends_with(".toml")) return text.find("verbs") != text.npos;
  return io::is_ink(text, path) || (name.ends_with(".json") && text.find("\"encounters\"") != text.npos);
}

std::set<std::string> included_by(const std::string& path, const Files& files) {
  std::set<std::string> parts;
  try {
    io::parse_ink(files.all().at(path), path, [&](const std::string& name) {
      if (const std::string* const part = files.path_of(name)) parts.insert(*part);
      return files.open(name);
    });
  } catch (const Error&) {
    // Mistakes are thrown once all the files have been read.
    return parts;
  }
  return parts;
}

}  // namespace

Json survey(const Files& files) {
  std::vector<Candidate> stories;
  std::set<std::string> parts;
  for (const auto& [path, text] : files.all()) {
    if (!looks_like_story(path, text) || parts.contains(path)) continue;
    Candidate& story = stories.emplace_back(Candidate{path, !lower_case(path).ends_with(".json")});
    if (io::is_ink_source(path) && text.find("INCLUDE") != text.npos) story.parts = included_by(path, files);
    story.parts.erase(path);
    story.bytes = text.size();
    for (const std::string& part : story.parts) story.bytes += files.all().at(part).size();
    parts.insert(story.parts.begin(), story.parts.end());
  }
  std::erase_if(stories, [&parts](const Candidate& story) { return parts.contains(story.path); });
  std::ranges::stable_sort(stories, std::greater(),
                           [](const Candidate& story) { return std::pair(story.is_written, story.bytes); });
  Json paths = Json::array();
  for (const Candidate& story : stories) paths.push_back(story.path);
  return {{"stories", std::move(paths)}, {"parts", parts}};
}

}  // namespace oddsmith::workbench
