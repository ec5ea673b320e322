#include "oddsmith/batch/battery_work.h"

#include <algorithm>

#include "oddsmith/batch/tallies.h"
#include "oddsmith/report/battery.h"

namespace oddsmith::batch {

void BatteryWork::rehearse() {
  constexpr std::uint64_t enough_for_a_test = 1024;
  request_.max_bytes = std::min(request_.max_bytes, enough_for_a_test);
  play({0, 1}, {.jobs = 1});
}

void BatteryWork::play(parallel::Range items, const parallel::Control& control) {
  if (items.size() > 0) result_ = battery::run_battery(source_, request_, control);
}

std::string BatteryWork::saved() const { return pack(result_); }

void BatteryWork::merge(std::string_view saved) {
  auto result = unpack<battery::Result>(saved);
  Unpacker::expect(result.shape == source_.shape && !result.tests.empty() &&
                   static_cast<unsigned>(result.verdict) <= static_cast<unsigned>(battery::Verdict::fail) &&
                   static_cast<unsigned>(result.ending) < static_cast<unsigned>(battery::Ending::cancelled));
  result_ = std::move(result);
}

nlohmann::ordered_json BatteryWork::json() const { return report::battery_json(name_, result_); }

}  // namespace oddsmith::batch
