#include "oddsmith/battery/compare.h"

#include <algorithm>
#include <chrono>

namespace oddsmith::battery {
namespace {

// The best of many short fills of a buffer in the cache, which other programs disturb least.
double measure_speed(const Source& source) {
  using Clock = std::chrono::steady_clock;
  std::vector<std::byte> buffer(1 << 17);
  std::chrono::duration<double> best = std::chrono::hours(1);
  for (int fill = 0; fill < 32; ++fill) {
    const auto start = Clock::now();
    source.read(buffer);
    best = std::min<std::chrono::duration<double>>(best, Clock::now() - start);
  }
  return static_cast<double>(buffer.size()) * source.shape.bits / source.shape.word / best.count();
}

}  // namespace

std::vector<Comparison> compare(std::span<const Generator> chosen, const Request& request,
                                const parallel::Control& control) {
  std::vector<Comparison> rows;
  for (const Generator& generator : chosen) {
    if (control.progress) control.progress(rows.size(), chosen.size());
    Result result = run_battery(generator.open(request.seed), request, {control.jobs, control.cancel});
    if (result.ending == Ending::cancelled) break;
    rows.push_back({generator, std::move(result), measure_speed(generator.open(request.seed))});
  }
  return rows;
}

}  // namespace oddsmith::battery
