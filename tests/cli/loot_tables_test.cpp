#include <gmock/gmock.h>

#include <cmath>

#include "tests/cli/run_json.h"

namespace oddsmith::test {
namespace {

std::string loot_table_path(const std::string& name) { return source_path("tests/cli/loot_tables/" + name); }

TEST(LootTables, OddsAndDrawsHaveTheChancesThatTheTableStates) {
  const std::vector<std::pair<std::string, std::vector<double>>> tables = {
      {"under_100.csv", {0.2, 0.05, 0.005, 0.745}},
      {"over_100.csv", {0.6, 0.4, 0.2, 0.1}},
      {"always.csv", {1, 0.25, 0.0078125}},
      {"die_faces.csv", std::vector(6, 1 / 6.0)},
      {"two_dice.csv",
       {1 / 36.0, 2 / 36.0, 3 / 36.0, 4 / 36.0, 5 / 36.0, 6 / 36.0, 5 / 36.0, 4 / 36.0, 3 / 36.0, 2 / 36.0,
        1 / 36.0}},
      {"ranges.csv", {0.5, 0.3, 0.19, 0.01}},
      {"quantity_fractions.csv", {0.5, 0.375, 0.125}},
      {"one_in_rate.csv", {0.02, 0.002, 0.0002, 0.9778}},
      {"one_in_cells.csv", {0.02, 0.002, 0.0002, 0.9778}},
      {"two_columns.csv", {0.15, 0.45, 0.4}},
      {"hash_name.csv", {0.5, 0.3, 0.2}},
      {"subtotals.csv", {0.3, 0.2, 0.35, 0.15}},
      {"same_name.csv", {0.6, 0.3, 0.1}},
      {"thousands.csv", {0.60025, 0.35, 0.04975}},
      {"percent.xlsx", {0.7, 0.25, 0.05}},
      {"leading_quote.csv", {0.5, 0.3, 0.2}},
      {"inch_mark.csv", {0.625, 0.375}},
      {"escape.csv", {0.75, 0.25}}};
  constexpr int samples = 20'000;
  for (const auto& [name, chances] : tables) {
    SCOPED_TRACE(name);
    const auto items = run_json({"odds", "weighted", loot_table_path(name)}).at("items");
    const auto draws =
        run_json({"sample", "weighted", loot_table_path(name), "--samples", std::to_string(samples)})
            .at("draws");
    std::map<std::string, int> counts;
    for (const auto& draw : draws) {
      for (const auto& item : draw) ++counts[item.get<std::string>()];  // A single name is its own only item.
    }
    ASSERT_EQ(items.size(), chances.size());
    for (std::size_t i = 0; i < chances.size(); ++i) {
      const double p = chances[i];
      EXPECT_NEAR(items[i].at("probability"), p, 1e-12);
      EXPECT_NEAR(counts[items[i].at("name").get<std::string>()], samples * p,
                  5 * std::sqrt(samples * p * (1 - p)));
    }
  }
}

TEST(LootTables, OtherNumbersAreRefusedByTheirHeading) {
  for (const auto& [name, heading] : {std::pair("ids.csv", "'id'"),
                                      {"quantity.csv", "'Quantity'"},
                                      {"item_mass.csv", "'weight (kg)'"},
                                      {"one_in.csv", "'N'"}}) {
    for (const char* command : {"odds", "sample"})
      EXPECT_THAT(refusal({command, "weighted", loot_table_path(name)}), testing::HasSubstr(heading));
  }
  EXPECT_EQ(run_json({"odds", "weighted", loot_table_path("one_in.csv"), "--read-as",
                      "one-in"})["items"][0]["probability"],
            0.02);
  EXPECT_EQ(run_json({"odds", "bag", "-"}, "token,quantity\na,3\nb,1\n")["items"][0]["probability"], 0.75);
}

TEST(LootTables, TheReportNamesTheColumn) {
  for (const char* command : {"odds", "sample"}) {
    EXPECT_THAT(run_oddsmith({command, "weighted", loot_table_path("two_columns.csv")}).out,
                testing::StartsWith("Read column 'draft weight' as weights"));
  }
}

TEST(LootTables, ItemsBesideACertainDropShareOneRoll) {
  const std::string lines = run_oddsmith({"sample", "weighted", "a=Always,b=1/2,c=1/2", "--lines"}).out;
  EXPECT_THAT(lines, testing::MatchesRegex("(a \\+ [bc]\n){20}"));
  EXPECT_THAT(refusal({"odds", "urn", loot_table_path("over_100.csv")}), testing::HasSubstr("130%"));
  EXPECT_THAT(refusal({"sample", "weighted", "a=60%,b=60%", "--temperature", "2"}),
              testing::HasSubstr("--read-as weights"));
}

}  // namespace
}  // namespace oddsmith::test
