#include "tools/cli/sampler_flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "oddsmith/io/loot_table.h"
#include "oddsmith/io/numbers.h"
#include "oddsmith/report/text.h"
#include "oddsmith/simd/targets.h"
#include "tools/cli/common_flags.h"

namespace oddsmith::cli {

void KindFlags::only_for(std::initializer_list<std::string_view> kinds, Flag& flag) {
  flag.help = fmt::format("{}: {}", fmt::join(kinds, ", "), flag.help);
  flag.take = [this, name = flag.name, take = flag.take,
               allowed = std::vector(kinds)](const std::string& value) {
    given_[name] = allowed;
    take(value);
  };
}

void KindFlags::check(std::string_view kind) const {
  for (const auto& [name, kinds] : given_) {
    if (std::ranges::count(kinds, kind) > 0) continue;
    throw std::invalid_argument(fmt::format("{} is for {}, not {}", name, fmt::join(kinds, ", "), kind));
  }
}

void add_kind_argument(Flags& flags, std::span<const std::string_view> names,
                       std::function<void(std::size_t)> choose) {
  const std::string choices = fmt::format("{}", fmt::join(names, ", "));
  const auto take = [names, choices, choose = std::move(choose)](const std::string& name) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
      throw std::invalid_argument(fmt::format("'{}' is not one of {}", name, choices));
    choose(found - names.begin());
  };
  flags.add("KIND", "KIND", choices, take).required();
}

void add_stream_flags(Flags& flags, std::uint64_t& seed, std::string& generator) {
  add_seed_flag(flags, seed);
  flags.text("--generator", "NAME", generator, "xoshiro256ss (default), pcg32, philox, sfc64 or splitmix64");
  flags.add("--jobs", "N", "Changes nothing: a sampler is one stream", io::parse_count);
  flags.add("--simd", "TARGET", "Changes nothing", simd::select_target);
}

void SamplerFlags::declare(Flags& flags) {
  const auto number = [&](const char* name, auto& value, const char* help) -> Flag& {
    return flags.add(name, "X", help, [&value](const std::string& text) { value = io::parse_number(text); });
  };
  const auto ordinal = [&](const char* name, auto& value, const char* help) -> Flag& {
    return flags.add(name, "N", help, [&value](const std::string& text) {
      value = io::parse_count(text);
      if (value == 0) throw std::invalid_argument("0 is less than 1");
    });
  };
  add_kind_argument(flags, odds::kind_names,
                    [this](std::size_t kind) { spec_.kind = static_cast<odds::Kind>(kind); });
  flags.list("SETTING", "SETTING", settings_,
             "Items (common=70,rare=30 or loot.csv), a chance (25%) or dice (4d6kh3)");
  only_for({"weighted", "bag", "urn", "reroll"},
           flags.text("--table", "FILE", table_, "read the items from this table"));
  only_for({"weighted", "bag", "urn", "reroll"},
           flags.text("--column", "NAME", column_, "the table's weights"));
  only_for({"weighted", "reroll", "dice", "normal"},
           number("--temperature", spec_.temperature, "0 to inf (default 1)"));
  only_for({"bag"}, flags.add("--no-repeat", "", "never the same item across a refill",
                              [this](const std::string&) { spec_.refill = sampling::Refill::no_repeat; }));
  only_for({"reroll"}, ordinal("--history", spec_.reroll.history, "draws remembered (default 4)"));
  only_for({"reroll"}, ordinal("--tries", spec_.reroll.tries, "most rolls for one draw (default 4)"));
  only_for({"pity"}, ordinal("--soft", spec_.pity.soft, "the first try with a raised chance"));
  only_for({"pity"}, number("--ramp", spec_.pity.ramp, "what each try from --soft on adds"));
  only_for({"pity"}, ordinal("--hard", spec_.pity.hard, "the try that is certain"));
  only_for({"mean"}, ordinal("--rolls", spec_.rolls, "rolls of 0 to 99 that are averaged (default 2)"));
  only_for({"normal"}, number("--mean", spec_.normal.mean, "the centre (default 0)"));
  only_for({"normal"}, number("--sd", spec_.normal.sd, "the standard deviation (default 1)"));
  only_for({"normal"}, number("--min", spec_.normal.least, "the least draw"));
  only_for({"normal"}, number("--max", spec_.normal.most, "the greatest draw"));
}

odds::SamplerSpec SamplerFlags::spec() const {
  using odds::Kind;
  check(spec_.kind_name());
  odds::SamplerSpec spec = spec_;
  const std::string setting = fmt::format("{}", fmt::join(settings_, " "));
  const auto require = [&](std::string_view example) {
    if (!setting.empty() || !table_.empty()) return;
    throw std::invalid_argument(
        fmt::format("the setting is missing; write it like '{} {}'", spec.kind_name(), example));
  };
  if (spec.kind == Kind::normal) {
    if (!setting.empty())
      throw std::invalid_argument(fmt::format("normal takes --mean and --sd, not '{}'", setting));
  } else if (spec.kind == Kind::dice) {
    require("4d6kh3");
    spec.dice = setting;
  } else if (spec.item_names().empty()) {
    require("common=4,rare=1");
    read_items(spec);
  } else {
    require("25%");
    spec.chance = spec.pity.base = io::parse_probability(setting);
  }
  return spec;
}

void SamplerFlags::read_items(odds::SamplerSpec& spec) const {
  if (!table_.empty() && !settings_.empty())
    throw std::invalid_argument("give the items or --table, not both");
  const std::string list = fmt::format("{}", fmt::join(settings_, ","));
  const bool is_file = !table_.empty() || list.find_first_of("=,;") == std::string::npos;
  if (!is_file && !column_.empty()) throw std::invalid_argument("--column needs a table");
  const auto repeats = spec.kind == odds::Kind::bag ? io::RepeatedNames::add_up : io::RepeatedNames::refuse;
  io::LootTable items =
      is_file ? io::read_loot_table(table_ + list, column_, repeats) : io::parse_loot_list(list, repeats);
  for (const std::string& note : items.notes) fmt::print(stderr, "oddsmith: {}\n", report::printable(note));
  spec.names = std::move(items.names);
  spec.weights = std::move(items.weights);
}

}  // namespace oddsmith::cli
