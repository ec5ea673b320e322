#include "oddsmith/report/battery/battery.h"

#include <gmock/gmock.h>

#include "oddsmith/random/splitmix64.h"

namespace oddsmith::report {
namespace {

// Each seed starts one step further along the same stream.
battery::Source overlapping_streams(std::uint64_t seed) {
  return battery::source_of_bits<64>(SplitMix64(seed * 0x9E3779B97F4A7C15));
}

battery::Source overlapping_streams_that_stick(std::uint64_t seed) {
  return battery::source_of_bits<64>([random = SplitMix64(seed * 0x9E3779B97F4A7C15), words = 0]() mutable {
    return ++words > 200'000 ? 7 : random();
  });
}

TEST(BatteryReport, SaysWhenOnlyTheSeedingIsAtFault) {
  const battery::Generator generator{.name = "offset", .used_in = "", .make = overlapping_streams};
  const battery::Result result = battery::run_battery(generator.open(1), {.max_bytes = 2 << 20});
  const run::RngTestResult test{"offset", result};
  const run::RngCompareResult comparison{{{generator, result, 1e9}}, {}};
  EXPECT_EQ(result.bytes, 2 << 20);
  EXPECT_EQ(battery_json(test).at("at_fault"), "seeding");
  EXPECT_EQ(comparison_json(comparison).at("generators").at(0).at("at_fault"), "seeding");
  for (const std::string& text : {battery_text(test), comparison_text(comparison),
                                  html::page_text(html::generators_page(comparison), "")})
    EXPECT_THAT(text, testing::HasSubstr("seeding is at fault"));
}

TEST(BatteryReport, AFlawInTheStreamDoesNotHideBehindTheSeeding) {
  const battery::Generator generator{.name = "", .used_in = "", .make = overlapping_streams_that_stick};
  const Json json = battery_json({"", battery::run_battery(generator.open(1), {.max_bytes = 2 << 20})});
  EXPECT_EQ(json.at("at_fault"), "stream");
  EXPECT_NE(json.at("failing_test"), "consecutive seeds");
}

}  // namespace
}  // namespace oddsmith::report
