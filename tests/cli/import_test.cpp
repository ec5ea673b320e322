#include "tests/cli/story_json.h"

namespace oddsmith::test {
namespace {

using Odds = std::map<std::string, double>;

// By name, or for a threadkiller that is not `kept`, all together.
Odds odds_in(const nlohmann::json& result, const char* key, const std::string& kept = "") {
  Odds odds;
  for (const auto& outcome : result["outcomes"]) {
    const bool is_pooled = outcome["kind"] == "threadkiller" && outcome["name"] != kept;
    odds[is_pooled ? "threadkiller" : outcome["name"].get<std::string>()] += outcome[key].get<double>();
  }
  return odds;
}

void expect_sampled_odds(const std::string& path, const Odds& expected, const std::string& kept = "") {
  Odds sampled = odds_in(run_json({"threadtest", path, "--samples", "100k"}), "share", kept);
  for (const auto& [name, share] : expected)
    EXPECT_NEAR(sampled[name], share, 6 * std::sqrt(share * (1 - share) / 1e5) + 1e-9) << name;
}

void expect_exact_and_sampled_odds(const std::string& path, const Odds& expected,
                                   const std::string& kept = "") {
  Odds exact = odds_in(run_json({"exact", path}), "probability", kept);
  EXPECT_EQ(exact.size(), expected.size());
  for (const auto& [name, share] : expected) EXPECT_NEAR(exact[name], share, 1e-9) << name;
  expect_sampled_odds(path, expected, kept);
}

TEST(ImportCommand, WritesAWorldWithTheSameResults) {
  const std::string ferry = source_path("examples/ferry.json");
  expect_exact_and_sampled_odds(ferry, {{"far_bank", 1.0 / 6}, {"ashore", 0.5}, {"threadkiller", 1.0 / 3}});
  const std::string world = run_oddsmith({"import", ferry}).out;
  for (const char* command : {"threadtest", "quicktest"})
    EXPECT_EQ(run_json({command, ferry, "--samples", "1000"}),
              run_json({command, "-", "--samples", "1000"}, world));
  EXPECT_EQ(run_json({"replay", ferry}), run_json({"replay", "-"}, world));
}

TEST(ImportCommand, TellsOfRepairsAndRefusesOtherFiles) {
  const std::string bare = R"({"encounters": [{"id": "end"}]})";
  const Finished imported = run_oddsmith({"import", "-"}, bare);
  EXPECT_THAT(imported.out, testing::HasSubstr("# - a missing acceptability_script is true (at end)\n"));
  EXPECT_THAT(imported.err, testing::HasSubstr("repair: a missing acceptability_script is true (at end)\n"));
  EXPECT_EQ(run_oddsmith({"exact", "-"}, bare).err, imported.err);
  EXPECT_THAT(refusal({"import", example_world("spider")}), testing::HasSubstr("not a SweepWeave project"));
  EXPECT_THAT(refusal({"threadtest", example_world("spider"), "--additive-nudge"}),
              testing::HasSubstr("only for SweepWeave"));
}

TEST(ImportCommand, RepairsComeBeforeTheOddsAndThePlayersFaultsFirst) {
  const std::string project =
      R"({"spools": [{"id": "s"}], "encounters": [{"id": "end", "connected_spools": ["s"],
    "desirability_script": {"operator_type": "If Then", "operands": [true, 0.5,
      {"operator_type": "Desideratum", "operands": [0.1, 0.2]}]}}]})";
  const std::string warning = "SweepWeave's own player will not give these odds: ";
  for (const char* command : {"threadtest", "quicktest", "replay", "exact"}) {
    const Finished run = run_oddsmith({command, "-"}, project);
    EXPECT_THAT(run.err, testing::StartsWith("The odds of standard input depend on 6 repairs:\nrepair: " +
                                             warning + "Desideratum"));
    EXPECT_THAT(run.err, testing::HasSubstr(warning + "If Then"));
    EXPECT_THAT(run.out, testing::StartsWith(run.err));
    EXPECT_EQ(run_program({"sh", "-c", R"("$0" "$1" - 2>&1)", oddsmith_path(), command}, project).out,
              run.out)
        << "one screen shows them once";
  }
  for (const char* command : {"threadtest", "quicktest", "exact"}) {
    const std::string page = run_oddsmith({command, "-", "--html", "-"}, project).out;
    const std::size_t first = page.find("<article");
    EXPECT_THAT(page.substr(first, page.find("</article>") - first), testing::HasSubstr("If Then"));
  }
}

// The expected results are an independent player's.
TEST(ImportCommand, PlaysPublicWorlds) {
  const auto folder = shared_data_path("sweepweave/");
  if (!folder) GTEST_SKIP() << "no shared data";
  expect_exact_and_sampled_odds(*folder + "england_to_france_honest.json", {{"threadkiller", 1}});
  expect_exact_and_sampled_odds(*folder + "dogs_in_a_barrel_secret_endings_spools.json",
                                {{"page_eea0f87e7ac04b25", 1.0 / 3}, {"threadkiller", 2.0 / 3}},
                                "page_eea0f87e7ac04b25");
  expect_exact_and_sampled_odds(*folder + "mq_constitution_floodplain_v2.json",
                                {{"page_end_01", 0.059018781},
                                 {"page_end_02", 0.036333917},
                                 {"page_end_03", 0.022151095},
                                 {"page_end_04", 0.362217066},
                                 {"page_end_05", 0.020559197},
                                 {"page_end_06", 0.003671569},
                                 {"page_end_07", 0.054734204},
                                 {"page_end_08", 0.168715290},
                                 {"page_end_09", 0.004348554},
                                 {"page_end_10", 0.019053577},
                                 {"page_end_11", 0.044661079},
                                 {"page_end_12", 0.203926009},
                                 {"threadkiller", 0.000609663}});
  expect_sampled_odds(*folder + "robert_of_st_albans.json", {{"page_end_fallback", 0.49944},
                                                             {"page_end_betray_salahudin", 0.32878},
                                                             {"page_end_templar", 0.17049},
                                                             {"page_end_exile", 0.00108}});
  expect_sampled_odds(*folder + "first_and_last_men_flagship.json", {{"page_end_0126", 1}});
  EXPECT_EQ(run_json({"replay", *folder + "forecast_backstab_p.json"})["outcome"]["kind"], "ending");
}

}  // namespace
}  // namespace oddsmith::test
