// The built-in generators: listed, compared, or as a stream of bytes.
#pragma once

#include "oddsmith/battery/compare.h"
#include "oddsmith/run/battery/rng_test.h"

namespace oddsmith::run {

struct RngListRequest {
  static Options options() { return {}; }
};

inline auto perform(const RngListRequest& /*request*/, const Host& /*host*/) { return battery::generators(); }

struct RngEmitRequest {
  std::string generator;
  std::optional<std::uint64_t> bytes;
  std::uint64_t seed = default_seed;

  Options options() {
    return {text("NAME", "NAME", generator, "A generator that `rng list` shows").required(),
            value("--bytes", "N", bytes, parse_bytes, "How many bytes to write, such as 64K or 1G")
                .by_default("until the reader stops"),
            seed_option(seed)};
  }
};

inline battery::Source perform(const RngEmitRequest& request, const Host& /*host*/) {
  return battery::find_generator(request.generator).open(request.seed);
}

struct RngCompareRequest {
  std::vector<std::string> generators;
  battery::Request budget;

  Options options() {
    return {texts("NAME", "NAME", generators, "Generators that `rng list` shows").by_default("all"),
            battery_options(budget)};
  }
};

struct RngCompareResult {
  std::vector<battery::Comparison> rows;
  battery::Request budget;
  Status status = Status::done;  // The table is the answer, so a weak generator in it is no failure.
};

inline RngCompareResult perform(const RngCompareRequest& request, const Host& host) {
  std::vector<battery::Generator> chosen;
  std::ranges::transform(request.generators, std::back_inserter(chosen), battery::find_generator);
  if (chosen.empty()) chosen.assign(battery::generators().begin(), battery::generators().end());
  const auto rows = battery::compare(chosen, request.budget, host.control());
  return {rows, request.budget, status_of(rows.size() < chosen.size())};
}

}  // namespace oddsmith::run
