#include "oddsmith/report/story/reach.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "oddsmith/report/ink/reading.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/text/text.h"

namespace oddsmith::report {
namespace {

using routes::Finding;
using routes::Proof;

const char* status_word(const Finding& finding) {
  constexpr std::array words = {"reached", "impossible", "unknown"};
  return words.at(static_cast<std::size_t>(finding.status));
}

std::string lock_text(const Proof::Lock& lock) {
  return fmt::format("{} at {} {}", quoted_formula(lock.condition.text),
                     printable(Location{lock.condition.location.file, lock.condition.location.line}.text()),
                     lock.is_always_true ? "can never be false" : "can never hold");
}

std::string proof_text(const threads::Outline& outline, const Proof& proof) {
  constexpr std::size_t most_named = 4;
  if (proof.kind == Proof::Kind::exhausted) {
    return fmt::format("The states were exhausted: every choice and draw was followed through all {}.",
                       counted(proof.states, "state"));
  }
  if (proof.kind == Proof::Kind::no_way_in) {
    if (proof.places.empty()) return "Nothing leads there.";
    return fmt::format("Nothing leads there but {}, which no thread comes to either.",
                       first_few(verb_names(outline, proof.places), most_named));
  }
  std::vector<std::string> locks;
  locks.reserve(proof.conditions.size());
  for (const Proof::Lock& lock : proof.conditions) locks.push_back(lock_text(lock));
  return fmt::format("{} is behind a condition: {}.",
                     locks.size() == 1 ? "The only way there" : "Each way there",
                     first_few(locks, most_named));
}

std::string obstacle_text(const run::ReachResult& run, const Finding& finding) {
  const threads::Setting setting = run.story->setting();
  const std::string_view event = run.story->outline().event_word();
  const std::string more = fmt::format("--effort {}", std::min(10 * run.quest.effort, routes::max_effort));
  if (run.status == run::Status::interrupted) return "The search was interrupted.";
  switch (finding.obstacle) {
    case Finding::Obstacle::guesses:
      return "No thread comes there, but that rests on a guess. " + guess_sentence(setting.guesses);
    case Finding::Obstacle::max_steps:
      return "The routes that were found take too many steps between two choices. Raise --max-steps.";
    case Finding::Obstacle::memory: return "The search has filled its memory. Start nearer with --from.";
    case Finding::Obstacle::only_longer:
      return fmt::format("No thread comes there within {}, and some go on longer. Raise --max-events.",
                         counted(setting.max_events, event));
    case Finding::Obstacle::max_events:
      return fmt::format(
          "No route of up to {} was found, and no proof that there is none. Try {}, raise --max-events, or "
          "start nearer with --from.",
          counted(setting.max_events, event), more);
    default:
      return fmt::format(
          "No route was found, and no proof that there is none. Try {}{}, or start nearer with --from.", more,
          run.findings.targets.size() > 1 ? ", ask for it alone with --to" : "");
  }
}

std::string reason_text(const run::ReachResult& run, const Finding& finding) {
  return finding.status == Finding::Status::impossible ? proof_text(run.story->outline(), finding.proof)
                                                       : obstacle_text(run, finding);
}

// What is done on a route in one event, or before the first.
struct RouteStep {
  std::string what;
  std::string option = {};
  bool is_players = false;
  std::vector<std::string> luck = {};

