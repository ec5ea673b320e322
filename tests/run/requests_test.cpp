#include <gmock/gmock.h>

#include "oddsmith/report/batch/batch.h"
#include "oddsmith/run/dice/audit.h"
#include "oddsmith/run/packed_tallies.h"
#include "oddsmith/run/story/exact.h"
#include "oddsmith/run/story/tune.h"
#include "oddsmith/story/unmet_context.h"
#include "tests/support/memory_host.h"

namespace oddsmith::run {
namespace {

using test::error_of;
using test::memory_host;
using test::request_with;

const std::string coin = R"toml([constants]
bias = 0.5
[contexts.start]
verb = "toss"
[verbs.toss]
roles = [{ choose = "weighted", options = [
  { verb = "heads", inclination = "bias" }, { verb = "tails", inclination = "1 - bias" }] }]
[verbs.heads]
ending = true
[verbs.tails]
ending = true
)toml";

TEST(Requests, ARowGivesItsHelpItsDefaultAndItsChecks) {
  std::uint8_t picks = 5;
  std::vector<std::string> names;
  const Options options = {count("--picks", picks, "How many", 1),
                           Options{texts("--name", "NAME", names, "Who")}};
  EXPECT_EQ(options.at(0).full_help(), "How many (default 5)");
  EXPECT_EQ(options.at(1).full_help(), "Who. Repeatable");
  options[0].take("2e2");
  for (const char* text : {"0", "256", "many"}) EXPECT_THROW(options[0].take(text), Error);
  EXPECT_EQ(picks, 200);
}

TEST(Requests, AStoredQuicktestWithFewerPinsMergesWithTheNew) {
  const auto request = request_with<QuicktestRequest>(
      {{"--option", "stay=x"}, {"--option", "leave=count(stay) >= 7"}, {"--samples", "8192"}});
  const QuicktestResult whole = perform(request, memory_host());
  story::RoleTally expected = whole.roles.at(0);
  ASSERT_EQ(expected.pies(), 7U);
  expected.counts.resize(6 * expected.slices);

  const std::unique_ptr<Work> early = request.work(memory_host()), late = request.work(memory_host());
  early->play({0, 4096}, {});
  std::vector<story::RoleTally> stored = unpack(early->saved(), whole.roles);
  stored[0].counts.resize(expected.counts.size());
  late->merge(pack(stored));
  late->play({4096, 8192}, {});
  const WorkResult merged = late->result({});
  EXPECT_EQ(std::get<QuicktestResult>(merged).roles.at(0), expected);
  EXPECT_EQ(report::result_json(merged)["roles"][0]["pinned"].size(), 5U);
}

TEST(Requests, ASweepNeedsNoFileAndItsResultsOutliveIt) {
  std::vector<WorkResult> results;
  const Status status = sweep(
      request_with<ThreadtestRequest>(
          {{"WORLD", "coin"}, {"--sweep", "bias=0:1:0.25"}, {"--samples", "10k"}, {"--expect", "heads<90%"}}),
      memory_host({{"coin", coin}}),
      [&](const threads::Constants&, const WorkResult& result) { results.push_back(result); });
  EXPECT_EQ(status, Status::failed);
  EXPECT_THROW(perform(request_with<ThreadtestRequest>({{"--sweep", "bias=0,1"}}), memory_host()),
               std::logic_error);
  ASSERT_EQ(results.size(), 5);
  for (std::size_t i = 0; i < results.size(); ++i) {
    const report::Json json = report::result_json(results[i]);
    EXPECT_EQ(json["constants"]["bias"], i / 4.0);
    EXPECT_NEAR(json["expectations"][0]["observed"].get<double>(), i / 4.0, 0.02);
    EXPECT_EQ(status_of(results[i]), i == 4 ? Status::failed : Status::done);
  }
}

TEST(Requests, AMistakeInAnyInputHasItsFileAndLine) {
  const auto location_in = [](const std::string& text) {
    return error_of(
               [&] { perform(request_with<ExactRequest>({{"WORLD", "w"}}), memory_host({{"w", text}})); })
        .location();
  };
  EXPECT_EQ(location_in("[verbs.a]\nending = = true"), (Location{"w", 2, 10}));
  EXPECT_EQ(location_in("[verbs.a]\n\nattraction = 'nobody + 1'"), (Location{"w", 3}));
  EXPECT_EQ(location_in("{\n\"characters\": ,}"), (Location{"w", 2}));
  const Error roll = error_of([] {
    perform(request_with<AuditRequest>({{"LOG", "log"}, {"--dice", "d6"}}),
            memory_host({{"log", "1\n2\n9\n3\n"}}));
  });
  EXPECT_EQ(roll.location(), (Location{"log", 3}));
  EXPECT_THAT(roll.message(), testing::StartsWith("9 cannot be rolled"));
}

TEST(Requests, AQuicktestIsSilentOnlyAboutAnUnmetContext) {
  std::string notes;
  const auto quicktest = [&](const std::string& world) {
    Host host = memory_host({{"w", world}});
    host.note = [&](const std::string& note) { notes += note; };
    return perform(request_with<QuicktestRequest>({{"WORLD", "w"}, {"--samples", "100"}}), host);
  };
  EXPECT_TRUE(quicktest(coin).play.has_value());
  std::string unmet = coin;
  unmet.insert(unmet.find("[verbs.toss]"), "require = 'bias > 1'\n");
  EXPECT_FALSE(quicktest(unmet).play.has_value());
  EXPECT_THROW(perform(request_with<ThreadtestRequest>({{"WORLD", "w"}}), memory_host({{"w", unmet}})),
               story::UnmetContext);

  // Theory ignores these starts, so only the watched threads meet their limit.
  std::string chained =
      coin + "[actors.ann]\n[actors.bob]\n[variables]\nv0 = { per = 'actor', range = [0, 1] }\n";
  for (int i = 1; i <= 600; ++i)
    chained +=
        fmt::format("v{} = {{ per = 'actor', range = [0, 1], start = 'v{}[self] * 0.999' }}\n", i, i - 1);
  chained.replace(chained.find("1 - bias"), 8, "v600[self]");
  EXPECT_EQ(notes, "");
  EXPECT_FALSE(quicktest(chained).play.has_value());
  EXPECT_THAT(notes, testing::ContainsRegex("w:[0-9]+: over the limit of 500 starts"));
}

}  // namespace
}  // namespace oddsmith::run
