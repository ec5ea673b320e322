#include "oddsmith/simd/targets.h"

#include <fmt/format.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>

namespace oddsmith::simd {
namespace {

std::string lower_case(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), [](unsigned char c) { return std::tolower(c); });
  return result;
}

std::string target_name(std::int64_t target) {
  if (target == HWY_AVX3) return "avx512";
  if (target == HWY_SCALAR || target == HWY_EMU128) return "scalar";
  return lower_case(hwy::TargetName(target));
}

// Highway reports only the selected target once there is one, so ask it once, before any selection.
const std::vector<std::int64_t>& cpu_targets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

}  // namespace

std::vector<std::string> available_targets() {
  std::vector<std::string> names;
  for (const std::int64_t target : cpu_targets()) names.push_back(target_name(target));
  return names;
}

void select_target(std::string_view name) {
  const std::string wanted = lower_case(name);
  for (const std::int64_t target : cpu_targets()) {
    if (wanted == "auto" || wanted == target_name(target)) {
      hwy::SetSupportedTargetsForTest(target);
      return;
    }
  }
  throw std::invalid_argument(fmt::format("this CPU has no SIMD target '{}'; it has auto, {}", name,
                                          fmt::join(available_targets(), ", ")));
}

std::string selected_target() { return target_name(hwy::SupportedAndGeneratedTargets().front()); }

}  // namespace oddsmith::simd