  bool operator==(const RouteStep&) const = default;
};

std::vector<RouteStep> route_steps(const threads::Outline& outline, const Finding& finding) {
  std::vector<RouteStep> steps = {{"the start"}};
  for (const routes::Stride& stride : finding.strides) {
    if (outline.is_script) {
      steps.push_back({outline.places[stride.event.verb].name, stride.choice, true});
      continue;
    }
    RouteStep& step = steps.emplace_back(RouteStep{event_text(outline, stride.event)});
    // What follows the target does not matter.
    const bool is_last = &stride == &finding.strides.back();
    if (!stride.offer || (is_last && finding.target.kind != routes::Target::Kind::option)) continue;
    const threads::Role& role = outline.places[stride.event.verb].roles[stride.role];
    step.is_players = role.is_player;
    if (role.is_player || stride.is_by_chance) step.option = offer_name(outline, role, *stride.offer);
  }
  const bool ends_at_event = !outline.is_script && finding.target.kind != routes::Target::Kind::option;
  for (const auto& [turn, text] : finding.luck) {
    if (!ends_at_event || turn < finding.strides.size()) steps[turn].luck.push_back(text);
  }
  return steps;
}

std::string route_step_text(const RouteStep& step) {
  constexpr std::size_t most_luck = 4;
  std::vector<std::string> parts;
  if (!step.option.empty())
    parts.push_back(fmt::format("{} [{:.70}]", step.is_players ? "choose" : "by chance,", step.option));
  if (!step.luck.empty()) parts.push_back(first_few(step.luck, most_luck));
  return fmt::format("{}", fmt::join(parts, "; "));
}

std::string route_text(const threads::Outline& outline, const Finding& finding) {
  constexpr std::size_t most_rows = 80;
  const std::vector<RouteStep> steps = route_steps(outline, finding);
  TextTable table("rll", 4);
  for (std::size_t first = steps[0].luck.empty() ? 1 : 0, last = 0; first < steps.size(); first = last + 1) {
    if (table.rows().size() == most_rows) return table.text() + "    ... replay shows the rest.\n";
    for (last = first; last + 1 < steps.size() && steps[last + 1] == steps[first];) ++last;
    table.add({first == 0      ? ""
               : last == first ? fmt::format("{}.", first)
                               : fmt::format("{}-{}.", first, last),
               steps[first].what, route_step_text(steps[first])});
  }
  return table.text();
}

Json route_steps_json(const threads::Outline& outline, const Finding& finding) {
  Json list = Json::array();
  const std::vector<RouteStep> steps = route_steps(outline, finding);
  for (std::size_t i = 1; i < steps.size(); ++i) {
    Json& step = list.emplace_back(event_json(outline, finding.strides[i - 1].event));
    step["choice"] = steps[i].is_players ? Json(steps[i].option) : Json();
    step["luck"] = steps[i].luck;
  }
  return list;
}

Json finding_json(const run::ReachResult& run, const Finding& finding) {
  constexpr std::array proofs = {"exhausted", "no_way_in", "condition"};
  const bool is_reached = finding.status == Finding::Status::reached;
  Json json = {{"name", finding.target.name},
               {"status", status_word(finding)},
               {"route", is_reached ? Json(finding.route.text()) : Json()},
               {"reason", is_reached ? Json() : Json(reason_text(run, finding))}};
  if (is_reached) {
    json["length"] = finding.route.events;
    json["shortest"] = finding.is_shortest;
    json["steps"] = route_steps_json(run.story->outline(), finding);
  } else if (finding.status == Finding::Status::impossible) {
    json["proof"] = proofs.at(static_cast<std::size_t>(finding.proof.kind));
    json["conditions"] = Json::array();
    for (const auto& [condition, is_always_true] : finding.proof.conditions) {
      json["conditions"].push_back({{"formula", condition.text}, {"always", is_always_true}});
      json["conditions"].back().update(location_json(condition.location));
    }
  }
  return json;
}

}  // namespace

std::string reach_text(const run::ReachResult& run, const std::string& replay) {
  constexpr std::size_t most_told = 12;
  const threads::Outline& outline = run.story->outline();
  const std::vector<Finding>& findings = run.findings.targets;
  std::string text = story_heading(*run.story, "Routes", {}) + guess_line(run.story->setting().guesses);
  if (findings.empty())
    return text + fmt::format("\nIt has no ending to look for. Name a {} with --to, or give --all.\n",
                              outline.place_word());
  std::array<std::size_t, 3> counts = {};
  for (const Finding& finding : findings) ++counts.at(static_cast<std::size_t>(finding.status));
  for (const Finding& finding : findings) {
    text += fmt::format("\n{}: {}", printable(finding.target.name), status_word(finding));
    if (finding.status != Finding::Status::reached) {
      text += fmt::format("\n  {}\n", reason_text(run, finding));
      continue;
    }
    text += fmt::format(" in {}{}\n{}  {} --route {}\n", counted(finding.route.events, outline.event_word()),
                        finding.is_shortest ? ", and no route is shorter" : "",
                        counts[0] <= most_told ? route_text(outline, finding) : "", printable(replay),
                        finding.route.text());
  }
  if (findings.size() == 1) return text;
  return text + fmt::format("\n{} reached, {} impossible, {} unknown.{}\n", counts[0], counts[1], counts[2],
                            counts[0] > most_told ? " Ask for one with --to to see its steps." : "");
}

Json reach_json(const run::ReachResult& run) {
  Json json = story_document("reach", *run.story, run.quest.seed);
  json["effort"] = run.quest.effort;
  if (run.status == run::Status::interrupted) json["partial"] = true;
  if (run.story->outline().is_script) json["guesses"] = run.story->setting().guesses;
  json["targets"] = Json::array();
  for (const Finding& finding : run.findings.targets) json["targets"].push_back(finding_json(run, finding));
  return json;
}

}  // namespace oddsmith::report
