#include "oddsmith/avr/inspector.h"

#include <algorithm>
#include <utility>

#include "firmware/layout.h"
#include "oddsmith/avr/fit.h"
#include "oddsmith/base/error.h"

namespace oddsmith::avr {
namespace {

table::RunRequest host_request(const table::FirmwareSettings& settings, const SimulationRequest& request) {
  if (request.from && request.from->size != settings.size)
    throw Error("the board is {} x {}, but the firmware is for {} x {}", request.from->size.width,
                request.from->size.height, settings.size.width, settings.size.height);
  return {settings.size, settings.rule, settings.start_cells, settings.seed, request.start, request.from};
}

}  // namespace

std::vector<std::uint8_t> board_in_memory(const table::FirmwareSettings& settings,
                                          const table::Board& board) {
  if (settings.baseline) return board.heats;
  const firmware::Layout layout{static_cast<std::uint16_t>(board.size.width),
                                static_cast<std::uint16_t>(board.size.height)};
  std::vector<std::uint8_t> bytes(layout.bytes());
  for (std::uint16_t y = 0; y < layout.height; ++y) {
    std::copy_n(board.row(y), layout.width, &bytes[layout.offset(0, y)]);
  }
  return bytes;
}

Hookup hookup_for(const table::FirmwareBuild& build, const SimulationRequest& request) {
  const table::FirmwareSettings& settings = build.settings;
  const PortPin pin = port_pin(settings.pin);
  const auto board_bytes =
      static_cast<std::uint32_t>(board_in_memory(settings, table::Board(settings.size)).size());
  return {static_cast<std::uint32_t>(pin.port),
          pin.bit,
          settings.knob_pin,
          board_bytes,
          build.static_bytes,
          request.start};
}

Inspector::Inspector(const table::FirmwareSettings& settings, const SimulationRequest& request)
    : settings_(settings),
      request_(request),
      host_(host_request(settings, request)),
      decoder_(table::timings.at(settings.timing)),
      shown_(settings.size) {
  if (!settings.baseline) result_.frames_match = true;
}

void Inspector::take(const Event& event) {
  switch (event.kind) {
    case EventKind::pulse:
      if (const auto frame = decoder_.add_pulse(event.cycle, event.value)) take_frame(*frame);
      break;
    case EventKind::stage: take_stage(static_cast<firmware::Stage>(event.value), event.cycle); break;
    case EventKind::board_byte: memory_.push_back(event.value); break;
    case EventKind::stack_bytes: result_.stack_bytes = event.value; break;
    case EventKind::power_ups:
      if (event.value != request_.start + 1) note_fault("the power-up was not counted once in the EEPROM");
      break;
  }
}

void Inspector::take_stage(firmware::Stage stage, std::uint32_t cycle) {
  using firmware::Stage;
  const std::uint32_t spent = cycle - std::exchange(stage_began_, cycle);
  const Stage ended = std::exchange(stage_, stage);
  if (ended == Stage::rule) rule_cycles_ += spent;
  if (ended == Stage::colour) result_.colour_cycles = std::max(result_.colour_cycles, spent);
  if (ended == Stage::reseed) result_.reseed_cycles = std::max(result_.reseed_cycles, spent);

  if (stage == Stage::generation) take_generation();
  if (stage == Stage::boot && ++boots_ > 1) {
    ++result_.resets;
    note_fault("the chip was reset");
  }
}

// The simulation ends on a board whose frames are not sent; its cells are checked all the same.
void Inspector::take_generation() {
  result_.rule_cycles = std::max(result_.rule_cycles, std::exchange(rule_cycles_, 0));
  const std::uint64_t generation = boards_++;
  if (generation != 0) host_.advance(1);
  const table::Board board = host_.board();
  if (std::exchange(memory_, {}) != board_in_memory(settings_, board)) {
    result_.cells_match = false;
    note_fault(fmt::format("generation {} differs from the host's", generation));
  }
  if (generation > request_.generations) return;

  result_.generations = generation;
  result_.reseeds = host_.reseeds();
  for (unsigned phase = 1; phase <= settings_.phases; ++phase) {
    const std::uint64_t frame = generation * settings_.phases + phase - 1;
    const std::uint8_t knob = settings_.has_knob ? knob_in_frame(frame) : settings_.fixed_knob;
    frames_due_.push_back(table::frame_bytes(settings_, shown_, board, phase, knob));
  }
  shown_ = board;
}

void Inspector::take_frame(const WireFrame& frame) {
  const std::uint64_t number = result_.frames++;
  const std::uint32_t period = frame.first_cycle - std::exchange(frame_began_, frame.first_cycle);
  if (number != 0) {
    result_.shortest_frame_cycles = number == 1 ? period : std::min(result_.shortest_frame_cycles, period);
    result_.longest_frame_cycles = std::max(result_.longest_frame_cycles, period);
  }
  result_.peak_milliamps = std::max(result_.peak_milliamps, table::milliamps(settings_, frame.bytes));
  if (!frame.fault.empty()) {
    result_.timing_ok = false;
    note_fault(fmt::format("frame {}: {}", number, frame.fault));
  }

  const bool matches = !frames_due_.empty() && frame.bits % 8 == 0 && frame.bytes == frames_due_.front();
  if (!frames_due_.empty()) frames_due_.pop_front();
  if (matches || settings_.baseline) return;
  result_.frames_match = false;
  note_fault(fmt::format("frame {} differs from the host's", number));
}

void Inspector::note_fault(const std::string& fault) {
  if (result_.first_fault.empty()) result_.first_fault = fault;
}

table::Simulation Inspector::finish() {
  if (const auto frame = decoder_.finish()) take_frame(*frame);
  const std::uint64_t wanted = (request_.generations + 1) * settings_.phases;
  if (result_.frames != wanted) {
    result_.frames_match = false;
    note_fault(fmt::format("the firmware sent {} frames, not {}", result_.frames, wanted));
  }
  if (settings_.baseline) return result_;

  // An instruction under way may delay the frame clock's interrupt by a few cycles.
  if (result_.longest_frame_cycles - result_.shortest_frame_cycles >= cycles_a_tick) {
    result_.timing_ok = false;
    note_fault("the frames are not evenly spaced");
  }
  if (result_.peak_milliamps > settings_.max_milliamps) note_fault("a frame is over the current limit");
  if (result_.stack_bytes > stack_reserve) note_fault("the stack outgrew its reserve");
  return result_;
}

}  // namespace oddsmith::avr
