#include "tests/ink/reading.h"

#include <fmt/ranges.h>

#include "oddsmith/ink/plain/player.h"
#include "oddsmith/io/ink/ink_file.h"
#include "oddsmith/os/files.h"

namespace oddsmith::ink {

using Kind = threads::Outcome::Kind;

Story story_of(std::string_view source, const Files& includes) {
  return Story(io::parse_ink(source, "main.ink", [&](const std::string& path) {
    if (!includes.contains(path)) throw std::runtime_error("no such file");
    return Input{path, [rest = std::string_view(includes.at(path))](void* buffer, std::size_t size) mutable {
                   const std::size_t count = rest.copy(static_cast<char*>(buffer), size);
                   rest.remove_prefix(count);
                   return count;
                 }};
  }));
}

Story story_of_json(std::string_view json) { return Story(io::parse_ink(json, "main.json", {})); }

Story story_at(const std::string& path) {
  return Story(io::parse_ink(os::read_file(path, max_story_bytes), path, os::open_file));
}

Question run_to_choice(plain::Player& player) {
  for (;; player.answer(0)) {
    const Question question = player.run();
    if (question.kind == Question::Kind::none || question.kind == Question::Kind::choice) return question;
  }
}

std::string read(const Story& story, const std::vector<std::uint32_t>& choices) {
  plain::Player player(story.script(), story.start());
  std::string page;
  for (std::size_t made = 0;; player.answer(choices[made++] - 1)) {
    const Question question = run_to_choice(player);
    for (const Line& line : player.take_lines()) {
      page += line.text;
      for (const std::string& tag : line.tags) page += "#" + tag + "\n";
    }
    if (question.kind == Question::Kind::none) break;
    std::vector<std::string> shown;
    for (const plain::Player::Offer& offer : player.offers())
      if (player.is_shown(offer)) shown.push_back(offer.text);
    page += fmt::format("[{}]\n", fmt::join(shown, "|"));
    if (made == choices.size() || choices[made] > shown.size()) return page;
  }
  if (player.stop().kind == Kind::threadkiller) page += "error: " + player.error();
  if (player.stop().kind == Kind::loopybooby) page += "stalled";
  return page;
}

std::string read(std::string_view source, const std::vector<std::uint32_t>& choices) {
  return read(story_of(source), choices);
}

std::string label_of(const Story& story, const threads::Outcome& outcome) {
  if (outcome.kind == Kind::loopybooby) return "loopybooby";
  return (outcome.kind == Kind::ending ? "ending:" : "threadkiller:") +
         story.outline().places[outcome.verb].name;
}

std::map<std::string, std::uint64_t> outcome_counts(const Story& story, const threads::ThreadTally& tally) {
  std::map<std::string, std::uint64_t> counts;
  for (const auto& [outcome, sighting] : tally.outcomes(story.outline()))
    counts[label_of(story, outcome)] += sighting.count;
  return counts;
}

}  // namespace oddsmith::ink
