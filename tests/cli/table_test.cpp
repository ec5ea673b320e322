#include <gmock/gmock.h>

#include "tests/cli/run_json.h"

namespace oddsmith::test {
namespace {

using testing::HasSubstr;

TEST(TableCommand, RunStepsABoardFromStandardInput) {
  const auto json = run_json({"table", "run", "--from", "-", "--generations", "1"}, "0,0,0\n0,64,0\n0,0,0\n");
  EXPECT_EQ(json["cells"].dump(), "[[0,4,4],[4,64,4],[0,4,4]]");
}

TEST(TableCommand, ASavedBoardCarriesOn) {
  const ScratchFolder folder;
  run_json({"table", "run", "--generations", "40", "--out", folder.path("board.csv")});
  EXPECT_EQ(run_json({"table", "run", "--from", folder.path("board.csv"), "--generations", "60"})["cells"],
            run_json({"table", "run", "--simd", "scalar"})["cells"]);
}

TEST(TableCommand, RowAndColumnNumbersAreNotTakenForHeats) {
  const std::string headed = "0,1,2,3\n0,64,0,0\n";
  EXPECT_THAT(refusal({"table", "run", "--from", "-"}, headed), HasSubstr("first row counts up"));
  EXPECT_THAT(refusal({"table", "run", "--from", "-"}, "1,0\n2,64\n3,0\n4,0\n"), HasSubstr("first column"));
  EXPECT_EQ(run_json({"table", "run", "--from", "-", "--size", "4x2", "--generations", "0"}, headed)["cells"]
                .dump(),
            "[[0,1,2,3],[0,64,0,0]]");
}

TEST(TableCommand, ASweepsExampleMeetsThatFateInARun) {
  const auto sweep =
      run_json({"table", "sweep", "--shift", "2:4:2", "--hot", "1", "--explode", "250", "--samples", "99"});
  ASSERT_EQ(sweep["settings"].size(), 2U);
  EXPECT_EQ(sweep["settings"][0]["shift"], 4);
  const auto& deaths = sweep["settings"][1]["outcomes"][1];
  ASSERT_EQ(deaths["name"], "dies");
  const auto run = run_json({"table", "run", "--shift", "2", "--start", deaths["example"].dump(),
                             "--no-reseed", "--generations", "1e18"});
  EXPECT_EQ(run["state"], "dead");
}

TEST(TableCommand, TheLiveViewGivesTheScreenBack) {
  const Finished run =
      run_oddsmith({"table", "run", "--live", "--generations", "2", "--phases", "2", "--fps", "255"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, HasSubstr("Generation 2, 0 reseeds"));
  EXPECT_THAT(run.out, HasSubstr("\033[?25h\033[?1049l15 x 10 hexagons"));
}

TEST(TableCommand, RenderWritesAGif) {
  const ScratchFolder folder;
  EXPECT_EQ(run_json({"table", "render", "--gif", folder.path("t.gif"), "--generations", "1"})["frames"], 60);
  EXPECT_THAT(folder.read("t.gif"), testing::StartsWith("GIF89a"));
  EXPECT_THAT(refusal({"table", "render", "--gif", folder.path("t.gif"), "--generations", "1e9"}),
              HasSubstr("over the limits"));
}

TEST(TableCommand, RefusesBadSettings) {
  EXPECT_THAT(refusal({"table", "run", "--size", "0x5"}), HasSubstr("outside the limits"));
  EXPECT_THAT(refusal({"table", "run", "--shift", "11"}), HasSubstr("11 is not from 0 to 10"));
  EXPECT_THAT(refusal({"table", "run", "--size", "3x3", "--from", "-"}, "1,2\n"),
              HasSubstr("the file holds 2x1"));
  EXPECT_THAT(refusal({"table", "sweep", "--hot", "9:3"}), HasSubstr("not a range"));
  EXPECT_THAT(refusal({"table", "sweep", "--size", "512x512"}), HasSubstr("65536 cells"));
}

TEST(FirmwareCommand, RefusesWhatCannotWorkBeforeItNeedsAnyTool) {
  EXPECT_THAT(refusal({"firmware", "build", "--size", "30x30"}), HasSubstr("needs 3944 bytes of SRAM"));
  EXPECT_THAT(refusal({"firmware", "build", "--pin", "A0"}), HasSubstr("both on A0"));
  EXPECT_THAT(refusal({"firmware", "build", "--pin", "A6"}), HasSubstr("D0 to D13 or A0 to A5"));
  EXPECT_THAT(refusal({"firmware", "build", "--knob-pin", "D3"}), HasSubstr("analog pins A0 to A7"));
  EXPECT_THAT(refusal({"firmware", "build", "--wiring", "snake"}), HasSubstr("not zigzag, rows or a file"));
  EXPECT_THAT(refusal({"firmware", "build", "--order", "RGG"}), HasSubstr("not an order"));
  EXPECT_THAT(refusal({"firmware", "build", "--fps", "200"}), HasSubstr("frames a second, not 200"));
  EXPECT_THAT(refusal({"firmware", "build", "--max-milliamps", "100"}), HasSubstr("leaves no light"));
  EXPECT_THAT(refusal({"firmware", "simulate", "folder", "--shift", "3"}), HasSubstr("--shift cannot apply"));
}

TEST(FirmwareCommand, SaysWhatToInstall) {
  const ScratchFolder empty;
  const Finished run = run_program({"env", "PATH=" + empty.path(""), oddsmith_path(), "firmware", "build"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("apt install gcc-avr avr-libc"));
}

}  // namespace
}  // namespace oddsmith::test
