#include "oddsmith/report/story/verdicts.h"

#include <fmt/format.h>

#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/text/text.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::report {

std::string verdict_label(std::string_view verdict) {
  return verdict == "holds" ? "ok" : verdict == "fails" ? "FAILED" : "UNDECIDED";
}

std::string figure_text(const threads::Expectation& claim, double value) {
  return claim.measure ? threads::value_text(value, claim.percentile ? 6 : 5) : percent(value);
}

std::string interval_text(const threads::Expectation& claim, const stats::Interval& interval) {
  return figure_text(claim, interval.low) + " to " + figure_text(claim, interval.high);
}

std::string settling_text(std::optional<std::uint64_t> samples, std::string_view obstacle) {
  if (!obstacle.empty()) return std::string(obstacle);
  return samples ? fmt::format("about {} would settle it", counted(*samples, "sample"))
                 : "no number of samples would settle it while its variables' ranges are so wide";
}

std::string judgement_text(const threads::Expectation& claim, const threads::Judgement& judgement) {
  if (std::isnan(judgement.observed))
    return std::string(judgement.obstacle.empty() ? "it is never a finite number" : judgement.obstacle);
  const std::string figure = figure_text(claim, judgement.observed);
  if (judgement.could_hide) {
    return fmt::format("it is {}: no exception was seen, though up to {} could still hide", figure,
                       percent(*judgement.could_hide));
  }
  if (judgement.verdict != threads::Verdict::undecided) return "it is " + figure;
  return fmt::format("it is {}, but could be from {}; {}", figure, interval_text(claim, judgement.interval),
                     settling_text(judgement.samples_needed, judgement.obstacle));
}

Json judgement_json(const threads::Expectation& claim, const threads::Judgement& judgement) {
  Json json = {{"name", claim.text},
               {"observed", judgement.observed},
               {"holds", judgement.holds()},
               {"verdict", threads::verdict_name(judgement.verdict)},
               {"ci", interval_json(judgement.interval)},
               {"samples_needed", judgement.samples_needed ? Json(*judgement.samples_needed) : Json()},
               {"could_hide", judgement.could_hide ? Json(ten_digits(*judgement.could_hide)) : Json()}};
  if (!judgement.obstacle.empty()) json["obstacle"] = judgement.obstacle;
  return json;
}

html::Finding judgement_finding(const threads::Expectation& claim, const threads::Judgement& judgement) {
  html::Finding finding =
      html::verdict_finding(judgement.holds(), claim.text, judgement_text(claim, judgement));
  if (judgement.verdict == threads::Verdict::undecided)
    return {html::Colour::orange, "Expectation undecided", finding.headline};
  return finding;
}

}  // namespace oddsmith::report
