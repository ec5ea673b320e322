#include <fmt/ranges.h>

#include "tests/cli/story_json.h"

namespace oddsmith::test {
namespace {

using testing::HasSubstr;

TEST(HtmlFlag, LeavesTheOutputAloneAndSaysWhatItSays) {
  const ScratchFolder folder;
  const std::vector<std::string> plain = {
      "threadtest", example_world("tavern"), "--samples", "2000", "--seed", "5"};
  std::vector<std::string> with_page = plain;
  with_page.insert(with_page.end(), {"--expect", "threadkiller<1%", "--html", folder.path("page.html")});
  const Finished run = run_oddsmith(with_page);
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, testing::StartsWith(run_oddsmith(plain).out));
  const std::string page = folder.read("page.html");
  for (const std::string label : {"Threadkiller: ", "Loopybooby: "}) {
    const std::size_t start = run.out.find(label) + label.size();
    EXPECT_THAT(page, HasSubstr(run.out.substr(start, run.out.find('\n', start) - start)));
  }
  EXPECT_THAT(page, HasSubstr("Made with seed 5"));
  EXPECT_THAT(page, HasSubstr("--samples 2000 --seed 5 --expect &apos;threadkiller&lt;1%&apos; --html "));
}

TEST(HtmlFlag, DrawsTheSmallestAndTheOddestResults) {
  const std::string still = "[verbs.wait]\n",
                    ends = "[verbs.end]\nending = true\n[contexts.c]\nverb = \"end\"\n";
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{"threadtest", "-", "--samples", "1"}, still},
      {{"threadtest", "-", "--samples", "1", "--measure", "0/0", "--measure", "1e30"}, ends},
      {{"threadtest", example_world("tavern"), "--samples", "9", "--max-events", "1"}, ""},
      {{"threadtest", example_world("tavern"), "--samples", "9", "--sweep", "tiring=1"}, ""},
      {{"quicktest", "-"}, still},
      {{"quicktest", "--option", "a=1", "--samples", "1"}, ""},
      {{"quicktest", "--option", "a=x", "--option", "b=k", "--sweep", "k=-1e30,1e30", "--samples", "9"}, ""},
      {{"odds", "weighted", "only=1"}, ""},
      {{"odds", "weighted", "a=1,b=1e-12,c=0", "--temperature", "0"}, ""},
      {{"odds", "weighted", "a=1,b=1e-12", "--temperature", "inf"}, ""},
      {{"odds", "accumulator", "50%"}, ""},
      {{"odds", "bag", "a=1,b=1"}, ""},
      {{"odds", "prd", "0.01%"}, ""},
      {{"odds", "normal", "--mean", "170", "--sd", "0"}, ""},
      {{"odds", "dice", "1d1"}, ""},
      {{"odds", "dice", "20d100"}, ""},
      {{"points", "plain", "--samples", "0"}, ""},
      {{"points", "plain", "--samples", "2", "--width", "1000"}, ""},
      {{"points", "r2", "--samples", "5000"}, ""},
      {{"audit", "-", "--dice", "d6", "--samples", "10"}, "3\n"},
      {{"audit", "-", "--dice", "4d6kh3", "--counts"}, "total,count\n3,5\n12,1000000000\n"},
      {{"table", "sweep", "--samples", "1", "--generations", "1", "--shift", "4", "--hot", "1", "--explode",
        "250"},
       ""}};
  for (auto [arguments, input] : cases) {
    SCOPED_TRACE(fmt::format("{}", fmt::join(arguments, " ")));
    arguments.insert(arguments.end(), {"--html", "-"});
    const Finished run = run_oddsmith(arguments, input);
    ASSERT_LE(run.status, 1) << run.err;
    EXPECT_THAT(run.out, testing::AllOf(testing::StartsWith("<!doctype html>"),
                                        HasSubstr("class=\"headline\""), testing::EndsWith("</html>\n")));
    const std::string drawn = run.out.substr(0, run.out.find("<footer>"));
    for (const char* bad : {"nan%", "nan\"", "nan,", "nan ", "inf%", "inf\"", "inf,"}) {
      EXPECT_EQ(drawn.find(bad), std::string::npos) << bad;
    }
  }
}

TEST(DotFlag, GraphvizDrawsEveryTransitionAndKeepsNamesAsTheyAre) {
  if (run_program({"sh", "-c", "command -v dot"}).status != 0) GTEST_SKIP() << "Graphviz is not installed";
  const std::vector<std::string> tavern = {"threadtest", example_world("tavern"), "--samples", "5000"};
  std::vector<std::string> arguments = tavern;
  arguments.insert(arguments.end(), {"--dot", "-"});
  const Finished drawn = run_program({"dot", "-Tdot_json"}, run_oddsmith(arguments).out);
  ASSERT_EQ(drawn.err, "");
  const auto graph = nlohmann::json::parse(drawn.out);
  EXPECT_EQ(graph["objects"].size(), 11);
  EXPECT_EQ(graph["edges"].size() + 1, run_json(tavern)["transitions"].size()) << "the start is no arrow";
  EXPECT_THAT(drawn.out,
              testing::AllOf(HasSubstr(R"(sulk\\nthreadkiller)"), HasSubstr(R"(punch\\nloopybooby)")));

  const std::string world =
      "[verbs.'a\"] \\N &lt; <b>\\']\nending = true\n[contexts.c]\nverb = 'a\"] \\N &lt; <b>\\'\n";
  const Finished odd = run_oddsmith({"threadtest", "-", "--samples", "1", "--dot", "-"}, world);
  EXPECT_THAT(run_program({"dot", "-Tsvg"}, odd.out).out,
              HasSubstr(R"(>a&quot;] \N &amp;lt; &lt;b&gt;\</text>)"));
}

}  // namespace
}  // namespace oddsmith::test
