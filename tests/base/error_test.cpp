#include <gmock/gmock.h>

#include "tests/support/memory_host.h"

namespace oddsmith {
namespace {

using test::error_of;

TEST(Errors, TheFirstFileIsItsOwnAndTheOthersAreItsTrail) {
  const Error error = error_of([] {
    within({"job.toml", 4}, "run 'a'",
           [] { within({"world.toml", 12, 7}, "when", [] { throw Error("{} is {}", 3, "odd"); }); });
  });
  EXPECT_EQ(error.location(), (Location{"world.toml", 12, 7}));
  EXPECT_EQ(error.message(), "in when: 3 is odd");
  ASSERT_EQ(error.trail().size(), 1);
  EXPECT_EQ(error.trail()[0].location, (Location{"job.toml", 4}));
  EXPECT_STREQ(error.what(), "job.toml:4: in run 'a': world.toml:12:7: in when: 3 is odd");
}

TEST(Errors, ALineKeepsWhenItsFileIsNamedAndNoFileIsNamedTwice) {
  const auto text_of = [](const Location& inner) {
    return std::string(
        error_of([&] { within({"log.csv"}, "", [&] { throw Error(inner, "{} text"); }); }).what());
  };
  EXPECT_EQ(text_of({.line = 9}), "log.csv:9: {} text");
  EXPECT_EQ(text_of({"log.csv", 9}), "log.csv:9: {} text");
  EXPECT_EQ(text_of({}), "log.csv: {} text");
}

TEST(Errors, ContextKeepsTheCauseAndTakesInAFileThatCannotBeRead) {
  struct Cause : Error {
    using Error::Error;
  };
  EXPECT_THROW(within({"a"}, "b", [] { throw Cause("c"); }), Cause);
  EXPECT_STREQ(error_of([] {
                 within({"job.toml", 2}, "world", [] { throw std::runtime_error("cannot open x"); });
               }).what(),
               "job.toml:2: in world: cannot open x");
}

}  // namespace
}  // namespace oddsmith
