// Real avrdude talks through a pty to a real bootloader on a simulated chip. A pty has no DTR line and no
// baud rate, so the reset at the start and the presets' speeds are not tested.
#include <gmock/gmock.h>
#include <poll.h>
#include <pty.h>
#include <unistd.h>

#include <future>

#include "tests/cli/run_json.h"

namespace oddsmith::avr {
namespace {

class Pty {
 public:
  Pty() {
    termios raw{};
    cfmakeraw(&raw);
    if (openpty(&board_end_, &port_end_, nullptr, &raw, nullptr) != 0) throw std::runtime_error("no pty");
  }
  Pty(const Pty&) = delete;
  Pty& operator=(const Pty&) = delete;
  ~Pty() {
    close(board_end_);
    close(port_end_);
  }

  std::string port() const { return ttyname(port_end_); }

  void send(std::uint8_t byte) const { EXPECT_EQ(write(board_end_, &byte, 1), 1); }

  std::optional<std::uint8_t> receive() const {
    pollfd waiting{board_end_, POLLIN, 0};
    std::uint8_t byte = 0;
    if (poll(&waiting, 1, 10) <= 0 || read(board_end_, &byte, 1) != 1) return std::nullopt;
    return byte;
  }

 private:
  int board_end_ = -1;
  int port_end_ = -1;
};

void expect_flashing_works(const std::string& board) {
  const test::ScratchFolder folder;
  test::run_json({"firmware", "build", "--out", folder.path("built"), "--shift", "3"});
  const nlohmann::json flashed =
      test::run_json({"firmware", "flash", folder.path("built"), "--port", "simulated", "--board", board});
  EXPECT_EQ(flashed["frames_match"], true);
  EXPECT_EQ(flashed["frames"], 150);
  EXPECT_EQ(flashed["resets"], 0);
}

TEST(Flash, ThroughOptibootOnAnUno) { expect_flashing_works("uno"); }

TEST(Flash, ThroughTheOldNanosBootloader) { expect_flashing_works("nano-old"); }

// At the wrong baud rate, a board's replies are noise.
TEST(Flash, AdvisesWhenTheBoardMakesNoSense) {
  const Pty pty;
  auto flashing = std::async(std::launch::async,
                             [&] { return test::refusal({"firmware", "flash", "--port", pty.port()}); });
  while (flashing.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    if (pty.receive()) pty.send(0xE0);
  }
  EXPECT_THAT(flashing.get(), testing::HasSubstr("Try --board nano-old"));
}

TEST(Flash, AdvisesWhenThereIsNoPort) {
  const test::ScratchFolder folder;
  EXPECT_THAT(test::refusal({"firmware", "flash", "--port", folder.path("tty")}),
              testing::HasSubstr("there is no serial port"));
}

}  // namespace
}  // namespace oddsmith::avr
