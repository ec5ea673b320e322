#include <gmock/gmock.h>

#include "tests/cli/run_json.h"

namespace oddsmith::test {
namespace {

TEST(ChanceCommand, OneTailAndTwoTogether) {
  std::vector<std::string> arguments = {"chance", "--at-most", "16", "--of", "200", "--p", "1/6"};
  EXPECT_NEAR(run_json(arguments).at("probability").get<double>(), 2.755032e-4, 1e-10);
  EXPECT_THAT(run_oddsmith(arguments).out, testing::HasSubstr("1 in 3,630"));
  arguments.insert(arguments.end(), {"--and-at-least", "46", "--and-p", "1/6"});
  EXPECT_NEAR(run_json(arguments).at("probability").get<double>(), 1.664017e-5, 1e-11);
}

TEST(ChanceCommand, RefusesHalfAQuestion) {
  EXPECT_THAT(refusal({"chance", "--of", "9", "--p", "1/6"}), testing::HasSubstr("--at-least"));
  EXPECT_THAT(refusal({"chance", "--of", "9", "--at-most", "2", "--p", "7"}),
              testing::HasSubstr("probability"));
  EXPECT_THAT(refusal({"chance", "--of", "9", "--at-most", "2", "--p", ".1", "--and-at-least", "1"}),
              testing::HasSubstr("--and-p"));
}

}  // namespace
}  // namespace oddsmith::test
