#include "workbench/engine/desk.h"

#include <gmock/gmock.h>

#include "oddsmith/base/numbers.h"

namespace oddsmith::workbench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// The page's side of the calls, for a story that is the first of its files.
class Page {
 public:
  Page(std::initializer_list<std::pair<std::string, std::string>> files) : story_(files.begin()->first) {
    Json list = Json::array();
    for (const auto& [path, text] : files)
      list.push_back({{"path", path}, {"bytes", Json::binary({text.begin(), text.end()})}});
    ask("files", {{"files", list}});
  }

  Json reply(const char* name, const Json& call = Json::object()) {
    Json whole = {{"name", name}, {"story", story_}, {"flags", Json::array()}};
    whole.update(call);
    return desk_.answer(whole);
  }
  Json ask(const char* name, const Json& call = Json::object()) { return reply(name, call).at("answer"); }

  // What look and explain take.
  Json played(std::uint64_t threads) {
    return {{"threads", threads}, {"tallies", {ask("play", {{"begin", 0}, {"end", threads}})["tally"]}}};
  }

 private:
  Desk desk_{[](std::string_view name) { return lower_case(name); }};
  std::string story_;
};

std::string span_text(const Json& span) {
  return fmt::format("{}:{}: {}«{}»", span.at("file").get<std::string>(), span.at("line").get<int>(),
                     span.at("before").get<std::string>(), span.at("marked").get<std::string>());
}

std::vector<std::string> spans_of(const Json& list) {
  std::vector<std::string> texts;
  for (const Json& item : list)
    texts.push_back(item.at("span").is_null() ? "nowhere" : span_text(item["span"]));
  return texts;
}

std::vector<std::string> mistakes_in(const std::string& name, const std::string& text) {
  return spans_of(Page{{name, text}}.reply("read").at("problems"));
}

TEST(Desk, MarksTheWordOfAFormulaThatIsWrong) {
  EXPECT_THAT(mistakes_in("w.toml", "[verbs.a]\r\nscene = { when = \"when\" }\r\n"),
              ElementsAre("w.toml:2: scene = { when = \"«when»"));
  EXPECT_THAT(mistakes_in("w.toml", "\uFEFFverbs.'é' = { attraction = '2 × oops' }"),
              ElementsAre("w.toml:1: verbs.'é' = { attraction = '2 × «oops»"));
  EXPECT_THAT(mistakes_in("w.toml", "[verbs.a]\nattraction = \"\"\"\n  1 +\n  2 * oops\n\"\"\"\n"),
              ElementsAre("w.toml:4:   2 * «oops»"));
  EXPECT_THAT(mistakes_in("w.toml", "[verbs.a]\nattraction = '''1 +\n oops'''\n"),
              ElementsAre("w.toml:3:  «oops»"));
}

TEST(Desk, MarksAtLeastTheLineOfAnyOtherMistake) {
  EXPECT_THAT(mistakes_in("w.toml", "[verbs.a]\n  attraction = \"1 +\\toops\"\n"),
              ElementsAre("w.toml:2:   «attraction = \"1 +\\toops\"»"));
  EXPECT_THAT(mistakes_in("w.toml", "title = \"é\" x\n"), ElementsAre("w.toml:1: title = \"é\" «x»"));
  EXPECT_THAT(mistakes_in("dir/a: 1.ink", "-> one\n\t-> two\n"),
              ElementsAre("dir/a: 1.ink:1: «-> one»", "dir/a: 1.ink:2: \t«-> two»"));
}

TEST(Desk, NamesTheSettingThatIsWrong) {
  Page page = {{"a.ink", "Hello."}};
  const Json call = {{"flags", Json::array({Json::array({"--seed", "many"})})}, {"begin", 0}, {"end", 1}};
  EXPECT_THAT(page.reply("play", call)["problems"][0]["message"].get<std::string>(), HasSubstr("--seed"));
}

