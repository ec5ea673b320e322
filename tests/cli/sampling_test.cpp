#include <gmock/gmock.h>

#include "tests/cli/run_json.h"

namespace oddsmith::test {
namespace {

// The same draws as examples/game.cpp prints.
TEST(SampleCommand, DrawsTheLibrarysStream) {
  EXPECT_EQ(run_json({"sample", "dice", "4d6kh3-d4+1", "--samples", "8"})["draws"].dump(),
            "[11,8,16,10,9,11,10,10]");
  EXPECT_EQ(run_oddsmith(
                {"sample", "weighted", "0=70,1=25,2=5", "--generator", "pcg32", "--samples", "8", "--lines"})
                .out,
            "0\n0\n0\n1\n0\n0\n1\n0\n");
}

TEST(SampleCommand, ReadsATableFromStandardInput) {
  const auto draws =
      run_json({"sample", "bag", "-", "--samples", "5000"}, "item,count\n\"a\"\"\",1\nb,4\n")["draws"];
  EXPECT_EQ(std::count(draws.begin(), draws.end(), "a\""), 1000);
  EXPECT_THAT(run_oddsmith({"sample", "accumulator", "25%", "--samples", "400"}).out,
              testing::ContainsRegex("hit +100 +25.00% .* 3 +1\n"));
}

TEST(OddsCommand, GivesRatesAndMaxima) {
  const auto odds = run_json({"odds", "prd", "25%", "--drought", "12", "--within", "12"});
  const auto& hit = odds["items"][0];
  EXPECT_EQ(hit["name"], "hit");
  EXPECT_EQ(hit["probability"], 0.25);
  EXPECT_EQ(hit["max_drought"], 11);
  EXPECT_TRUE(hit["max_streak"].is_null());
  EXPECT_EQ(hit["risks"][0]["probability"], 0);
  EXPECT_NEAR(hit["risks"][0]["plain"], std::pow(0.75, 12), 1e-11);
  EXPECT_EQ(odds["items"][1]["max_streak"], 11);
  EXPECT_THAT(run_oddsmith({"odds", "bag", "hit=5,miss=5", "--streak", "10", "--within", "20"}).out,
              testing::HasSubstr("1 in 63,504"));
}

TEST(OddsCommand, NamesWhatItRefuses) {
  EXPECT_THAT(refusal({"odds", "bag", "a=1.5,b=1"}), testing::HasSubstr("item 'a': the count 1.5"));
  EXPECT_THAT(refusal({"odds", "prd", "25%", "--hard", "9"}), testing::HasSubstr("--hard is for pity"));
  EXPECT_THAT(refusal({"sample", "weighted", "a=0", "--json"}), testing::HasSubstr("every weight is 0"));
}

TEST(PointsCommand, GivesAsManyPointsAsAsked) {
  for (const char* kind : {"plain", "jittered", "poisson", "r2"}) {
    const auto points = run_json({"points", kind, "--samples", "301", "--width", "3"})["points"];
    EXPECT_EQ(points.size(), 301);
    for (const auto& point : points)
      ASSERT_TRUE(point[0] >= 0 && point[0] < 3 && point[1] >= 0 && point[1] < 1);
  }
  EXPECT_THAT(refusal({"points", "poisson", "--radius", "0.5", "--samples", "99"}),
              testing::HasSubstr("fit"));
}

}  // namespace
}  // namespace oddsmith::test
