#include "oddsmith/io/sheet/delimited.h"

#include <gmock/gmock.h>

#include <random>

#include "oddsmith/io/sheet/line_reader.h"
#include "tests/support/memory_host.h"

namespace oddsmith::io {
namespace {

// Each row as "line:cell/cell ".
std::string delimited_rows(std::string_view text) {
  std::string rows;
  try {
    read_delimited(test::memory_input("rows.csv", std::string(text)), [&](const Row& row) {
      rows += std::to_string(row.line) + ":";
      for (const std::string_view cell : row.cells) rows.append(cell).push_back('/');
      rows.back() = ' ';
    });
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return rows;
}

TEST(Delimited, EverySeparatorAndLineEndingGivesTheSameRows) {
  for (const char* text : {"a,b\n1,2\n", "a;b\r\n1;2\r\n", "a\tb\r1\t2", "  a   b\n 1  2 \n", "a|b\n1 | 2\n",
                           "\xEF\xBB\xBF\"a\",\"b\"\n1,\t2,,\n", "a b\n\"1\" \"2\"\n"}) {
    EXPECT_EQ(delimited_rows(text), "1:a/b 2:1/2 ") << text;
  }
}

TEST(Delimited, ATitleOrADecimalCommaDoesNotChooseTheSeparator) {
  EXPECT_EQ(delimited_rows("Dice, mine\n1 2\n"), "1:Dice,/mine 2:1/2 ");
  EXPECT_EQ(delimited_rows("Loot of level 2\nlong sword,5\n"), "1:Loot of level 2 2:long sword/5 ");
  EXPECT_EQ(delimited_rows("a;1,5\nb;2,5\n"), "1:a/1,5 2:b/2,5 ");
  EXPECT_EQ(delimited_rows("sep=;\na,b\n"), "2:a,b ");
}

// A last line without its ending goes through the splitter that knows quotes.
TEST(Delimited, PlainLinesSplitAsTheSplitterSplitsThem) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    std::string text = std::string("sep=") + ",;\t |"[trial % 5] + "\n";
    for (std::size_t left = random() % (trial % 50 == 0 ? 400 : 12); left > 0; --left)
      text += "1a,;\t |! \xC3"[random() % 10];
    EXPECT_EQ(delimited_rows(text + (trial % 2 == 0 ? "\n" : "\r\n")), delimited_rows(text)) << text;
  }
}

TEST(Delimited, ALineThatRecursKeepsItsMeaningInAndOutOfQuotes) {
  EXPECT_EQ(delimited_rows("1,2\n1,2\n3,\"a\n1,2\nb\"\n3,\"a\nc\"\n1,2\n"),
            "1:1/2 2:1/2 3:3/a\n1,2\nb 6:3/a\nc 8:1/2 ");
}

TEST(Delimited, SkipsCommentsAndEmptyRowsButCountsTheirLines) {
  EXPECT_EQ(delimited_rows("# a,\"b\n\n,,\n#note\n#,x\n#1,2 # lucky\n#N/A,3\n,4\n"),
            "5:#/x 6:#1/2 7:#N/A/3 8:/4 ");
}

TEST(Delimited, QuotedCellsMayHoldSeparatorsAndLines) {
  EXPECT_EQ(delimited_rows("\"a,\n\n# \"\"b\",1\nc,2\n"), "1:a,\n\n# \"b/1 4:c/2 ");
}

TEST(Delimited, AQuoteThatEnclosesNoCellIsText) {
  EXPECT_EQ(delimited_rows("\"Lucky\" coin,5\nmarble,\"1,200\"\n"), "1:\"Lucky\" coin/5 2:marble/1,200 ");
  EXPECT_EQ(delimited_rows("\"marble\",5\n\"ruler 12\"\",3\n\"top\",1"),
            "1:marble/5 2:ruler 12\"/3 3:top/1 ");
  EXPECT_EQ(delimited_rows("monk,2\n\"Tis a bard,18\nmonk,6\n"), "1:monk/2 2:\"Tis a bard/18 3:monk/6 ");
  EXPECT_EQ(delimited_rows("a 6\" nail,2\na 9\" nail,1\n"), "1:a 6\" nail/2 2:a 9\" nail/1 ");
}

TEST(Delimited, TwoStrayQuotesDoNotSwallowTheRowsBetweenThem) {
  EXPECT_EQ(delimited_rows("\"Tis,18\nmonk,3\nruler 12\",5\n"), "1:\"Tis/18 2:monk/3 3:ruler 12\"/5 ");
  EXPECT_EQ(delimited_rows("monk,3\n\",4\n\",5\n"), "1:monk/3 2:\"/4 3:\"/5 ");
  EXPECT_EQ(delimited_rows("1,\"wow\r\n\r\n2\r\n3,ouch\"\r\n"), "1:1/\"wow 3:2 4:3/ouch\" ");
  EXPECT_EQ(delimited_rows("al,H\n\"bo,T\ncy\",H\n"), "1:al/H 2:\"bo/T 3:cy\"/H ");
}

TEST(Delimited, ACellWithLineBreaksIsNotTakenForRows) {
  EXPECT_EQ(delimited_rows("item,\"drop\nchance\",note\n"), "1:item/drop\nchance/note ");
  EXPECT_EQ(delimited_rows("a,1,x\nb,5,\"long\r\nsharp, shiny, old\"\n"),
            "1:a/1/x 2:b/5/long\nsharp, shiny, old ");
  EXPECT_EQ(delimited_rows("a,1\n\"Does:\n1. this\n2. that\",5\n"), "1:a/1 2:Does:\n1. this\n2. that/5 ");
  EXPECT_EQ(delimited_rows("1,2,a,3,4\n1,5,\"b\nc\",5,6\n"), "1:1/2/a/3/4 2:1/5/b\nc/5/6 ");
  std::string text;
  for (int i = 0; i < 30000; ++i) text += "\"a\nb\",1\n";
  const std::string rows = delimited_rows(text);
  EXPECT_EQ(std::ranges::count(rows, ':'), 30000);
}

TEST(Delimited, AccentsAreComposedAndOtherBytesAreKept) {
  EXPECT_EQ(delimited_rows("fe\u0301e,1\nf\u00e9e,2\n\"fe\u0301e\",3\nf\xE9,4\n"),
            "1:f\u00e9e/1 2:f\u00e9e/2 3:f\u00e9e/3 4:f\xE9/4 ");
  std::string apart, composed;
  for (int i = 0; i < 70000; ++i) {  // Seven bytes, so each place in the line meets the end of a read.
    apart += "fe\u0301,1\n";
    composed += "f\u00e9,1\n";
  }
  EXPECT_TRUE(delimited_rows(apart) == delimited_rows(composed));
}

TEST(Delimited, ANameOrAHeadingMayStartWithAHash) {
  EXPECT_EQ(delimited_rows("# of copies,item\n#1 fan mug,3\n"), "1:# of copies/item 2:#1 fan mug/3 ");
}

TEST(Delimited, CountsLinesAcrossItsBuffer) {
  std::string text;
  for (int i = 0; i < 70000; ++i) text += "1,2\r\n";  // Five bytes, so some CRLF straddles two reads.
  EXPECT_THAT(delimited_rows(text), testing::EndsWith(" 69999:1/2 70000:1/2 "));
}

TEST(Delimited, NamesTheLineOfWhatItCannotRead) {
  EXPECT_THAT(delimited_rows({"\xFF\xFE"
                              "1\0",
                              4}),
              testing::HasSubstr("rows.csv:1: this is UTF-16"));
  EXPECT_THAT(delimited_rows(std::string(max_row_bytes + 9, '1')).substr(0, 200),
              testing::HasSubstr("longer than the limit"));
}

}  // namespace
}  // namespace oddsmith::io
