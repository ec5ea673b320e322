#include <gmock/gmock.h>

#include "oddsmith/report/batch/batch.h"
#include "oddsmith/report/story/threadtest.h"
#include "oddsmith/run/packed_tallies.h"
#include "oddsmith/run/story/tune.h"
#include "tests/support/memory_host.h"

namespace oddsmith::run {
namespace {

using testing::HasSubstr;

// P(tries <= n) is 1 - (1 - luck)^n.
Host fishing_host() {
  return test::memory_host({{"fishing", R"toml([constants]
luck = 0.1
[variables]
tries = { type = "integer", range = [0, 1000], start = 0 }
[contexts.start]
verb = "cast"
[verbs.cast]
effects = ["tries += 1"]
roles = [{ options = [{ verb = "caught", when = "chance(luck)" }, { verb = "cast" }] }]
[verbs.caught]
ending = true
)toml"}});
}

ThreadtestRequest fishing_request(const std::string& claim, const std::string& samples = "200k") {
  return test::request_with<ThreadtestRequest>(
      {{"WORLD", "fishing"}, {"--expect", claim}, {"--samples", samples}, {"--watch", "0"}});
}

threads::Judgement fishing_judgement(const std::string& claim, const std::string& samples = "200k") {
  return perform(fishing_request(claim, samples), fishing_host()).judgements.at(0);
}

TEST(Percentiles, AreThoseOfTheClosedFormInEveryReport) {
  const ThreadtestResult result = perform(fishing_request("p90:tries<30", "1M"), fishing_host());
  const report::Json json = report::threadtest_json(result);
  EXPECT_EQ(json["measures"][0]["percentile_error"], 0);
  // The 10th is left out: exactly a tenth of the threads take one try.
  for (const int percent : {1, 5, 25, 50, 75, 90, 95, 99}) {
    EXPECT_EQ(json["measures"][0]["percentiles"].at(std::to_string(percent)),
              std::ceil(std::log(1 - percent / 100.0) / std::log(0.9)));
  }
  EXPECT_THAT(report::threadtest_text(result), testing::ContainsRegex("at most .* 7 +14 +22 +29 +44\n"));
  EXPECT_THAT(report::html::page_text(report::html::threadtest_page(result), ""), HasSubstr("at most"));
  report::BatchCsv csv({});
  const std::string rows =
      csv.next({{"name", "fish"}, {"constants", report::Json::object()}, {"result", json}});
  EXPECT_THAT(rows, HasSubstr("\n0,fish,threadtest,,,90,,,,percentile,tries,1000000,1000000,22,,\n"));
}

TEST(Percentiles, ClaimsAreJudgedByTheirIntervals) {
  for (const char* claim :
       {"p50:tries=7", "MEDIAN: tries <= 7", "P75:tries<15", "p99.9:tries=66+-4", "p0.5:tries=1",
        "p50:tries/10=0.7", "p25:uniform(0, 8)=2", "p50:floor(uniform(0, 1e6))=5e5"})
    EXPECT_EQ(fishing_judgement(claim).verdict, threads::Verdict::holds) << claim;
  for (const char* claim : {"p50:tries<7", "p50:tries=8", "p10:tries=1.5", "p10:tries=1.5+-0.2",
                            "p50:tries/10=0.71", "p25:uniform(0, 8)=2.1", "p50:tries/0<3"})
    EXPECT_EQ(fishing_judgement(claim).verdict, threads::Verdict::fails) << claim;
  for (const char* claim : {"p10:tries=1", "p10:tries<2", "p99.9999:tries<900"})
    EXPECT_EQ(fishing_judgement(claim).verdict, threads::Verdict::undecided) << claim;
  for (const char* claim : {"p0:tries<3", "p100:tries<3", "p-5:tries<3", "p9x:tries<3"})
    EXPECT_THAT(test::error_of([&] { fishing_judgement(claim); }).what(), HasSubstr("above 0 and below 100"));
}

TEST(Percentiles, AnUndecidedClaimNamesSamplesThatSettleIt) {
  const threads::Judgement few = fishing_judgement("p99:tries<500", "100");
  EXPECT_EQ(few.verdict, threads::Verdict::undecided);
  // 368 are the fewest that set a 99th percentile any limit.
  EXPECT_EQ(few.samples_needed, 370U);
  EXPECT_TRUE(fishing_judgement("p99:tries<500", "370").holds());
}

TEST(Percentiles, MergeOverShardsAndAreNotGuessedForThoseThatLackThem) {
  for (const auto& [claim, is_told_by_histogram] :
       {std::pair("p50:tries=7", false), {"p50:min(tries, 20)=7", true}}) {
    const ThreadtestRequest request = fishing_request(claim);
    const auto played = [&](parallel::Range threads) {
      std::unique_ptr<Work> work = request.work(fishing_host());
      work->play(threads, {});
      return work;
    };
    const auto finished_after = [&](const std::string& saved) {
      const std::unique_ptr<Work> resumed = played({70'000, 200'000}), merged = played({0, 0});
      resumed->merge(saved);
      merged->merge(resumed->saved());
      return report::result_json(merged->result({}));
    };
    report::Json expected = report::result_json(played({0, 200'000})->result({}));
    const std::unique_ptr<Work> early = played({0, 70'000});
    const std::string saved = early->saved();
    EXPECT_EQ(finished_after(saved), expected);
    EXPECT_THROW(finished_after(saved.substr(0, saved.size() - 1)), Error);

    // A shard from before there were percentiles is the tally alone.
    const report::Json mixed = finished_after(pack(std::get<ThreadtestResult>(early->result({})).tally));
    if (!is_told_by_histogram) {
      expected["measures"][0].update({{"percentiles", nullptr}, {"percentile_error", nullptr}});
      EXPECT_EQ(mixed["expectations"][0]["verdict"], "undecided");
      EXPECT_THAT(mixed["expectations"][0]["obstacle"].get<std::string>(), HasSubstr("earlier Oddsmith"));
    }
    EXPECT_EQ(mixed["measures"], expected["measures"]);
    EXPECT_EQ(mixed["expectations"][0]["holds"], is_told_by_histogram);
  }
}

TEST(Percentiles, CanBeTuned) {
  const TuneResult result = perform(test::request_with<TuneRequest>({{"WORLD", "fishing"},
                                                                     {"--vary", "luck=0.05:0.9"},
                                                                     {"--target", "p90:tries=10"},
                                                                     {"--samples", "50k"}}),
                                    fishing_host());
  EXPECT_TRUE(result.tuning.met());
  EXPECT_GT(result.tuning.values[0], 1 - std::pow(0.1, 1.0 / 10));
  EXPECT_LT(result.tuning.values[0], 1 - std::pow(0.1, 1.0 / 9));
}

}  // namespace
}  // namespace oddsmith::run
