#include "oddsmith/run/odds/kinds.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "oddsmith/base/error.h"

namespace oddsmith::run {

std::string kinds_text(std::span<const std::string_view> names) {
  return fmt::format("{}", fmt::join(names, ", "));
}

std::size_t parse_kind(std::span<const std::string_view> names, std::string_view given) {
  const auto found = std::ranges::find(names, given);
  if (found == names.end()) throw Error("'{}' is not one of {}", given, kinds_text(names));
  return found - names.begin();
}

Options stream_options(std::uint64_t& seed, std::string& generator) {
  return {seed_option(seed),
          text("--generator", "NAME", generator, "xoshiro256ss, pcg32, philox, sfc64 or splitmix64")
              .by_default("xoshiro256ss")};
}

Option KindOptions::only_for(std::vector<std::string_view> kinds, Option row) {
  row.help = kinds_text(kinds) + ": " + row.help;
  const auto remember = [this, name = row.name, kinds = std::move(kinds)] { given_[name] = kinds; };
  return std::move(row).then(remember);
}

void KindOptions::check(std::string_view kind) const {
  for (const auto& [name, kinds] : given_) {
    if (std::ranges::count(kinds, kind) == 0)
      throw Error("{} is for {}, not {}", name, kinds_text(kinds), kind);
  }
}

}  // namespace oddsmith::run
