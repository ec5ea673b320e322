#include "oddsmith/os/spool.h"

#include <gtest/gtest.h>

#include <random>

#include "tests/support/program.h"

namespace oddsmith::os {
namespace {

TEST(Spool, HoldsWhatAStringWouldAndLeavesNoFile) {
  const test::ScratchFolder folder;
  Spool spool(folder.path(""));
  std::string plain;
  std::mt19937_64 random(1);
  for (int step = 0; step < 60; ++step) {
    const std::string part(random() % 1'500'000, static_cast<char>(step));
    spool.append(part);
    plain += part;
    if (step % 7 == 6) plain.resize(plain.size() - random() % (plain.size() / 3));
    spool.cut_to(plain.size());
    const std::size_t size = random() % (plain.size() / 4 + 1),
                      offset = plain.size() - size - random() % (plain.size() / 4 + 1);
    ASSERT_TRUE(spool.read(offset, size) == plain.substr(offset, size)) << step;
  }
  ASSERT_GT(plain.size(), 8'000'000);
  std::string sent;
  spool.send([&](std::string_view part) { sent += part; });
  EXPECT_TRUE(sent == plain);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path("")));
}

TEST(Spool, DoesWithoutItsFolder) {
  Spool spool("/no/such/folder");
  spool.append("first" + std::string(5 << 20, 'x'));
  EXPECT_EQ(spool.read(1, 5), "irstx");
}

}  // namespace
}  // namespace oddsmith::os
