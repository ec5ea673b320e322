// One table for the rule wherever it runs. `cycles/cell` is exact on the AVR; on the host it is time at the
// CPU's nominal clock. `speedup` is over the first row of the group, which is that group's peer.
#include <benchmark/benchmark.h>

#include <chrono>
#include <exception>
#include <map>
#include <string>

#include "oddsmith/avr/simulate.h"
#include "oddsmith/simd/targets.h"
#include "oddsmith/table/reference.h"
#include "oddsmith/table/stepper.h"
#include "oddsmith/table/sweep.h"

namespace oddsmith::table {
namespace {

constexpr Size large{512, 512};
constexpr std::uint64_t generations = 1024;

void report_rate(benchmark::State& state, const std::string& group, bool is_peer, double cells_a_second,
                 double hertz) {
  static std::map<std::string, double> peer_rates;
  if (is_peer) peer_rates[group] = cells_a_second;
  state.counters["cells/s"] = cells_a_second;
  state.counters["cycles/cell"] = hertz / cells_a_second;
  state.counters["speedup"] = peer_rates.contains(group) ? cells_a_second / peer_rates[group] : 0;
}

// `work` returns how many cells it stepped.
template <class Work>
void time_host(benchmark::State& state, const std::string& group, bool is_peer, Work work) {
  double cells = 0;
  const auto began = std::chrono::steady_clock::now();
  while (state.KeepRunning()) cells += work();
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - began;
  report_rate(state, group, is_peer, cells / elapsed.count(), benchmark::CPUInfo::Get().cycles_per_second);
}

Board first_start(Size size) {
  StartRandom random(1, 0);
  return random_start(random, start_cells_for(size, {}), size);
}

void neighbour_table(benchmark::State& state, const std::string& group, Size size) {
  Board board = first_start(size);
  ReferenceStepper stepper(size, {});
  time_host(state, group, true, [&] { return stepper.step(board) ? size.cells() : 0; });
}

void one_board(benchmark::State& state, const std::string& target, unsigned jobs) {
  simd::select_target(target);
  Stepper stepper(large, {}, jobs);
  stepper.load(first_start(large));
  time_host(state, "512x512", false, [&] { return stepper.advance(generations) * large.cells(); });
}

// A whole sweep: seeding the boards and looking for repeats are timed too.
void many_boards(benchmark::State& state, const std::string& target, unsigned jobs) {
  simd::select_target(target);
  const SweepRequest request{{}, {Rule{}}, std::nullopt, 1, 4 * generations};
  const parallel::Range starts{0, 512 * (jobs == 0 ? parallel::available_cores() : jobs)};
  time_host(state, "15x10", false, [&] {
    return sweep(request, starts, {.jobs = jobs}).tallies[0].lifetimes * request.size.cells();
  });
}

void on_the_avr(benchmark::State& state, bool baseline) try {
  FirmwareSettings settings;
  settings.chain = chain_by_rows(settings.size, true);
  settings.baseline = baseline;
  Simulation simulation;
  while (state.KeepRunning())
    simulation = avr::Simulator().run(avr::build_firmware(settings), {30, 0, std::nullopt});
  const auto cells = static_cast<double>(settings.size.cells());
  report_rate(state, "avr", baseline, avr_hertz * cells / simulation.rule_cycles, avr_hertz);
  state.SetLabel("colour: " + std::to_string(simulation.colour_cycles) + " cycles a frame");
} catch (const std::exception& error) {
  state.SkipWithError(error.what());
}

template <class Body>
auto* add_row(const std::string& name, const Body& body) {
  return benchmark::RegisterBenchmark(name.c_str(), body)->UseRealTime();
}

bool add_rows() {
  add_row("avr/baseline", [](auto& state) { on_the_avr(state, true); })->Iterations(1);
  add_row("avr/tuned", [](auto& state) { on_the_avr(state, false); })->Iterations(1);
  const auto add_group = [](const std::string& group, Size size, auto vector_way) {
    add_row(group + "/neighbour_table", [=](auto& state) { neighbour_table(state, group, size); });
    for (const std::string& target : simd::available_targets()) {
      if (target != "scalar")
        add_row((group + "/").append(target), [=](auto& state) { vector_way(state, target, 1); });
    }
    add_row(group + "/all_cores", [=](auto& state) { vector_way(state, "auto", 0); });
  };
  add_group("512x512", large, one_board);
  add_group("15x10", {}, many_boards);
  return true;
}

const bool rows_added = add_rows();

}  // namespace
}  // namespace oddsmith::table
