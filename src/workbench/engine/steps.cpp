#include "workbench/engine/steps.h"

#include <deque>

#include "oddsmith/report/story/dead_end.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/story/trial_words.h"
#include "oddsmith/report/text/text.h"
#include "oddsmith/routes/reach.h"
#include "oddsmith/threads/value_text.h"
#include "workbench/engine/contents.h"

namespace oddsmith::workbench {
namespace {

using report::json_object;

class Steps {
 public:
  Steps(const threads::Outline& outline, const Places& places, std::vector<threads::Reading> start,
        threads::Turn opening)
      : outline_(outline), places_(places), start_(std::move(start)) {
    opening.changes.clear();  // The starting values have them already.
    kept_.emplace_back(0, std::move(opening));
  }

  std::size_t events() const { return kept_.back().first; }

  void add(threads::Turn turn) {
    constexpr std::size_t most_first = 120, most_last = 30;
    kept_.emplace_back(events() + 1, std::move(turn));
    if (kept_.size() > most_first + most_last) kept_.erase(kept_.begin() + most_first);
  }

  // Without an outcome, it is a route that ends before its thread does.
  Json json(const std::optional<threads::Outcome>& outcome,
            const std::vector<routes::Luck>& luck = {}) const {
    constexpr std::size_t most_values = 200;
    Json start = Json::array(), steps = Json::array();
    for (std::size_t i = 0; i < std::min(start_.size(), most_values); ++i)
      start.push_back(threads::readings_text({start_[i]}));
    const threads::Turn* before = nullptr;
    for (const auto& [number, turn] : kept_) {
      Json& step = steps.emplace_back(step_json(number, turn, before));
      for (const auto& [lucky_turn, text] : luck) {
        if (lucky_turn == number) step["luck"].push_back(text);
      }
      before = &turn;
    }
    return json_object({{"start", std::move(start)},
                        {"steps", std::move(steps)},
                        {"end", outcome ? end_json(*outcome) : Json()}});
  }

 private:
  static Json changes(const std::vector<threads::Change>& made) {
    Json list = Json::array();
    for (const threads::Change& change : made) list.push_back(report::change_text(change));
    return list;
  }

  Json decision(const std::string& heading, const std::vector<report::TrialRow>& rows,
                const threads::Trial& trial) const {
    constexpr std::size_t most_rows = 40;
    Json options = Json::array();
    for (const auto& [label, note, location, is_open, is_chosen] : rows) {
      if (options.size() >= most_rows && !is_chosen) continue;
      options.push_back(json_object({{"label", label},
                                     {"note", note},
                                     {"place", places_.json(location)},
                                     {"isOpen", is_open},
                                     {"isChosen", is_chosen}}));
    }
    return json_object({{"heading", heading},
                        {"options", options},
                        {"unlisted", rows.size() - options.size()},
                        {"text", trial.text},
                        {"changes", changes(trial.changes)}});
  }

  Json decisions(const threads::Turn& turn, bool is_last) const {
    Json list = Json::array();
    report::for_each_trial(outline_, turn, [&](const threads::Role* role, const threads::Trial& trial) {
      list.push_back(decision(report::trial_heading(outline_, role, trial),
                              report::trial_rows(outline_, role, trial), trial));
    });
    std::vector<report::TrialRow> rows;
    for (const threads::Choice& choice : turn.choices) {
      const bool is_open = choice.state == threads::Choice::State::open;
      const bool is_used_up = choice.state == threads::Choice::State::used_up;
      const std::string values = threads::readings_text(choice.readings);
      rows.push_back({choice.text.empty() ? "(the fallback choice)" : choice.text,
                      is_open      ? ""
                      : is_used_up ? "used up"
                                   : fmt::format("closed{}{:.200}", values.empty() ? "" : ": ", values),
                      choice.location, is_open, choice.is_chosen && !is_last});
    }
    if (!rows.empty()) list.push_back(decision("", rows, {}));
    return list;
  }

  Json step_json(std::size_t number, const threads::Turn& turn, const threads::Turn* before) const {
    constexpr std::size_t most_text = 20'000;
    std::string title = number == 0 ? "The start" : report::event_text(outline_, turn.event);
    Location location = number == 0 ? Location() : outline_.places[turn.event.verb].location;
    if (outline_.is_script && number > 0) {
      location = outline_.places[turn.event.verb].roles[0].options[turn.event.option].location;
      // As the reader saw it.
      const auto chosen = std::ranges::find_if(before->choices, &threads::Choice::is_chosen);
      if (chosen != before->choices.end() && chosen->location == location) title = chosen->text;
    }
    return json_object(
        {{"number", number},
         {"title", title},
         {"place", places_.json(location)},
         {"text", turn.text.size() > most_text ? fmt::format("{:.{}}…", turn.text, most_text) : turn.text},
         {"luck", Json::array()},
         {"changes", changes(turn.changes)},
         {"decisions", decisions(turn, number == events())}});
  }

  Json end_json(const threads::Outcome& outcome) const {
    const threads::Turn& last = kept_.back().second;
    std::vector<std::string> reasons;
    if (outcome.kind == threads::Outcome::Kind::threadkiller || last.error)
      reasons = report::reason_sentences(outline_, last);
    const bool has_place = outcome.verb != threads::start_verb;
    return json_object({{"subject", subject_of(outline_, outcome)},
                        {"kind", threads::kind_name(outcome.kind)},
                        {"name", threads::outcome_name(outline_, outcome)},
                        {"place", last.error  ? places_.json(last.error->location)
                                  : has_place ? places_.json(outline_.places[outcome.verb].location)
                                              : Json()},
                        {"reasons", reasons}});
  }

  const threads::Outline& outline_;
  const Places& places_;
  std::vector<threads::Reading> start_;
  std::deque<std::pair<std::size_t, threads::Turn>> kept_;  // each with its number; the opening is 0
};

}  // namespace

Json thread_json(const threads::Playable& story, std::uint64_t seed, std::uint64_t number,
                 const Places& places) {
  const std::unique_ptr<threads::Thread> thread = story.thread(seed);
  const std::uint32_t max_events = story.setting().max_events;
  thread->explains = true;
  thread->begin(number);
  Steps steps(story.outline(), places, thread->start(), thread->turn());
  while (thread->turn().next && steps.events() < max_events) {
    thread->step();
    steps.add(thread->turn());
  }
  return steps.json(thread->turn().next ? threads::Outcome{threads::Outcome::Kind::loopybooby}
                                        : thread->outcome());
}

Json route_json(const threads::Playable& story, const routes::Route& route, const Places& places) {
  routes::Walk walk = routes::replay(story, route);
  Steps steps(story.outline(), places, walk.transcript.start, walk.transcript.opening);
  for (threads::Turn& turn : walk.transcript.turns) steps.add(std::move(turn));
  return steps.json(walk.has_ended ? std::optional(walk.transcript.outcome) : std::nullopt, walk.luck);
}

std::optional<std::uint64_t> first_thread_with(const std::string& subject, const threads::Playable& story,
                                               std::uint64_t seed, parallel::Range threads) {
  for (std::uint64_t size = 16; threads.begin < threads.end; threads.begin += size, size *= 2) {
    const threads::ThreadTally tally =
        story.play(seed, {threads.begin, std::min(threads.begin + size, threads.end)}, {});
    for (const auto& [outcome, sighting] : tally.outcomes(story.outline())) {
      if (subject_of(story.outline(), outcome) == subject) return sighting.example;
    }
  }
  return std::nullopt;
}

}  // namespace oddsmith::workbench
