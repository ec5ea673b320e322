#include "oddsmith/avr/simulate.h"

#include <gmock/gmock.h>

#include "oddsmith/avr/fit.h"
#include "oddsmith/io/board/board_file.h"
#include "tests/cli/run_json.h"

namespace oddsmith::avr {
namespace {

using table::FirmwareSettings;
using testing::HasSubstr;

// One phase a generation, since sending frames is what takes the simulator's time.
FirmwareSettings brisk_settings(table::Size size = {}) {
  FirmwareSettings settings;
  settings.size = size;
  settings.start_cells = table::start_cells_for(size, {});
  settings.chain = table::chain_by_rows(size, true);
  settings.phases = 1;
  return settings;
}

table::Simulation simulate(const Firmware& firmware, std::uint64_t generations,
                           std::optional<table::Board> from = {}, std::uint32_t start = 0) {
  static const Simulator simulator;
  return simulator.run(firmware, {generations, start, std::move(from)});
}

// Only the current limit's division depends on the heats. It takes longest when every bit of the quotient is
// 1: on a board that is all red and just over the limit.
TEST(Firmware, HoldsItsWorstCyclesAndSizes) {
  table::Board red;
  red.heats.assign(red.heats.size(), 255);
  const auto json =
      test::run_json({"firmware", "simulate", "--generations", "2", "--max-milliamps", "3149", "--from", "-"},
                     io::board_csv(red));
  EXPECT_EQ(json["frames_match"], true);
  EXPECT_EQ(json["frames"], 90);
  EXPECT_LE(json["rule_cycles"], 6333);
  EXPECT_LE(json["colour_cycles"], 5279);
  EXPECT_LE(json["flash_bytes"], 3576);
  EXPECT_LE(json["sram_bytes"], 750);
  EXPECT_LE(json["peak_milliamps"], 3149);
  EXPECT_EQ(json["frame_cycles"][0], json["frame_cycles"][1]);
}

TEST(Firmware, EqualsTheHostForAThousandGenerations) {
  const table::Simulation simulation = simulate(build_firmware(brisk_settings()), 1000, {}, 123'456);
  EXPECT_EQ(simulation.first_fault, "");
  EXPECT_EQ(simulation.generations, 1000U);
}

TEST(Firmware, TakesTheSameCyclesOnAnyBoard) {
  const Firmware firmware = build_firmware(brisk_settings());
  const std::uint32_t usual = simulate(firmware, 1).rule_cycles;
  for (const std::uint8_t heat : {1, 249, 255}) {
    table::Board board;
    board.heats.assign(board.heats.size(), heat);
    const table::Simulation simulation = simulate(firmware, 2, board);
    EXPECT_EQ(simulation.first_fault, "");
    EXPECT_NEAR(simulation.rule_cycles, usual, 1);  // branching on the result may take one more
  }
}

TEST(Firmware, FollowsEveryShiftWithinItsBudget) {
  for (std::uint8_t shift = 0; shift <= table::max_shift; ++shift) {
    FirmwareSettings settings = brisk_settings();
    settings.rule = {.explode = 255, .hot = 9, .shift = shift};
    const Firmware firmware = build_firmware(settings);
    table::Board board;
    for (std::size_t cell = 0; cell < board.heats.size(); ++cell)
      board.heats[cell] = cell < 60 ? 254 - cell : cell * cell % 64;
    const table::Simulation simulation = simulate(firmware, 12, board);
    EXPECT_EQ(simulation.first_fault, "") << +shift;
    EXPECT_LE(simulation.rule_cycles, 8223U);
  }
}

TEST(Firmware, MeetsEachTimingWithOtherPinsOrdersAndWirings) {
  const test::ScratchFolder folder;
  const std::string wiring = folder.write("wiring.csv", "6,1,2\n5,4,3\n7,9,8\n");
  for (std::vector<std::string> flags : std::vector<std::vector<std::string>>{
           {"--khz", "400", "--pin", "13", "--order", "grb", "--wiring", "rows", "--knob-pin", "A7"},
           {"--khz", "800-old", "--pin", "A0", "--order", "BRG", "--wiring", wiring, "--knob", "200"},
           {"--pin", "D1", "--order", "GBR", "--size", "1x1", "--seed", "18446744073709551615"}}) {
    flags.insert(flags.begin(), {"firmware", "simulate", "--generations", "40", "--phases", "3"});
    const auto json = test::run_json(flags);
    EXPECT_EQ(json["frames_match"], true);
    EXPECT_EQ(json["timing_ok"], true);
  }
}

TEST(Firmware, StaysEvenAtItsFastestWhileReseedingTheLargestBoards) {
  for (const table::Size size : {table::Size{22, 20}, {100, 3}, {1, 255}, {1, 1}}) {
    FirmwareSettings settings = brisk_settings(size);
    settings.rule = {.explode = 60, .hot = 2, .shift = 5};  // every start blows up at once
    settings.start_cells.fewest = settings.start_cells.most = size.cells();
    settings.max_milliamps = size.cells() + 20;
    settings.frames_a_second = fastest_frame_rate(settings);
    const table::Simulation simulation = simulate(build_firmware(settings), 6);
    EXPECT_EQ(simulation.first_fault, "") << size.width;
    EXPECT_EQ(simulation.reseeds, 3U);
  }
}

TEST(Firmware, TheBaselineFollowsTheSameRuleSlowly) {
  const auto json = test::run_json({"firmware", "simulate", "--baseline", "--generations", "2"});
  EXPECT_EQ(json["cells_match"], true);
  EXPECT_GT(json["rule_cycles"], 20'000);
  EXPECT_GT(json["colour_cycles"], 100'000);
}

TEST(Simulator, CatchesAFirmwareThatIsNotWhatItsSettingsSay) {
  const Firmware honest = build_firmware(brisk_settings());
  const auto fault_if = [&](auto change) {
    Firmware firmware = honest;
    change(firmware.build.settings);
    return simulate(firmware, 3).first_fault;
  };
  EXPECT_EQ(fault_if([](auto& said) { said.rule.shift = 3; }), "generation 1 differs from the host's");
  EXPECT_EQ(fault_if([](auto& said) { said.channels = {2, 1, 0}; }), "frame 0 differs from the host's");
  EXPECT_EQ(fault_if([](auto& said) { said.pin = 5; }), "the firmware sent 0 frames, not 4");
  EXPECT_THAT(fault_if([](auto& said) { said.timing = 2; }), HasSubstr("outside"));
}

TEST(Firmware, IsSimulatedFromTheFolderThatBuildWrote) {
  const test::ScratchFolder folder;
  const std::string out = folder.path("built");
  const auto built =
      test::run_json({"firmware", "build", "--out", out, "--size", "4x3", "--shift", "3", "--knob", "9"});
  EXPECT_EQ(test::run_json({"firmware", "simulate", out, "--generations", "1"})["settings"],
            built["settings"]);

  folder.write("built/table.elf", folder.read("built/table.hex"));
  EXPECT_THAT(test::refusal({"firmware", "simulate", out}), HasSubstr("not an ELF file"));
  folder.write("built/settings.h", "// a maker's own\n");
  EXPECT_THAT(test::refusal({"firmware", "build", "--out", out}),
              HasSubstr("give --out a new or empty folder"));
}

}  // namespace
}  // namespace oddsmith::avr
