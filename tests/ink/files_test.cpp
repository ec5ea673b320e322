// Includes, and compiled JSON.
#include <gmock/gmock.h>

#include "oddsmith/base/error.h"
#include "tests/ink/reading.h"

namespace oddsmith::ink {
namespace {

TEST(InkFiles, AreIncludedFromTheMainFilesFolder) {
  const Files files = {{"parts/a.ink", "INCLUDE parts/b.ink\nA\n== k\nK{n}\n-> END"},
                       {"parts/b.ink", "VAR n = 3\nB"}};
  EXPECT_EQ(read(story_of("INCLUDE parts/a.ink\nMain\n-> k", files)), "B\nA\nMain\nK3\n");
}

TEST(InkFiles, MayHaveAByteOrderMarkAndCarriageReturns) {
  EXPECT_EQ(read("\xEF\xBB\xBFOne\r\nTwo\r\n"), "One\nTwo\n");
}

TEST(CompiledInk, HasVariablesAndFunctions) {
  EXPECT_EQ(read(story_of_json(R"json({"inkVersion": 21, "listDefs": {}, "root": [
    ["^Twice ", "ev", {"VAR?": "n"}, {"f()": "twice"}, "out", "/ev", "\n", "end", null], "done",
    {"twice": [{"temp=": "x"}, "ev", {"VAR?": "x"}, 2, "*", "/ev", "~ret", null],
     "global decl": ["ev", 21, {"VAR=": "n"}, "/ev", "end", null]}]})json")),
            "Twice 42\n");
}

TEST(CompiledInk, HasChoicesAndLists) {
  EXPECT_EQ(read(story_of_json(R"json({"inkVersion": 21, "listDefs": {"L": {"a": 1, "b": 2}}, "root": [
    ["ev", "str", "^Go", "/str", "/ev", {"*": "0.c-0", "flg": 20},
     {"c-0": ["ev", {"list": {"L.b": 2}}, "LIST_ALL", "out", "/ev", "\n", "end", {"#f": 5}]}], "done", null]})json"),
                 {1}),
            "[Go]\na, b\n");
}

TEST(CompiledInk, IsRefusedIfItIsTooOldOrBroken) {
  EXPECT_EQ(read(story_of_json(R"({"inkVersion": 18, "root": ["^Old", "\n", "done", null]})")), "Old\n");
  EXPECT_THROW(story_of_json(R"({"inkVersion": 17, "root": ["done", null]})"), Error);
  EXPECT_THROW(story_of_json(R"({"inkVersion": 21})"), Error);
  EXPECT_THROW(story_of_json(R"({"inkVersion": 21, "root": ["no such command", null]})"), Error);
  EXPECT_THROW(story_of_json(R"({"inkVersion": 21, "root": [)"), Error);
  EXPECT_THROW(story_of_json(R"({"inkVersion": 21, "root": )" + std::string(100'000, '[')), Error);
}

}  // namespace
}  // namespace oddsmith::ink
