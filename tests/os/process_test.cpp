#include "oddsmith/os/process.h"

#include <gmock/gmock.h>

#include <csignal>
#include <system_error>

namespace oddsmith::os {
namespace {

TEST(Process, HasItsInputAndKeepsItsStreamsApart) {
  const std::string more_than_a_pipe_holds(1 << 20, 'x');
  const Ended ended =
      run_process({"sh", "-c", "cat; echo oh >&2; exit 3"}, {.input = more_than_a_pipe_holds});
  EXPECT_EQ(ended.status, 3);
  EXPECT_TRUE(ended.out == more_than_a_pipe_holds);
  EXPECT_EQ(ended.err, "oh\n");
}

TEST(Process, TellsOfASignalAFailureAndAMissingProgram) {
  EXPECT_EQ(run_process({"sh", "-c", "kill -KILL $$"}).status, 128 + SIGKILL);
  EXPECT_EQ(process_output({"printf", "%s", "$(a) 'b'"}), "$(a) 'b'");
  EXPECT_THAT([] { process_output({"sh", "-c", "echo why >&2; false"}); },
              testing::ThrowsMessage<std::runtime_error>(testing::StartsWith("sh failed: why")));
  EXPECT_THROW(run_process({"/no/such/program"}), std::system_error);
}

TEST(Process, ThatWouldGoOnForEverEndsWhenItsReaderStopsOrThrows) {
  int first = 0;
  EXPECT_NE(run_process({"yes"}, {.read_output = [&](std::FILE* out) { first = std::fgetc(out); }}).status,
            0);
  EXPECT_EQ(first, 'y');
  const Launch throwing{.read_output = [](std::FILE*) { throw std::logic_error("enough"); }};
  EXPECT_THROW(run_process({"yes"}, throwing), std::logic_error);
}

}  // namespace
}  // namespace oddsmith::os
