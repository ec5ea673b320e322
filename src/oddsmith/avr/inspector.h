// Follows a simulated Arduino's events beside the host's own run of the same table, and compares the two.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "firmware/stage.h"
#include "oddsmith/avr/harness/event.h"
#include "oddsmith/avr/waveform.h"
#include "oddsmith/table/firmware_result.h"
#include "oddsmith/table/run.h"

namespace oddsmith::avr {

struct SimulationRequest {
  std::uint64_t generations = 20;    // after the start
  std::uint32_t start = 0;           // how often the table has been powered up before
  std::optional<table::Board> from;  // put into the chip's memory in place of the first start
};

// A board as the firmware keeps it in SRAM.
std::vector<std::uint8_t> board_in_memory(const table::FirmwareSettings& settings, const table::Board& board);

Hookup hookup_for(const table::FirmwareBuild& build, const SimulationRequest& request);

class Inspector {
 public:
  Inspector(const table::FirmwareSettings& settings, const SimulationRequest& request);

  void take(const Event& event);
  std::uint64_t frames() const { return result_.frames; }
  table::Simulation finish();

 private:
  void take_stage(firmware::Stage stage, std::uint32_t cycle);
  void take_generation();
  void take_frame(const WireFrame& frame);
  void note_fault(const std::string& fault);

  table::FirmwareSettings settings_;
  SimulationRequest request_;
  table::Run host_;
  WaveformDecoder decoder_;
  table::Simulation result_;

  std::vector<std::uint8_t> memory_;  // of the board that is being reported
  table::Board shown_;
  std::deque<std::vector<std::uint8_t>> frames_due_;
  std::uint64_t boards_ = 0;
  std::uint64_t boots_ = 0;
  firmware::Stage stage_ = firmware::Stage::other;
  std::uint32_t stage_began_ = 0;
  std::uint32_t rule_cycles_ = 0;  // in this generation
  std::uint32_t frame_began_ = 0;
};

}  // namespace oddsmith::avr
