#include "oddsmith/run/story/constant_sweep.h"

#include <cmath>

#include "oddsmith/base/error.h"
#include "oddsmith/run/ranges.h"

namespace oddsmith::run {
namespace {

ConstantSweep parse_sweep(const std::string& given) {
  const auto [name, list] = split_named(given, "tiring=0,0.1,0.25 or tiring=0:1:0.05");
  ConstantSweep parsed = {name, {}};
  if (list == "true,false") return {name, {1, 0}};
  if (list == "false,true") return {name, {0, 1}};
  for (const double number : parse_values(list, Numbers::real, max_sweep_runs))
    parsed.values.push_back(finite_float(number));
  return parsed;
}

}  // namespace

Option sweep_option(std::vector<ConstantSweep>& sweeps) {
  return values("--sweep", "NAME=VALUES", sweeps, parse_sweep,
                "Tabulate a constant's effect: tiring=0,0.1,0.25 or tiring=0:1:0.05")
      .not_for_jobs("a job has its own: sweep = { tiring = [0, 0.1] }");
}

std::vector<threads::Constants> swept_constants(const std::vector<ConstantSweep>& sweeps,
                                                const threads::Constants& set) {
  std::vector<std::size_t> sizes;
  std::vector<bool> has_fraction;  // To ink 3 and 3.0 differ, and among fractions the float is meant.
  for (const auto& [constant, numbers] : sweeps) {
    if (std::ranges::count(sweeps, constant, &ConstantSweep::constant) > 1)
      throw Error("--sweep names '{}' twice", constant);
    if (std::ranges::count(set, constant, &threads::Reading::term) > 0)
      throw Error("--set has no effect on '{}', since --sweep gives its values", constant);
    sizes.push_back(numbers.size());
    has_fraction.push_back(
        std::ranges::any_of(numbers, [](double number) { return number != std::floor(number); }));
  }
  const std::size_t runs = combination_count(sizes, max_sweep_runs);
  if (runs > max_sweep_runs)
    throw Error("--sweep is over the limit of {} runs; a batch job takes more", max_sweep_runs);

  std::vector<threads::Constants> all;
  for (std::size_t index = 0; index < runs; ++index) {
    threads::Constants& constants = all.emplace_back();
    for (const std::size_t place : combination(sizes, index)) {
      const auto& [constant, numbers] = sweeps[constants.size()];
      const double number = numbers[place];
      const std::string typed =
          number == std::floor(number) ? fmt::format("{:.1f}", number) : fmt::format("{}", number);
      constants.push_back({constant, number, has_fraction[constants.size()] ? typed : ""});
    }
  }
  return all;
}

}  // namespace oddsmith::run
