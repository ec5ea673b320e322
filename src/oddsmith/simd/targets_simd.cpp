#include "oddsmith/simd/targets.h"

#include "oddsmith/base/error.h"
#include "oddsmith/base/numbers.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "oddsmith/simd/targets_simd.cpp"
#include <fmt/ranges.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

namespace oddsmith::simd::HWY_NAMESPACE {

std::int64_t own_target() { return HWY_TARGET; }

}  // namespace oddsmith::simd::HWY_NAMESPACE

#if HWY_ONCE
namespace oddsmith::simd {
namespace {

std::string target_name(std::int64_t target) {
  if (target == HWY_AVX3) return "avx512";
  if (target == HWY_SCALAR || target == HWY_EMU128) return "scalar";
  return lower_case(hwy::TargetName(target));
}

// Asking Highway undoes a selection, and leaves out what is disabled, so ask it once, before any.
const std::vector<std::int64_t>& cpu_targets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

}  // namespace

HWY_EXPORT(own_target);

std::vector<std::string> available_targets() {
  std::vector<std::string> names;
  for (const std::int64_t target : cpu_targets()) names.push_back(target_name(target));
  return names;
}

void select_target(std::string_view name) {
  const std::string wanted = lower_case(name);
  for (const std::int64_t target : cpu_targets()) {
    if (wanted != "auto" && wanted != target_name(target)) continue;
    hwy::DisableTargets(~target);
    // Highway chooses at the next dispatch, by way of the best target. Other threads must not see that.
    selected_target();
    return;
  }
  throw Error("this CPU has no SIMD target '{}'; it has auto, {}", name,
              fmt::join(available_targets(), ", "));
}

std::string selected_target() { return target_name(HWY_DYNAMIC_DISPATCH(own_target)()); }

}  // namespace oddsmith::simd
#endif
