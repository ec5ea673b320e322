#include "oddsmith/threads/claims.h"

#include "oddsmith/base/error.h"
#include "oddsmith/base/names.h"
#include "oddsmith/base/numbers.h"

namespace oddsmith::threads {
namespace {

using Kind = Outcome::Kind;
constexpr std::array all_kinds = {Kind::ending, Kind::threadkiller, Kind::loopybooby};

// A name without a kind before it.
int bare_outcome(std::string_view name, const Outline& outline, const Names& places) {
  const std::optional<int> verb = places.find(name);
  if (!verb && name.find_first_of("<>=!") != std::string_view::npos)
    throw Error("a claim has one comparison: <, <=, >, >=, or = as in 'flee=7%+-2%'");
  if (!verb &&
      (std::ranges::count(outline.variable_names, name) > 0 || name.find_first_of("[(") != name.npos))
    throw Error(
        "write a formula's mean at the end like 'mean:tension<0.3', or a percentile like 'p90:tension<0.5'");
  if (!verb) {
    std::vector<std::string> known = places.all();
    for (const Kind kind : all_kinds) known.emplace_back(kind_name(kind));
    throw Error(unknown_name("outcome", name.substr(0, name.find(':')), known));
  }
  // 'punch<5%' would hold, however many punches there are.
  if (outline.places[*verb].leads_on &&
      std::ranges::count(outline.outcomes, Outcome{Kind::ending, *verb}) == 0) {
    throw Error(
        "'{0}' is not an ending; write threadkiller:{0} for the threads that die there, or "
        "mean:{1} for those that reach it",
        name, outline.is_script ? fmt::format("({}>0)", name) : fmt::format("happened({})", name));
  }
  return *verb;
}

void read_outcome(Expectation& expectation, std::string_view subject, const Outline& outline) {
  const std::size_t colon = subject.find(':');
  const std::string_view name = trim(subject.substr(colon + 1));
  const auto kind = std::ranges::find(all_kinds, lower_case(trim(subject.substr(0, colon))), kind_name);
  const bool has_kind = kind != all_kinds.end();
  expectation.kind = has_kind ? *kind : Kind::ending;
  if (has_kind && (colon == subject.npos || (*kind == Kind::loopybooby && name == "loopybooby"))) return;

  Names places;
  for (const Place& place : outline.places) places.add(place.name);
  const int verb = !has_kind           ? bare_outcome(subject, outline, places)
                   : name == "(start)" ? start_verb
                                       : places.require(name, outline.place_word());
  expectation.verb = verb;
  if (std::ranges::count(outline.outcomes, Outcome{expectation.kind, verb}) > 0) return;
  const auto other = std::ranges::find(outline.outcomes, verb, &Outcome::verb);
  if (other == outline.outcomes.end()) throw Error("no thread can stop at '{}'", name);
  if (has_kind) throw Error("a thread that stops at '{0}' counts as {1}:{0}", name, kind_name(other->kind));
  expectation.kind = other->kind;
}

// Of "p90" or "median". Nothing for a word that is not meant as one.
std::optional<stats::Percentile> percentile_named(std::string_view word) {
  if (word == "median") return stats::Percentile::of(50);
  if (word.size() < 2 || word[0] != 'p' || !(is_digit(word[1]) || word[1] == '.' || word[1] == '-'))
    return std::nullopt;
  if (const auto percentile = stats::Percentile::parse(word.substr(1))) return percentile;
  throw Error("a percentile is above 0 and below 100, with up to {} decimals: p50, p90 or p99.9",
              stats::Percentile::decimals);
}

void read_story_subject(Expectation& expectation, std::string_view subject, const Outline& outline,
                        std::vector<std::string>& measures) {
  const std::size_t colon = subject.find(':');
  const std::string word = colon == subject.npos ? "" : lower_case(trim(subject.substr(0, colon)));
  expectation.percentile = percentile_named(word);
  if (word != "mean" && !expectation.percentile) return read_outcome(expectation, subject, outline);
  const std::string_view formula = trim(subject.substr(colon + 1));
  expectation.measure = std::ranges::find(measures, formula) - measures.begin();
  if (expectation.measure == measures.size()) measures.emplace_back(formula);
}

}  // namespace

Expectation parse_claim(std::string_view text,
                        const std::function<void(Expectation&, std::string_view)>& read_subject) try {
  using Relation = Expectation::Relation;
  constexpr std::pair<std::string_view, Relation> relations[] = {
      {"<=", Relation::at_most}, {">=", Relation::at_least}, {"==", Relation::near},
      {"<", Relation::less},     {">", Relation::greater},   {"=", Relation::near},
      {"≤", Relation::at_most},  {"≥", Relation::at_least}};
  // The last one, since a mean's formula may compare too.
  std::string_view head = text;
  const auto ends_head = [&](const auto& each) { return head.ends_with(each.first); };
  while (!head.empty() && std::ranges::none_of(relations, ends_head)) head.remove_suffix(1);
  const auto* relation = std::ranges::find_if(relations, ends_head);
  if (relation == std::end(relations)) throw Error("write it like 'threadkiller<0.1%' or 'ending:flee>=5%'");
  Expectation expectation = {.text = std::string(text), .relation = relation->second};
  read_subject(expectation, trim(head.substr(0, head.size() - relation->first.size())));

  const auto parse = expectation.measure ? parse_number : parse_probability;
  std::string_view bound = text.substr(head.size());
  for (const std::string_view sign : {"+-", "+/-", "±"}) {
    const std::size_t at = bound.find(sign);
    if (at == std::string_view::npos || expectation.relation != Relation::near) continue;
    expectation.tolerance = parse(bound.substr(at + sign.size()));
    bound = bound.substr(0, at);
  }
  expectation.bound = parse(bound);
  return expectation;
} catch (Error& error) {
  error.add_context({}, fmt::format("'{}'", text));
  throw;
}

Expectation parse_expectation(std::string_view text, const Outline& outline,
                              std::vector<std::string>& measures) {
  return parse_claim(text, [&](Expectation& expectation, std::string_view subject) {
    read_story_subject(expectation, subject, outline, measures);
  });
}

Expectation parse_subject(std::string_view text, const Outline& outline, std::vector<std::string>& measures) {
  Expectation subject = {.text = std::string(trim(text))};
  read_story_subject(subject, trim(text), outline, measures);
  return subject;
}

PlayStyle parse_play_style(std::string_view text, const Outline& outline,
                           std::vector<std::string>& measures) try {
  const std::size_t colon = text.find(':');
  const std::string word = lower_case(trim(text.substr(0, colon)));
  PlayStyle style = {.text = std::string(trim(text))};
  if (colon == text.npos && (word == "written" || word == "random")) {
    style.kind = word == "random" ? PlayStyle::Kind::random : PlayStyle::Kind::written;
    return style;
  }
  if (colon == text.npos || (word != "best" && word != "worst"))
    throw Error("write written, random, best:ENDING, worst:ENDING, best:mean:FORMULA or best:ENDING@80%");
  style.kind = PlayStyle::Kind::aiming;
  style.aim.wants_most = word == "best";
  std::string_view subject = text.substr(colon + 1);
  if (const std::size_t at = subject.rfind('@'); at != subject.npos) {
    style.aim.skill = parse_probability(trim(subject.substr(at + 1)));
    subject = subject.substr(0, at);
  }
  style.aim.subject = parse_subject(subject, outline, measures);
  if (style.aim.subject.percentile)
    throw Error(
        "a player can aim at an outcome or a mean, such as 'mean:gold >= 50', but not at a percentile");
  return style;
} catch (Error& error) {
  error.add_context({}, fmt::format("--player '{}'", text));
  throw;
}

}  // namespace oddsmith::threads
