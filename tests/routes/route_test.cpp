#include <set>

#include "tests/routes/quests.h"

namespace oddsmith::routes {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Route, ReadsBackAsWritten) {
  const Route route = {12, {0, 0, 0, 25, 26, 1, 1, 1ULL << 53, 0, 7}, 1'000'000};
  EXPECT_THAT(route.text(), testing::MatchesRegex("12-a3zBab2[A-Z]+[a-z]ah-[0-9a-z]{4}"));
  const Route read = Route::parse(route.text());
  EXPECT_EQ(std::tie(read.events, read.codes, read.check), std::tie(route.events, route.codes, route.check));
  EXPECT_EQ((Route{3, {0, 0}, 0}.text()), "3--0000");
}

TEST(Route, RefusesOtherText) {
  for (const char* text :
       {"", "3", "3-ab", "3-ab-000", "3-ab-00000", "3-aB-0000", "x-a-0000", "3-a b-0000",
        "9999999999999999999999-a-0000", "1-a99999999999-0000", "1-ZZZZZZZZZZZZZZZZZZa-0000"})
    EXPECT_THAT([&] { Route::parse(text); }, ThrowsMessage<Error>(HasSubstr("is not a route"))) << text;
}

TEST(Route, EachPlaceOfAContinuousDrawHasItsOwnCode) {
  const Question question = Question::continuous(0, 1);
  for (Answer place = 1; place < Question::scale; place += place < 5000 ? 1 : 4096)
    ASSERT_EQ(question.answer_of(question.code_of(place)), place);
  EXPECT_EQ(question.answer_of(question.code_of(Question::scale - 1)), Question::scale - 1);
  EXPECT_EQ(question.code_of(Question::scale / 2), 0U);
  EXPECT_EQ(question.code_of(Question::scale / 4), 3U);
}

const std::string two_doors = R"toml(
[constants]
open = 1
[verbs]
go.choices = [{ verb = "a" }, { verb = "b" }, { verb = "hall", when = "open" }]
hall.choices = [{ verb = "a" }, { verb = "c" }]
a.ending = true
b.ending = true
c.ending = true
[contexts.start]
verb = "go"
)toml";

TEST(Route, ThatDoesNotFitIsRefused) {
  const story::Story story = story::story_of(two_doors);
  const Route route = find(story, "c").route;
  EXPECT_EQ(threads::outcome_name(story.world, replay(story, route).transcript.outcome), "c");
  const auto expect_refused = [](const threads::Playable& played, const Route& given, const char* why) {
    EXPECT_THAT([&] { replay(played, given); }, ThrowsMessage<Error>(HasSubstr(why)));
  };
  expect_refused(story::story_of(two_doors, {.constants = {{"open", 0}}}), route, "does not fit");
  expect_refused(story::story_of(two_doors, {.max_events = 2}), route, "--max-events is 2");
  expect_refused(story, {3, {2, 0}, route.check}, "goes another way");
  expect_refused(story, {3, {2, 1, 1}, route.check}, "goes another way");
  expect_refused(story, {3, {2, 2}, route.check}, "not on offer");
  expect_refused(story, {4, route.codes, route.check}, "stops after 3 of its 4");
  expect_refused(ink::story_of("* [a] -> END\n* [b] -> END"), route, "does not fit");
}

}  // namespace
}  // namespace oddsmith::routes
