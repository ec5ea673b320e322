#include "oddsmith/report/batch/run_notes.h"

#include <fmt/format.h>

#include <algorithm>

#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/story/verdicts.h"
#include "oddsmith/report/text/text.h"

namespace oddsmith::report {
namespace {

constexpr std::size_t most_notes = 24;
constexpr const char* habits_title = "Options that a player never or always takes";

// "brawls, tiring=0.1"
std::string run_label(const std::string& name, const Json& constants) {
  std::string label = name;
  for (const auto& [key, value] : constants.items()) {
    label += fmt::format("{}{}={}", label.empty() ? "" : ", ", key,
                         value.is_string()         ? value.get<std::string>()
                         : value.is_number_float() ? fmt::format("{}", value.get<double>())
                                                   : value.dump());
  }
  return label;
}

std::vector<std::string> first_notes(std::vector<std::string> sentences) {
  if (sentences.size() <= most_notes) return sentences;
  sentences[most_notes - 1] = fmt::format("--json also has {} more.", sentences.size() - most_notes + 1);
  sentences.resize(most_notes);
  return sentences;
}

}  // namespace

void RunNotes::Remarks::add(const std::string& subject, const std::string& run, const std::string& detail) {
  const auto [place, is_new] = places_.try_emplace(subject, remarks_.size());
  if (is_new) remarks_.push_back({subject, run, detail});
  ++remarks_[place->second].runs;
}

std::vector<std::string> RunNotes::Remarks::sentences(bool names_first_run) const {
  std::vector<std::string> all;
  all.reserve(remarks_.size());
  for (const auto& [subject, first_run, detail, runs] : remarks_) {
    all.push_back(printable(fmt::format("{} in {}{}{}{}.", subject, counted(runs, "run"),
                                        names_first_run ? ", first in " + first_run : "",
                                        detail.empty() ? "" : ": ", detail)));
  }
  return first_notes(std::move(all));
}

void RunNotes::add_faults(const std::string& run, const Json& faults, std::string_view item) {
  for (const Json& fault : faults) {
    const Json& line = fault.at("line");
    faults_.add(fmt::format("{}{} {}", line.is_null() ? "" : "line " + line.dump() + ": ",
                            fault.at("name").get<std::string>(),
                            quoted_formula(fault.at("formula").get<std::string>())),
                run,
                fault.contains("count") ? fmt::format("{}, from {} {}", counted(fault.at("count"), "time"),
                                                      item, fault.at("example").dump())
                                        : "");
  }
}

void RunNotes::add_player(const std::string& run, const Json& player) {
  const std::string name = "`" + player.at("name").get<std::string>() + "`";
  const std::string how = player.at("method") == "solved"    ? "was solved exactly"
                          : player.at("method") == "learned" ? "was learned, and measured on fresh threads,"
                                                             : "played";
  players_.add(
      name + " " + how, run,
      player.contains("at_least")  ? "within sampling error, the true best is at least what it reached"
      : player.contains("at_most") ? "within sampling error, the true worst is at most what it reached"
                                   : "");
  for (const char* use : {"never", "always"}) {
    for (const Json* option : options_used(player, use))
      habits_.add(fmt::format("{} {} takes {}", name, use, option_with_place(*option)), run);
  }
}

void RunNotes::add(const std::string& name, const Json& constants, const Json& result) {
  add_flaws(name, constants, result);
  if (!result.contains("unseen_endings")) return;
  const Json& player = player_of(result);
  if (!player.is_null()) add_player(run_label(name, constants), player);
  const std::string whose = has_aim(player)
                                ? fmt::format("{}{}with player {}", name, name.empty() ? "" : ", ",
                                              player.at("name").get<std::string>())
                                : name;
  for (const Json& outcome : result.at("outcomes")) {
    if (outcome.at("kind") == "ending") endings_[whose].seen.insert(outcome.at("name").get<std::string>());
  }
  for (const Json& ending : result.at("unseen_endings"))
    endings_[whose].missed.insert(ending.at("name").get<std::string>());
}

void RunNotes::add_flaws(const std::string& name, const Json& constants, const Json& result) {
  const std::string run = run_label(name, constants);
  if (result.at("command") == "quicktest") {
    for (const Json& role : result.at("roles")) add_faults(run, role.at("faults"), "sample");
  }
  if (result.at("command") == "tune") add_faults(run, result.at("faults"), "thread");
  if (result.at("command") != "threadtest" && result.at("command") != "exact") return;
  add_faults(run, result.at("faults"), "thread");
  for (const Json& claim : result.at("expectations")) {
    const std::string subject = "`" + claim.at("name").get<std::string>() + "`";
    const Json needed = claim.value("samples_needed", Json()), hidden = claim.value("could_hide", Json());
    if (claim.at("verdict") == "fails") failed_.add(subject, run);
    if (claim.at("verdict") == "undecided")
      undecided_.add(
          subject, run,
          settling_text(needed.is_null() ? std::nullopt : std::optional(needed.get<std::uint64_t>()),
                        claim.value("obstacle", "")));
    if (!hidden.is_null())
      unrefuted_.add(subject, run, fmt::format("up to {} could still hide", percent(hidden)));
  }
}

std::vector<std::string> RunNotes::unseen_sentences() const {
  std::vector<std::string> all;
  for (const auto& [name, endings] : endings_) {
    std::vector<std::string> unseen;
    std::ranges::set_difference(endings.missed, endings.seen, std::back_inserter(unseen));
    if (!unseen.empty())
      all.push_back((name.empty() ? "" : printable(name) + ": ") + first_few(unseen, most_notes));
  }
  return first_notes(std::move(all));
}

std::string RunNotes::text() const {
  return titled_list("Who played", players_.sentences(false)) +
         titled_list(habits_title, habits_.sentences()) +
         titled_list("Endings never seen", unseen_sentences()) +
         titled_list(faults_title, faults_.sentences()) +
         titled_list("Expectations that hold as no exception was seen", unrefuted_.sentences()) +
         titled_list("Undecided expectations", undecided_.sentences());
}

std::vector<html::Finding> RunNotes::findings() const {
  using html::Colour;
  std::vector<html::Finding> all = {
      {Colour::red, "Expectations", counted(failed_.size(), "expectation") + " failed", failed_.sentences()},
      {Colour::orange, "Expectations", counted(undecided_.size(), "expectation") + " undecided",
       undecided_.sentences()},
      {Colour::green, "Expectations",
       counted(unrefuted_.size(), "expectation") + " held, as no exception was seen", unrefuted_.sentences()},
      {Colour::orange, "Formulas", std::string(faults_title), faults_.sentences()},
      {Colour::blue, "Players", "Who played", players_.sentences(false)},
      {Colour::blue, "Players", habits_title, habits_.sentences()},
      {Colour::grey, "Coverage", "Endings never seen", unseen_sentences()}};
  std::erase_if(all, [](const html::Finding& finding) { return finding.details.empty(); });
  return all;
}

}  // namespace oddsmith::report
