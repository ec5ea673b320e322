// The KIND of a sampler or of points, and the options that only some kinds take.
#pragma once

#include <map>
#include <span>

#include "oddsmith/run/options.h"

namespace oddsmith::run {

std::size_t parse_kind(std::span<const std::string_view> names, std::string_view given);
std::string kinds_text(std::span<const std::string_view> names);

template <class Kind>
Option kind_option(Kind& kind, std::span<const std::string_view> names) {
  const auto parse = [names](const std::string& given) {
    return static_cast<Kind>(parse_kind(names, given));
  };
  return value("KIND", "KIND", kind, parse, kinds_text(names)).required();
}

Options stream_options(std::uint64_t& seed, std::string& generator);

// Remembers which options were given, so that one that means nothing to the chosen kind is refused.
class KindOptions {
 public:
  Option only_for(std::vector<std::string_view> kinds, Option row);
  void check(std::string_view kind) const;

 private:
  std::map<std::string, std::vector<std::string_view>> given_;
};

}  // namespace oddsmith::run
