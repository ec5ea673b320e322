#include "oddsmith/report/ink/reading.h"

#include <fmt/format.h>

#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/text/text.h"

namespace oddsmith::report {
namespace {

using ChoiceState = threads::Choice::State;

void add_turn(std::string& text, const threads::Turn& turn, bool was_played) {
  text += printable_lines(turn.text);
  if (!turn.text.empty() && !turn.text.ends_with('\n')) text += '\n';
  if (turn.next && !turn.text.empty()) text += '\n';
  for (std::size_t number = 0; const threads::Choice& choice : turn.choices) {
    if (turn.next && choice.state == ChoiceState::open)
      text += fmt::format("  {} {}. {}\n", choice.is_chosen && was_played ? '>' : ' ', ++number,
                          printable(choice.text));
  }
}

}  // namespace

std::string reading_text(const threads::Transcript& transcript) {
  std::string text = "\n";
  add_turn(text, transcript.opening, !transcript.turns.empty());
  for (const threads::Turn& turn : transcript.turns) {
    text += '\n';
    add_turn(text, turn, &turn != &transcript.turns.back());
  }
  if (text.ends_with("\n\n")) text.pop_back();
  return text;
}

Json location_json(const Location& location) {
  return {{"file", location.file}, {"line", location.line == 0 ? Json() : Json(location.line)}};
}

Json choices_json(const threads::Turn& turn) {
  constexpr std::array states = {"open", "used_up", "closed"};
  Json list = Json::array();
  for (const threads::Choice& choice : turn.choices) {
    list.push_back({{"text", choice.text},
                    {"state", states.at(static_cast<std::size_t>(choice.state))},
                    {"chosen", choice.is_chosen}});
    list.back().update(location_json(choice.location));
    if (choice.state == ChoiceState::closed) list.back()["values"] = readings_json(choice.readings);
  }
  return list;
}

Json reading_json(const threads::Turn& turn, Json event) {
  event.update({{"text", turn.text}, {"tags", turn.tags}, {"choices", choices_json(turn)}});
  return event;
}

}  // namespace oddsmith::report
