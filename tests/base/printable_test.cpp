#include "oddsmith/base/printable.h"

#include <gtest/gtest.h>

namespace oddsmith {
namespace {

TEST(Printable, KeepsEveryScriptAndJoinedEmoji) {
  const std::string words = "fée 怒り שלום می\u200cرود 👩\u200d🚀 ~ \u00a0";
  EXPECT_EQ(printable(words), words);
  EXPECT_EQ(with_unicode_escapes(words), words);
}

TEST(Printable, ShowsWhereAControlOrAMarkOfDirectionWas) {
  // NOLINTNEXTLINE(misc-misleading-bidirectional)
  for (const std::string odd : {"\a", "\x1b", "\x7f", "\u0080", "\u009b", "\u061c", "\u200e", "\u200f",
                                "\u202a", "\u202e", "\u2066", "\u2069"})
    EXPECT_EQ(printable("a" + odd + "z"), "a\ufffdz");
  EXPECT_EQ(printable(std::string(1, '\0')), "\ufffd");
  EXPECT_EQ(printable("a\tb\r\nc\u0085d\u2028e"), "a b  c d e");
  EXPECT_EQ(printable_lines("a\tb\r\nc"), "a b \nc");
}

TEST(Printable, FindsOneAnywhereInALongText) {
  for (std::size_t at = 0; at <= 200; ++at) {
    for (const char* odd : {"\x1b", "\x7f", "\u200f"})
      EXPECT_EQ(printable(std::string(200, 'a').insert(at, odd)), std::string(200, 'a').insert(at, "\ufffd"));
  }
}

TEST(Printable, ReplacesBytesThatAreNotUtf8AndNoOthers) {
  EXPECT_EQ(printable("caf\xe9s"), "caf\ufffds");
  EXPECT_EQ(printable("\x9b[2J"), "\ufffd[2J");
  EXPECT_EQ(printable("\xc0\x9b"), "\ufffd\ufffd") << "an overlong ESC";
  EXPECT_EQ(printable("x\xe2\x80"), "x\ufffd\ufffd");
}

TEST(Printable, EscapesAsJsonAndTomlDo) {
  EXPECT_EQ(with_unicode_escapes("é\x7f\u009b\u200f\n"), "é\\u007f\\u009b\\u200f\n");
}

}  // namespace
}  // namespace oddsmith
