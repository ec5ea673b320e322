#include <gmock/gmock.h>

#include "oddsmith/report/json.h"
#include "oddsmith/report/story/replay.h"
#include "oddsmith/report/story/threadtest.h"
#include "oddsmith/run/work_commands.h"
#include "oddsmith/threads/claims.h"
#include "tests/threads/corridor.h"

namespace oddsmith::threads {
namespace {

using testing::HasSubstr;

std::unique_ptr<run::StoryWork> corridor_work() {
  run::StoryRequest::Loaded loaded = {std::make_shared<Corridor>()};
  std::vector<std::string> measures;
  for (const char* claim : {"hall=50%", "threadkiller:hall<1%"})
    loaded.expectations.push_back(parse_expectation(claim, loaded.story->outline(), measures));
  return run::threadtest_work(loaded, {.seed = 1, .samples = 1000});
}

TEST(AnotherKindOfStory, RunsInShardsAndHasAWholeReport) {
  const auto whole = corridor_work(), rest = corridor_work();
  whole->play({0, 300}, {});
  rest->play({300, 1000}, {});
  whole->merge(rest->saved());
  const auto result = std::get<run::ThreadtestResult>(whole->result({}));
  EXPECT_EQ(result.status, run::Status::failed);

  const report::Json json = report::threadtest_json(result);
  EXPECT_EQ(json["outcomes"][0]["kind"], "ending");
  EXPECT_EQ(json["outcomes"][1]["name"], "hall");
  EXPECT_EQ(json["outcomes"][1]["count"], 500);
  EXPECT_EQ(json["outcomes"][1]["why"].size(), 1);
  EXPECT_EQ(json["outcomes"][1]["why"][0]["reason"], "ran out of content (corridor.ink:2)");
  EXPECT_EQ(json["options"].dump(), R"([{"name":"hall/reader/go on","offered":1500,"chosen":1500}])");
  EXPECT_EQ(json["lengths"]["mean"], 2.5);
  EXPECT_EQ(json["expectations"][0]["holds"], true);
  EXPECT_EQ(json["expectations"][1]["holds"], false);
  EXPECT_EQ(report::threadtest_json_text(result), json.dump(2) + "\n");
  const report::Json figures = report::threadtest_figures_json(result);
  for (const char* key : {"command", "title", "seed", "unseen_endings", "faults", "measures", "expectations"})
    EXPECT_EQ(figures.at(key), json.at(key));
  EXPECT_EQ(figures["outcomes"][1]["ci"], json["outcomes"][1]["ci"]);
  EXPECT_THAT(report::threadtest_text(result), HasSubstr("50.00% of threads die at hall"));
  EXPECT_THAT(report::html::page_text(report::html::threadtest_page(result), ""),
              HasSubstr("ran out of content"));
}

TEST(AnotherKindOfStory, ReplaysInItsOwnWords) {
  const auto story = std::make_shared<Corridor>();
  const std::string text = report::replay_text({story, 1, story->replay(1, 3)});
  EXPECT_THAT(text, HasSubstr("4. hall\n      A long hall.\n\nThe story\n"));
  EXPECT_THAT(text, HasSubstr("  A long hall.\n\nThreadkiller: hall\n    - ran out of content"));
  EXPECT_EQ(story->replay(1, 3, 2).outcome.kind, Outcome::Kind::loopybooby);
}

}  // namespace
}  // namespace oddsmith::threads
