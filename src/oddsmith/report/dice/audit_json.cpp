#include <cmath>

#include "oddsmith/report/dice/audit.h"
#include "oddsmith/report/dice/audit_words.h"

namespace oddsmith::report {
namespace {
namespace audit_parts {

using dice::Subject;

Json estimate_json(const dice::Estimate& estimate, double offset) {
  return {{"value", ten_digits(estimate.value + offset)},
          {"ci", {ten_digits(estimate.interval.low + offset), ten_digits(estimate.interval.high + offset)}},
          {"of", estimate.trials}};
}

void add_subject(Json& json, const dice::Dice& dice, Subject subject) {
  const auto value = static_cast<std::int64_t>(subject.value);
  switch (subject.kind) {
    case Subject::Kind::face: json["face"] = dice.lowest_face + value; break;
    case Subject::Kind::total: json["sum"] = dice.lowest_total + value; break;
    case Subject::Kind::pair:
      json["pair"] = {dice.lowest_face + value,
                      dice.lowest_face + static_cast<std::int64_t>(subject.second_value)};
      break;
    default: break;
  }
}

Json test_json(const dice::Audit& audit, const dice::Finding& finding) {
  using enum dice::Test;
  Json json = {{"name", dice::test_name(finding.test)}, {"statistic", ten_digits(finding.statistic)}};
  if (finding.df > 0) json["df"] = static_cast<std::uint64_t>(finding.df);
  json["p"] = ten_digits(finding.p);
  json["p_adjusted"] = ten_digits(finding.p_adjusted);
  if (finding.test != too_even) add_subject(json, audit.dice, finding.subject);
  const double offset =
      finding.subject.kind == Subject::Kind::mean ? static_cast<double>(audit.dice.lowest_total) : 0;
  if (finding.observed.trials > 0) json["observed"] = estimate_json(finding.observed, offset);
  if (finding.others.trials > 0) {
    json["others"] = estimate_json(finding.others, offset);
  } else if (finding.observed.trials > 0) {
    json["expected"] = ten_digits(finding.expected + offset);
    json["tail"] = ten_digits(finding.tail);
  }
  if (finding.test == streak || finding.test == drought || finding.test == drift)
    json["from_throw"] = finding.place + 1;
  if (finding.test == too_even) json["window"] = finding.place;
  if (finding.test == group_mean || finding.test == group_doubles || finding.test == each_group)
    json["group"] = audit.groups.at(finding.place).name;
  if (dice::verdict_for(finding.p_adjusted) != dice::Verdict::consistent)
    json["text"] = finding_sentence(audit, finding);
  return json;
}

// Fitted figures get six decimals: their last bits follow those of the maths library.
double fitted(double value) { return ten_digits(std::round(value * 1e6) / 1e6) + 0.0; }

Json mechanism_json(const dice::Dice& dice, const dice::Mechanism& mechanism) {
  using enum dice::Mechanism::Kind;
  Json json = {{"name", dice::mechanism_name(mechanism.kind)},
               {"text", mechanism_sentence(dice, mechanism)},
               {"gain", fitted(mechanism.gain)},
               {"penalty", fitted(mechanism.penalty)}};
  if (mechanism.kind != bag) add_subject(json, dice, mechanism.subject);
  if (mechanism.strength != 0) json["strength"] = fitted(mechanism.strength);
  if (mechanism.step != 0) json["step"] = mechanism.step;
  if (mechanism.is_one_die) json["one_die"] = true;
  if (mechanism.die) json["die"] = *mechanism.die + 1;
  if (mechanism.size != 0) json[mechanism.kind == change ? "after_throw" : "size"] = mechanism.size;
  for (const double weight : mechanism.weights) json["chances"].push_back(fitted(weight));
  for (const dice::Mechanism& part : mechanism.parts) json["parts"].push_back(mechanism_json(dice, part));
  return json;
}

Json shares_json(const dice::Dice& dice, Subject::Kind kind, const std::vector<std::uint64_t>& counts,
                 std::uint64_t trials) {
  Json json = Json::array();
  for (std::size_t i = 0; i < counts.size(); ++i) {
    json.push_back(share_json(subject_label(dice, {kind, i}), counts[i], trials));
    json.back()["expected"] = ten_digits(fair_chance(dice, {kind, i}));
  }
  return json;
}

void add_assessment(Json& json, const dice::Audit& audit, const dice::Assessment& assessed) {
  const dice::Dice& dice = audit.dice;
  const dice::Tally& tally = assessed.tally;
  json["throws"] = tally.throws;
  json["verdict"] = dice::verdict_name(assessed.verdict());
  json["p"] = ten_digits(assessed.p);
  for (const dice::Finding& finding : assessed.findings) json["tests"].push_back(test_json(audit, finding));

  const auto& [ranked, fit_p, fits] = assessed.explanation;
  json["mechanism"] = fits ? Json(dice::mechanism_name(ranked.front().kind)) : Json();
  if (!ranked.empty()) json["mechanism_fit_p"] = fitted(fit_p);
  json["mechanisms"] = Json::array();
  for (const dice::Mechanism& mechanism : ranked) {
    json["mechanisms"].push_back(mechanism_json(dice, mechanism));
    json["mechanisms"].back()["support"] = fitted(mechanism.support);
  }
  json["faces"] = shares_json(dice, Subject::Kind::face, tally.face_counts(dice), tally.throws * dice.count);
  json["sums"] =
      dice.count == 1 ? Json::array() : shares_json(dice, Subject::Kind::total, tally.totals, tally.throws);
}

Json blind_spot_json(const dice::Dice& dice, const dice::BlindSpot& spot) {
  Json json = {{"name", spot.subject.kind == Subject::Kind::face ? "face" : "sum"}};
  if (spot.subject.kind == Subject::Kind::total) add_subject(json, dice, spot.subject);
  json["expected"] = ten_digits(spot.fair);
  json["unseen"] = {fitted(spot.lowest_unseen), fitted(spot.highest_unseen)};
  json["small_bias"] = ten_digits(spot.small_bias);
  json["throws_needed"] = spot.throws_needed;
  return json;
}

Json skipped_json(const io::LogReading& reading) {
  Json json = Json::array();
  for (const io::Skipped& skipped : reading.skipped) {
    if (skipped.first_lines.empty()) continue;
    Json rows = Json::array();
    for (std::size_t i = 0; i < skipped.first_lines.size(); ++i)
      rows.push_back({{"line", skipped.first_lines[i]}, {"text", skipped.first_texts[i]}});
    const std::string kind = skipped.why.empty() ? skipped.noun : skipped.noun + " " + skipped.why;
    json.push_back({{"kind", kind}, {"count", skipped.count}, {"rows", rows}});
  }
  return json;
}

}  // namespace audit_parts
}  // namespace

Json audit_json(const run::AuditResult& run) {
  using namespace audit_parts;
  const dice::Audit& audit = run.audit;
  Json json = json_document("audit");
  json["dice"] = audit.dice.name;
  json["layout"] = run.read.reading.layout;
  json["skipped"] = skipped_json(run.read.reading);
  add_assessment(json, audit, audit);
  json["sorted"] = audit.is_sorted;
  json["simulated_logs"] = audit.simulated_logs;
  for (const dice::BlindSpot& spot : audit.blind_spots)
    json["blind_spots"].push_back(blind_spot_json(audit.dice, spot));
  json["groups"] = Json::array();
  for (const dice::Assessment& group : audit.groups) {
    json["groups"].push_back({{"name", group.name}});
    add_assessment(json["groups"].back(), audit, group);
  }
  return json;
}

}  // namespace oddsmith::report
