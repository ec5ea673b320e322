#include "oddsmith/report/ink/lines.h"

#include "oddsmith/report/ink/ink.h"
#include "oddsmith/report/story/story_words.h"

namespace oddsmith::report::html {
namespace {

template <class Value>
using ByLine = std::map<std::pair<std::string, std::uint64_t>, Value>;

ByLine<LineNote> line_notes(const run::ThreadtestResult& run) {
  ByLine<LineNote> notes;
  for (const threads::Place& place : run.outline().places) {
    for (const threads::Option& option :
         place.roles.empty() ? std::span<const threads::Option>() : place.roles[0].options) {
      if (run.tally.offered[option.id] == 0)
        notes[{option.location.file, option.location.line}] = unoffered_note(run);
    }
  }
  for (const ink::Stall& stall : run.ink->stalls)
    notes[{stall.location.file, stall.location.line}] = {
        share_text(stall.sighting.count, run.tally.threads) + " loop from here", Colour::pink,
        stall.sighting.example};
  std::map<std::uint32_t, stats::Sighting> deaths;
  for (const auto& [where, sighting] : run.tally.script.deaths) deaths[where.second].merge(sighting);
  for (const auto& [source, sighting] : deaths) {
    const Location& location = run.outline().sources[source].location;
    notes[{location.file, location.line}] = death_note(sighting, run.tally.threads);
  }
  return notes;
}

}  // namespace

LineNote death_note(const stats::Sighting& deaths, std::uint64_t threads) {
  return {share_text(deaths.count, threads) + " die here", Colour::red, deaths.example};
}

LineNote unoffered_note(const run::ThreadtestResult& run) {
  return {has_aim(run.player) ? "not offered to this player" : "never offered", Colour::orange};
}

std::vector<SourceLine> source_lines(const run::ThreadtestResult& run) {
  const threads::Outline& outline = run.outline();
  const ByLine<LineNote> notes = line_notes(run);
  ByLine<int> headings;
  for (const int place : plot_places(outline))
    headings[{outline.places[place].location.file, outline.places[place].location.line}] = place;
  std::vector<SourceLine> lines;
  for (std::size_t source = 0; source < outline.sources.size() && outline.sources[source].location.line > 0;
       ++source) {
    SourceLine& line = lines.emplace_back(SourceLine{&outline.sources[source]});
    const std::pair key(line.source->location.file, line.source->location.line);
    if (notes.contains(key)) line.note = notes.at(key);
    line.is_heading = headings.contains(key);
    if (line.is_heading) {
      line.threads = run.tally.script.entered[headings.at(key)];
    } else if (run.ink->is_counted[source]) {
      line.threads = run.tally.script.reached[source];
    }
  }
  return lines;
}

}  // namespace oddsmith::report::html
