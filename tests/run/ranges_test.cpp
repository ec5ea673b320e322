#include <gmock/gmock.h>

#include "oddsmith/base/error.h"
#include "oddsmith/run/ranges.h"

namespace oddsmith::run {
namespace {

using testing::ElementsAre;

TEST(Ranges, RealValuesHaveTheDigitsThatWereMeant) {
  EXPECT_THAT(parse_values("0:0.3:0.1", Numbers::real, 99), ElementsAre(0, 0.1, 0.2, 0.3));
  EXPECT_THAT(parse_values("10%, 1/4,-1,", Numbers::real, 99), ElementsAre(0.1, 0.25, -1));
  EXPECT_THAT(parse_values("-5:5", Numbers::real, 11), ElementsAre(-5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5));
  // "0:1,5" may have a decimal comma.
  for (const char* text :
       {"", "1:0", "1:1", "0:1:0", "0:1:2", "0:1:0.1:3", "0:1,5", "0:11:1", "0:inf", "1,,2"})
    EXPECT_THROW(parse_values(text, Numbers::real, 11), Error) << text;
}

TEST(Ranges, WholeValuesMixListsAndRanges) {
  EXPECT_THAT(parse_values("1:3,0x10,128:170:20,5:5", Numbers::whole, 256),
              ElementsAre(1, 2, 3, 16, 128, 148, 168, 5));
  for (const char* text : {"", "3:1", "1:3:0", "1:1:0", "1.5", "-1", "0:257:200", "1:3:300", "1,"})
    EXPECT_THROW(parse_values(text, Numbers::whole, 256), Error) << text;
}

TEST(Ranges, TheLastAxisChangesFastestAndACountStopsAtItsLimit) {
  const std::vector<std::size_t> sizes = {2, 3, 4};
  EXPECT_EQ(combination_count(sizes, 24), 24);
  for (std::size_t i = 0; i < 24; ++i)
    EXPECT_THAT(combination(sizes, i), ElementsAre(i / 12, i / 4 % 3, i % 4));
  EXPECT_EQ(combination_count(std::vector<std::size_t>(64, 2), 1000), 1001);
}

}  // namespace
}  // namespace oddsmith::run
