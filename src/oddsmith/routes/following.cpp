#include "oddsmith/routes/following.h"

#include "oddsmith/base/error.h"

namespace oddsmith::routes {
namespace {

class CodeReader final : public Answerer {
 public:
  explicit CodeReader(std::span<const Answer> codes) : codes_(codes) {}

  Answer answer(const Question& question) override {
    const Answer given = question.answer_of(asked < codes_.size() ? codes_[asked] : 0);
    ++asked;
    fits = fits && given < question.count;
    return given < question.count ? given : question.plainest();
  }

  std::size_t asked = 0;
  bool fits = true;

 private:
  std::span<const Answer> codes_;
};

}  // namespace

std::uint32_t check_of(const threads::Outline& outline, const Walk& walk) {
  std::vector<std::string> names;
  names.reserve(walk.transcript.turns.size());
  for (const threads::Turn& turn : walk.transcript.turns)
    names.push_back(fmt::format("{} {}", outline.places[turn.event.verb].name, turn.event.option));
  // A script may come to its target after its last choice.
  for (int place = 0; outline.is_script && place < outline.place_count(); ++place) {
    if (walk.places[place] && !outline.places[place].is_helper) names.push_back(outline.places[place].name);
  }
  return Route::check_of(names);
}

Walk follow(const threads::Playable& story, const Terrain& terrain, const Route& route) {
  const threads::Outline& outline = story.outline();
  const auto refuse = [](const std::string& why) {
    throw Error(
        "the route does not fit this story: {}. Give replay the file and the start that reach had, such as "
        "--set and --from, or run reach again",
        why);
  };
  if (const std::uint32_t most = story.setting().max_events; route.events > most)
    refuse(fmt::format("it has {} {}s, and --max-events is {}", route.events, outline.event_word(), most));
  CodeReader reader(route.codes);
  Walk walk = terrain.walk(reader, route.events, true);
  if (!walk.has_start) refuse("its start does not meet the context");
  if (walk.transcript.turns.size() < route.events) {
    refuse(fmt::format("the thread stops after {} of its {} {}s", walk.transcript.turns.size(), route.events,
                       outline.event_word()));
  }
  if (!reader.fits) refuse("it needs an option or a draw that is not on offer");
  if (reader.asked < route.codes.size() || check_of(outline, walk) != route.check)
    refuse("the thread goes another way");
  return walk;
}

}  // namespace oddsmith::routes
