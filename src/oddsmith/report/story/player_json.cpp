#include "oddsmith/report/story/exact.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/story_words.h"

namespace oddsmith::report {
namespace {

struct OptionHome {
  int verb = 0;
  const threads::Role* role = nullptr;
  const threads::Option* option = nullptr;
};

std::vector<OptionHome> option_homes(const threads::Outline& outline) {
  std::vector<OptionHome> homes(outline.option_count);
  for (int verb = 0; verb < outline.place_count(); ++verb) {
    for (const threads::Role& role : outline.places[verb].roles) {
      for (const threads::Option& option : role.options) homes[option.id] = {verb, &role, &option};
    }
  }
  return homes;
}

// By option. Such an option may always be best, and still leave much to decide.
std::vector<bool> options_with_targets(const threads::Playable& playable) {
  std::vector<bool> has_targets(playable.outline().option_count);
  const auto* const rules = dynamic_cast<const story::Story*>(&playable);
  if (rules == nullptr) return has_targets;
  for (const story::Verb& verb : rules->world.verbs) {
    for (const story::Role& role : verb.roles) {
      for (const story::Option& option : role.options) has_targets[option.id] = option.among.has_value();
    }
  }
  return has_targets;
}

Json line_or_null(const Location& location) { return location.line == 0 ? Json() : Json(location.line); }

Json advice_json(const threads::Playable& story, const threads::Advice& advice) {
  const threads::Outline& outline = story.outline();
  const std::vector<bool> has_targets = options_with_targets(story);
  constexpr std::array uses = {"never", "sometimes", "always", "no_matter"};
  const std::vector<OptionHome> homes = option_homes(outline);
  Json choices = Json::array();
  for (const threads::ChoiceAdvice& choice : advice) {
    Json options = Json::array();
    for (const threads::OptionAdvice& each : choice.options) {
      const auto [verb, role, option] = homes[each.option];
      options.push_back(json_object({{"name", outline.option_name(verb, *role, *option)},
                                     {"label", option->name},
                                     {"file", option->location.file},
                                     {"line", line_or_null(option->location)},
                                     {"has_targets", static_cast<bool>(has_targets[each.option])},
                                     {"use", uses.at(static_cast<std::size_t>(each.use))},
                                     {"offered", ten_digits(each.offered)},
                                     {"taken", ten_digits(each.taken)},
                                     {"cost", ten_digits(each.cost)}}));
    }
    const auto [verb, role, first] = homes[choice.options.front().option];
    const std::string& place = outline.places[verb].name;
    choices.push_back(json_object({{"name", outline.is_script ? place : place + "/" + role->name},
                                   {"file", first->location.file},
                                   {"line", line_or_null(first->location)},
                                   {"met", ten_digits(choice.met)},
                                   {"stake", ten_digits(choice.stake)},
                                   {"options", std::move(options)}}));
  }
  return choices;
}

// All but the choices, which are long and so come last.
Json who_played_json(const run::FoundPlayer& player) {
  using Method = players::Player::Method;
  constexpr std::array methods = {"written", "random", "solved", "learned"};
  Json json = {{"name", player.style.text}, {"method", methods.at(static_cast<std::size_t>(player.method))}};
  if (player.method == Method::solved) json["states"] = player.states;
  if (player.method == Method::learned) json["practice"] = player.practice;
  if (player.learn) json["learn"] = *player.learn;
  if (player.style.kind != threads::PlayStyle::Kind::aiming) return json;
  const threads::Aim& aim = player.style.aim;
  json["aim"] = {{"name", aim.subject.text},
                 {"kind", aim.subject.measure ? "mean" : "share"},
                 {"wants", aim.wants_most ? "most" : "least"},
                 {"skill", aim.skill}};
  return json;
}

Json with_choices(Json json, const run::FoundPlayer& player) {
  if (has_aim(json)) json["choices"] = advice_json(*player.story, player.advice);
  return json;
}

}  // namespace

Json player_json(const std::optional<run::FoundPlayer>& player) {
  return player ? who_played_json(*player) : Json();
}

Json player_json(const std::optional<run::FoundPlayer>& player, const threads::ThreadTally& tally,
                 std::span<const stats::Interval> possible) {
  Json json = player_json(player);
  if (!run::has_aim(player)) return json;
  const threads::Aim& aim = player->style.aim;
  const stats::Estimate reached = aim.subject.estimate(player->story->outline(), tally, possible);
  if (reached.samples == 0) {
    json["value"] = nullptr;
    return with_choices(std::move(json), *player);
  }
  const stats::Interval interval = reached.interval();
  json["value"] = reached.value;
  json["ci"] = interval_json(interval);
  // To the player, a thread that is cut short or has no number counts as the worst, but not to a mean.
  const bool counts_all = !aim.subject.measure ||
                          (tally.loops.count == 0 && tally.measures[*aim.subject.measure].not_finite() == 0);
  if (player->method == players::Player::Method::learned && aim.skill == 1 && counts_all)
    json[aim.wants_most ? "at_least" : "at_most"] = json["ci"][aim.wants_most ? 0 : 1];
  return with_choices(std::move(json), *player);
}

Json player_json(const std::optional<run::FoundPlayer>& player, const threads::Solution& solution) {
  Json json = player_json(player);
  if (!run::has_aim(player)) return json;
  const threads::Expectation& subject = player->style.aim.subject;
  double value = subject.measure ? solution.measures[*subject.measure].values.mean() : 0;
  for (const threads::Fate& fate : solution.fates)
    value += !subject.measure && subject.is_about(fate.outcome) ? fate.probability : 0;
  json["value"] = solved_json(value);
  return with_choices(std::move(json), *player);
}

void add_player(Json& result, Json player) {
  if (!player.is_null()) result["player"] = std::move(player);
}

const Json& player_of(const Json& result) {
  static const Json nobody;
  return result.contains("player") ? result["player"] : nobody;
}

}  // namespace oddsmith::report
