// game.golden pins every sampler's stream and the saved form. Games depend on it: never update a line.
#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "tests/support/program.h"

namespace oddsmith::sampling {
namespace {

void expect_golden_draws(std::vector<std::string> command) {
  const test::ScratchFolder folder;
  command.insert(command.end(),
                 {"-std=c++17", "-fno-exceptions", "-fno-rtti", "-Wall", "-Wextra", "-Wpedantic",
                  "-Wconversion", "-Wshadow", "-Werror", "-I", test::source_path("src"),
                  test::source_path("examples/game.cpp"), "-o", folder.path("game")});
  const test::Finished build = test::run_program(command);
  ASSERT_EQ(build.status, 0) << build.err;
  std::ostringstream golden;
  golden << std::ifstream(test::source_path("tests/sampling/game.golden")).rdbuf();
  const test::Finished run = test::run_program({folder.path("game")});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.out, golden.str());
}

TEST(Game, DrawsTheGoldenStreamsWithGccAndFastMath) {
  expect_golden_draws({"g++", "-O2", "-march=native", "-ffast-math"});
}

TEST(Game, DrawsTheGoldenStreamsAfterTheMacrosOfWindowsAndWithoutInt128) {
  expect_golden_draws({"g++", "-O0", "-include", test::source_path("tests/sampling/like_windows.h")});
}

TEST(Game, DrawsTheGoldenStreamsWithClangAndLibcxx) {
  expect_golden_draws({ODDSMITH_CLANG, "-stdlib=libc++", "-O1", "-march=native", "-ffp-contract=fast"});
}

}  // namespace
}  // namespace oddsmith::sampling
