#include <fstream>

#include "tests/cli/story_json.h"

namespace oddsmith::test {
namespace {

std::string example_with(const std::string& name, const std::string& from, const std::string& to) {
  std::stringstream text;
  text << std::ifstream(source_path("examples/" + name)).rdbuf();
  return text.str().replace(text.str().find(from), from.size(), to);
}

TEST(CompareCommand, GivesTheSpidersChangeFromAPipe) {
  const nlohmann::json json = run_json({"compare", "-", example_world("spider")},
                                       example_with("spider.toml", "bagged = 0", "bagged = 1"));
  const double truth = 145071.0 / 823543 - 243.0 / 8192;
  ASSERT_EQ(json["outcomes"].size(), 2U);
  for (const nlohmann::json& outcome : json["outcomes"])
    EXPECT_NEAR(outcome["change"].get<double>(), outcome["name"] == "death" ? truth : -truth, 0.0015);
  EXPECT_EQ(json["old"]["file"], "standard input");
  EXPECT_THAT(refusal({"compare", "-", "-"}), testing::HasSubstr("only one"));
}

TEST(CompareCommand, TakesInkSourceFromAPipeAndStoriesOfTwoKinds) {
  const std::string ink = source_path("examples/lighthouse.ink");
  const nlohmann::json json =
      run_json({"compare", "-", ink, "--samples", "5k"},
               example_with("lighthouse.ink", "SHIP_ARRIVES = 4", "SHIP_ARRIVES = 2"), 1);
  EXPECT_EQ(json["failures"][0]["name"], "tower");
  EXPECT_THAT(json["failures"][0]["why"][0]["reason"].get<std::string>(),
              testing::HasSubstr("ran out of content"));
  refusal({"compare", "-", ink}, "");

  const nlohmann::json mixed = run_json({"compare", "-", ink, "--samples", "5k", "--chance", "shipped"},
                                        example_with("spider.toml", "bagged = 0", "bagged = 1"), 1);
  EXPECT_EQ(mixed["old"]["context"], "ambush");
  EXPECT_EQ(mixed["new"]["chance"], "shipped");
}

TEST(CompareCommand, GivesTheSameBytesOnAnyMachine) {
  expect_same_bytes_on_any_machine({"compare", example_world("tavern"), example_world("suitors"), "--measure",
                                    "events", "--max-events", "50"});
}

TEST(CompareCommand, CtrlCGivesWhatThereIs) {
  const nlohmann::json json = interrupted_json({"compare", example_world("spider"), example_world("spider")});
  EXPECT_EQ(json["partial"], true);
  EXPECT_GT(json["samples"], 0);
  EXPECT_EQ(json["changed"]["count"], 0);
}

TEST(CompareCommand, ANameStaysTextInEveryForm) {
  const std::string world = R"toml(
[verbs]
go.roles.options = [{ verb = "<img src=x>|`@you\n# \u001b[2J" }]
"<img src=x>|`@you\n# \u001b[2J" = {}
[contexts.start]
verb = "go"
)toml";
  const auto shown = [&](const std::vector<std::string>& flags) {
    std::vector<std::string> arguments = {"compare", example_world("spider"), "-", "--samples", "100"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    const Finished run = run_oddsmith(arguments, world);
    EXPECT_EQ(run.status, 1) << run.err;
    EXPECT_THAT(run.out,
                testing::Not(testing::AnyOf(testing::HasSubstr("\x1b"), testing::HasSubstr("you\n"))));
    return run.out;
  };
  EXPECT_THAT(shown({}), testing::HasSubstr("New threadkiller: <img src=x>|`@you # "));
  EXPECT_THAT(shown({"--html", "-"}), testing::Not(testing::HasSubstr("<img")));
  const std::string markdown = shown({"--markdown"});
  EXPECT_EQ(markdown, shown({"--markdown", "-"}));
  EXPECT_THAT(markdown, testing::HasSubstr("| threadkiller | <code>&#60;img src=x&#62;&#124;&#96;&#64;you"));
  EXPECT_THAT(markdown, testing::Not(testing::AnyOf(testing::HasSubstr("<img"), testing::HasSubstr("@you"))));
  EXPECT_THAT(refusal({"compare", "a", "b", "--markdown", "--json"}),
              testing::HasSubstr("both need standard output"));
}

}  // namespace
}  // namespace oddsmith::test
