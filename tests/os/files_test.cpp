#include "oddsmith/os/files.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "tests/support/program.h"

namespace oddsmith::os {
namespace {

TEST(Files, WritingReplacesTheFileAndLeavesNoDraft) {
  const test::ScratchFolder folder;
  write_file(folder.write("a", "old"), "new");
  EXPECT_EQ(read_file(folder.path("a"), 3), "new");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path("")), {}), 1);
}

TEST(Files, FailuresNameThePathAndTheCause) {
  const test::ScratchFolder folder;
  const auto says = [](const char* text) {
    return testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(text));
  };
  EXPECT_THAT([&] { read_file(folder.path("absent"), 9); }, says("absent: No such file"));
  EXPECT_THAT([&] { read_file(folder.path(""), 9); }, says("Is a directory"));
  EXPECT_THAT([&] { read_file(folder.write("long", "1234"), 3); }, says("limit of 3 bytes"));
  EXPECT_THAT([&] { write_file(folder.path("no/folder"), "x"); }, says("no/folder: No such file"));
}

}  // namespace
}  // namespace oddsmith::os
