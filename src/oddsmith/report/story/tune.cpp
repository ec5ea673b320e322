#include "oddsmith/report/story/tune.h"

#include <fmt/format.h>

#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/text/text.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::report {
namespace {

std::string target_value_text(const story::Target& target, double value) {
  return target.claim.measure ? threads::value_text(value, 5) : percent(value);
}

std::string shortfall_sentence(const story::Target& target, const story::Tuning::Result& result,
                               bool has_rivals) {
  const threads::Expectation& claim = target.claim;
  const auto [low, high] = result.seen;
  const std::string span = low == high ? "it was always " + target_value_text(target, low)
                                       : fmt::format("it ran from {} to {}", target_value_text(target, low),
                                                     target_value_text(target, high));
  return claim.admits(std::clamp(claim.bound, low, high), 0) || claim.admits(low, 0) || claim.admits(high, 0)
             ? fmt::format("{} was not reached, though {}: {}.", claim.text, span,
                           has_rivals ? "another target holds it back, or it jumps past this one"
                                      : "it seems to jump past the target")
             : fmt::format("{} cannot be reached in these ranges: {}.", claim.text, span);
}

std::string tuning_summary(const run::TuneResult& run) {
  if (run.tuning.met()) {
    return run.tuning.values == run.tuning.before ? "The constants meet every target as they are."
                                                  : "These values meet every target.";
  }
  std::string text;
  for (std::size_t k = 0; k < run.request.targets.size(); ++k) {
    if (!run.tuning.results[k].met)
      text +=
          shortfall_sentence(run.request.targets[k], run.tuning.results[k], run.request.targets.size() > 1) +
          " ";
  }
  return text + "These values come nearest.";
}

}  // namespace

std::string tune_text(const run::TuneResult& run) {
  TextTable constants("ll"), targets("llrrl");
  for (std::size_t i = 0; i < run.request.dials.size(); ++i) {
    constants.add({fmt::format("{} = {}", run.world.names.constants[run.request.dials[i].constant],
                               run.tuning.values[i]),
                   fmt::format("# was {}", run.tuning.before[i])});
  }
  targets.add({"", "", "was", "now", "95% interval"});
  for (std::size_t k = 0; k < run.request.targets.size(); ++k) {
    const story::Target& target = run.request.targets[k];
    const story::Tuning::Result& result = run.tuning.results[k];
    targets.add({result.met ? "ok" : "MISSED", target.claim.text,
                 result.before ? target_value_text(target, *result.before) : "",
                 target_value_text(target, result.after),
                 target_value_text(target, result.interval.low) + " to " +
                     target_value_text(target, result.interval.high)});
  }
  return fmt::format("{}{}\n\n{}\nChecked on {} of seed {}, after trying {} on seed {}\n{}",
                     title_line(run.world.title), printable(tuning_summary(run)), constants.text(),
                     counted(run.request.samples, "sample"), run.request.confirming_seed(),
                     counted(run.tuning.settings_tried, "setting"), run.request.seed, targets.text());
}

Json tune_json(const run::TuneResult& run) {
  Json json = json_document("tune");
  json["title"] = run.world.title;
  json["seed"] = run.request.seed;
  json["confirming_seed"] = run.request.confirming_seed();
  json["samples"] = run.request.samples;
  json["settings_tried"] = run.tuning.settings_tried;
  json["met"] = run.tuning.met();
  json["summary"] = tuning_summary(run);
  for (std::size_t i = 0; i < run.request.dials.size(); ++i)
    json["constants"][run.world.names.constants[run.request.dials[i].constant]] =
        float_json(run.tuning.values[i]);
  for (std::size_t k = 0; k < run.request.targets.size(); ++k) {
    const story::Tuning::Result& result = run.tuning.results[k];
    json["targets"].push_back({{"name", run.request.targets[k].claim.text},
                               {"met", result.met},
                               {"observed", result.after},
                               {"ci", {ten_digits(result.interval.low), ten_digits(result.interval.high)}},
                               {"before", result.before ? Json(*result.before) : Json()},
                               {"seen", {result.seen.low, result.seen.high}}});
  }
  return json;
}

}  // namespace oddsmith::report