TEST(Desk, FindsWhereEachDialIsWritten) {
  Page world = {{"w.toml", "constants = { \"é\" = 1_000, b = -2e-1 } # c\n[verbs.a]\n"}};
  EXPECT_THAT(spans_of(world.ask("read")["dials"]),
              ElementsAre("w.toml:1: constants = { \"é\" = «1_000»",
                          "w.toml:1: constants = { \"é\" = 1_000, b = «-2e-1»"));
  Page ink({{"main.ink",
             "INCLUDE b.ink\nVAR name = \"x\"\n/*\nVAR twice = 1\n*/\nVAR twice = 2\n{name}{twice}{luck}"},
            {"B.ink", "  VAR\tluck=0.5 // of 1"}});
  EXPECT_THAT(spans_of(ink.ask("read")["dials"]),
              testing::UnorderedElementsAre("B.ink:1:   VAR\tluck=«0.5»", "nowhere"));
}

TEST(Desk, TakesTheLargestWrittenStoryForTheMainOneThoughItHasAMistake) {
  const Json found =
      Page({{"a_scratch.ink", "Just a note to myself."},
            {"chapter.ink", "== one\nA good many words are in this chapter.\n-> END"},
            {"main.ink", "INCLUDE chapter.ink\n-> two"},
            {"main.json", R"({"inkVersion": 21, "root": [], "padding": ")" + std::string(500, ' ') + "\"}"},
            {"settings.toml", "volume = 3"}})
          .ask("survey");
  EXPECT_EQ(found["stories"], Json({"main.ink", "a_scratch.ink", "main.json"}));
  EXPECT_EQ(found["parts"], Json({"chapter.ink"}));
}

// One thread in `odds` comes to `spin`, and stays there.
std::string wheel(int odds) {
  return fmt::format(R"([verbs.spin]
roles = [{{ options = [{{ verb = "spin" }}] }}]
[verbs.rest]
ending = true
[verbs.start]
[[verbs.start.roles]]
choose = "weighted"
options = [
  {{ verb = "spin", inclination = 1 }},
  {{ verb = "rest", inclination = {} }},
]
[contexts.first]
verb = "start"
)",
                     odds - 1);
}

std::map<int, Json> margin_of(Page& page, std::uint64_t threads) {
  std::map<int, Json> marks;
  const Json explained = page.ask("explain", page.played(threads));
  for (const Json& mark : explained["margin"]) marks[mark["place"]["line"]] = mark;
  return marks;
}

TEST(Desk, AWorldsMarginCountsThreadsAndNotEvents) {
  Page page = {{"w.toml", wheel(4)}};
  const std::map<int, Json> marks = margin_of(page, 4000);
  EXPECT_NEAR(marks.at(1)["share"].get<double>(), 0.25, 0.1);
  EXPECT_THAT(marks.at(1)["label"].get<std::string>(), testing::StartsWith("≈"));
  EXPECT_THAT(marks.at(1)["note"].get<std::string>(), HasSubstr("go round here"));
  // What comes once in a thread is counted in all of them.
  const Json odds = page.ask("look", page.played(4000))["odds"];
  EXPECT_EQ(marks.at(3)["share"], odds["outcomes"][0]["share"]);
  EXPECT_EQ(marks.at(9)["share"], odds["outcomes"][1]["share"]);
}

TEST(Desk, ARareLoopDoesNotPassForACommonLine) {
  Page page = {{"w.toml", wheel(100'000)}};
  const Json spin = margin_of(page, 400'000).at(1);
  EXPECT_GT(spin["share"], 0);
  EXPECT_LT(spin["share"], 0.001);
}

TEST(Desk, AnotherSuchThreadIsTheNextOrElseTheFirst) {
  Page page = {{"w.toml", wheel(4)}};
  const Json flags = Json::array({Json::array({"--samples", "60"}), Json::array({"--max-events", "5"})});
  std::vector<int> looping;
  for (int thread = 0; thread < 60; ++thread) {
    if (page.ask("replay", {{"flags", flags}, {"thread", thread}})["end"]["kind"] == "loopybooby")
      looping.push_back(thread);
  }
  ASSERT_GT(looping.size(), 5);
  for (std::size_t i = 0; i < looping.size(); ++i) {
    const Json next =
        page.ask("replay", {{"flags", flags}, {"like", "loopybooby"}, {"thread", looping[i] + 1}});
    EXPECT_EQ(next["thread"], looping[(i + 1) % looping.size()]);
  }
}

}  // namespace
}  // namespace oddsmith::workbench
