#include "oddsmith/io/board/board_file.h"

#include <gmock/gmock.h>

#include "oddsmith/os/files.h"
#include "tests/support/program.h"

namespace oddsmith::io {
namespace {

template <class Read>
void expect_grid_refusal(Read read, std::string_view text, const std::string& words) {
  const test::ScratchFolder folder;
  EXPECT_THAT([&] { read(os::open_file(folder.write("grid.csv", text))); },
              testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(words)));
}

TEST(BoardFile, ReadsRowsAsPeopleSaveThem) {
  const test::ScratchFolder folder;
  for (const char* text :
       {"0,64,255\n1,2,3\n", "My table, 2nd try\r\n\r\n0,64,255\r\n1,2,3", "a;b;c\n0;64;255;\n1;2;3;\n",
        "  0  64 255\n    1   2   3\n", "0.0,6.4e+01,255.0\n1,2,3\n"}) {
    EXPECT_EQ(board_csv(read_board(os::open_file(folder.write("board.csv", text)))), "0,64,255\n1,2,3\n")
        << text;
  }
}

TEST(BoardFile, NamesTheLineAndTheCause) {
  expect_grid_refusal(read_board, "1,2\n3,256\n", "grid.csv:2: column 2 is '256'");
  expect_grid_refusal(read_board, "1,O\n3,4\n", "grid.csv:1: column 2 is 'O'");
  expect_grid_refusal(read_board, "-1\n2\n", "grid.csv:1: column 1 is '-1'");
  expect_grid_refusal(read_board, "1,2.5\n", "a whole number from 0 to 255");
  expect_grid_refusal(read_board, "1,2,3\n4,5\n", "grid.csv:2: this row is 2 wide, but the first is 3");
  expect_grid_refusal(read_board, "heat\n", "no rows of numbers");
}

TEST(WiringFile, CountsFromZeroOrOne) {
  const test::ScratchFolder folder;
  for (const char* text : {"0,3,4\n1,2,5\n", "1,4,5\n2,3,6\n"}) {
    EXPECT_THAT(read_wiring(os::open_file(folder.write("wiring.csv", text))).chain,
                testing::ElementsAre(0, 3, 4, 1, 2, 5));
  }
  expect_grid_refusal(read_wiring, "1,2\n2,4\n",
                      "row 2, column 1 is LED 2, but each of 1 to 4 must appear once");
  expect_grid_refusal(read_wiring, "0,1\n2,4\n", "is LED 4");
}

}  // namespace
}  // namespace oddsmith::io
