// What is refused before play, and how it is said.
#include <gmock/gmock.h>

#include "oddsmith/base/error.h"
#include "tests/ink/reading.h"

namespace oddsmith::ink {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::string mistakes_in(std::string_view source, const Files& files = {}) {
  try {
    story_of(source, files);
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

// {0} is the number of each copy.
std::string copies(std::size_t count, std::string_view form) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += fmt::format(fmt::runtime(form), i);
  return text;
}

auto is_over(std::size_t limit, std::string_view what) {
  return HasSubstr(fmt::format("limit of {} {}", limit, what));
}

TEST(InkMistakes, HaveTheirFileLineAndCause) {
  for (const auto& [line, cause] : {std::pair("-> nowhere", "nowhere"),
                                    {"{missing}", "missing"},
                                    {"~ unmade = 1", "unmade"},
                                    {"~ fixed = 2", "fixed"},
                                    {"{pair(1)}", "pair"},
                                    {"-> pair(1, 2)", "function"},
                                    {"{1 + 2", "}"},
                                    {"{RANDOM(1)}", "RANDOM"}}) {
    EXPECT_THAT(mistakes_in(fmt::format("CONST fixed = 1\n{}\n== function pair(a, b)\n~ return a", line)),
                AllOf(StartsWith("main.ink:2:"), HasSubstr(cause)))
        << line;
  }
}

TEST(InkMistakes, AreAllGivenAtOnce) {
  EXPECT_THAT(mistakes_in("INCLUDE part.ink\n~ temp = \n{lost}\n", {{"part.ink", "== k\nFine\n-> gone"}}),
              AllOf(HasSubstr("main.ink:2:"), HasSubstr("main.ink:3:"), HasSubstr("part.ink:3:"),
                    HasSubstr("3 mistakes")));
}

TEST(InkMistakes, NameAMissingInclude) {
  EXPECT_EQ(mistakes_in("Hi\nINCLUDE gone.ink"), "main.ink:2: cannot include 'gone.ink': no such file");
}

TEST(InkMistakes, NameACircleOfIncludes) {
  EXPECT_THAT(mistakes_in("INCLUDE a.ink", {{"a.ink", "INCLUDE b.ink"}, {"b.ink", "\nINCLUDE ./a.ink"}}),
              AllOf(StartsWith("b.ink:2:"), HasSubstr("a.ink → b.ink → a.ink")));
}

TEST(InkLimits, BoundTheFiles) {
  EXPECT_THAT(mistakes_in(std::string(max_story_bytes + 1, 'a')), is_over(32, "MB"));
  EXPECT_THAT(mistakes_in(std::string(max_lines + 1, '\n')), is_over(max_lines, "lines"));
  EXPECT_THAT(mistakes_in(std::string(max_string_bytes + 1, 'a')), is_over(max_string_bytes, "bytes"));
  EXPECT_EQ(mistakes_in(copies(max_files - 1, "INCLUDE a.ink\n"), {{"a.ink", ""}}), "");
  EXPECT_THAT(mistakes_in(copies(max_files, "INCLUDE a.ink\n"), {{"a.ink", ""}}),
              is_over(max_files, "files"));
}

TEST(InkLimits, BoundNesting) {
  const std::size_t deep = max_nesting + 1;
  EXPECT_THAT(mistakes_in("~ temp t = " + copies(deep, "(") + "1" + copies(deep, ")")),
              is_over(max_nesting, "braces"));
  EXPECT_THAT(mistakes_in(copies(deep, "{{true:") + "a" + copies(deep, "}}")),
              is_over(max_nesting, "braces"));
  std::string weave;
  Files chain;
  for (std::size_t i = 1; i <= deep + 1; ++i) {
    weave += copies(i, "* ") + "a\n";
    chain[fmt::format("{}.ink", i)] = fmt::format("INCLUDE {}.ink", i + 1);
  }
  EXPECT_THAT(mistakes_in(weave), is_over(max_nesting, "choices"));
  EXPECT_THAT(mistakes_in("INCLUDE 1.ink", chain), is_over(max_nesting, "includes"));
  EXPECT_THAT(mistakes_in(copies(max_container_depth + 1, "- a\n")), is_over(max_container_depth, ""));
}

TEST(InkLimits, BoundTheNames) {
  EXPECT_THAT(mistakes_in(copies(max_places + 1, "== k{0}\n-> END\n")), is_over(max_places, "knots"));
  EXPECT_THAT(mistakes_in("LIST L = a" + copies(max_list_items, ", i{0}")),
              is_over(max_list_items, "list items"));
  EXPECT_THAT(mistakes_in(copies(max_temp_names + 1, "~ temp t{0} = 0\n")), is_over(max_temp_names, "names"));
}

}  // namespace
}  // namespace oddsmith::ink
