// Runs the fuzzers' seeds, and the input of every fault that they found, without a fuzzer.
#include <gmock/gmock.h>

#include <filesystem>

#include "oddsmith/os/files.h"
#include "tests/fuzz/targets.h"
#include "tests/support/program.h"

namespace oddsmith::fuzz {

// Names the cases for CTest.
std::ostream& operator<<(std::ostream& out, const Target& target) { return out << target.name; }

namespace {

// Why the reader refuses the file; empty if it does not.
std::string refusal_of(const Target& target, const std::filesystem::path& file) {
  try {
    target.run(os::read_file(file, 1 << 20));
    return "";
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
}

class StoredInputs : public testing::TestWithParam<Target> {
 protected:
  static std::filesystem::directory_iterator files(const char* folder) {
    const std::filesystem::path corpora = test::source_path("tests/fuzz/corpus");
    return std::filesystem::directory_iterator(corpora / GetParam().name / folder);
  }
};

TEST_P(StoredInputs, AreAcceptedOrRefusedAsFiled) {
  for (const std::filesystem::directory_entry& file : files("accepted")) {
    SCOPED_TRACE(file.path());
    EXPECT_EQ(refusal_of(GetParam(), file), "");
  }
  for (const std::filesystem::directory_entry& file : files("refused")) {
    SCOPED_TRACE(file.path());
    EXPECT_NE(refusal_of(GetParam(), file), "");
  }
}

INSTANTIATE_TEST_SUITE_P(Fuzz, StoredInputs, testing::ValuesIn(targets));

TEST(StoredWorkbook, IsRefusedBeforeMemoryIsSetAsideForIt) {
  const std::string file = test::source_path("tests/fuzz/corpus/dice_log/refused/workbook_claims_4_gib");
  EXPECT_THAT(refusal_of({"dice_log", try_dice_log}, file), testing::HasSubstr("over the limit of 1 GiB"));
}

}  // namespace

}  // namespace oddsmith::fuzz
