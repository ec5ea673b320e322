#include "oddsmith/notation/dialect.h"

#include <fmt/ranges.h>

#include "oddsmith/base/error.h"
#include "oddsmith/base/numbers.h"

namespace oddsmith::notation {
namespace {

constexpr std::array<std::string_view, dialects.size()> dialect_names = {"books", "roll20", "rpg-dice-roller",
                                                                         "foundry", "d20"};

}  // namespace

std::string_view dialect_name(Dialect dialect) { return dialect_names.at(static_cast<std::size_t>(dialect)); }

Dialect parse_dialect(std::string_view name) {
  const std::string lower = lower_case(name);
  if (lower == "avrae") return Dialect::d20;
  for (const Dialect dialect : dialects) {
    if (lower == dialect_name(dialect)) return dialect;
  }
  throw Error("the dialect '{}' is not one of {} (or avrae)", name, fmt::join(dialect_names, ", "));
}

}  // namespace oddsmith::notation
