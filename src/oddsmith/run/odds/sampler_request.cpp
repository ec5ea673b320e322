#include "oddsmith/run/odds/sampler_request.h"

#include <fmt/ranges.h>

#include <numeric>

#include "oddsmith/base/error.h"
#include "oddsmith/io/loot/loot_table.h"
#include "oddsmith/notation/meaning.h"

namespace oddsmith::run {
namespace {

io::LootTable read_items(const SamplerRequest& request, const Host& host) {
  if (!request.table.empty() && !request.settings.empty()) throw Error("give the items or --table, not both");
  const std::string list = fmt::format("{}", fmt::join(request.settings, ","));
  const bool is_bag = request.rules.kind == odds::Kind::bag;
  const io::LootOptions options{request.read_as, request.sheet, is_bag};
  using enum io::RepeatedNames;
  // An urn gives each item once, so two rows are not the same as one with both weights.
  if (list.find_first_of("=,;") == std::string::npos) {
    return io::read_loot_table(host.open(request.table + list), request.column,
                               request.rules.kind == odds::Kind::urn ? refuse : add_up, options);
  }
  if (!request.column.empty() || !request.sheet.empty()) throw Error("--column and --sheet need a table");
  return io::parse_loot_list(list, is_bag ? add_up : refuse, options);
}

void take_items(io::LootTable items, odds::SamplerSpec& spec) {
  if (items.are_separate_rolls && (spec.kind != odds::Kind::weighted || spec.temperature != 1)) {
    throw Error(
        "the chances add up to {:.10g}%, but {} picks one item at a time; to rescale them, pass --read-as "
        "weights",
        100 * std::accumulate(items.weights.begin(), items.weights.end(), 0.0),
        spec.kind == odds::Kind::weighted ? "--temperature" : spec.kind_name());
  }
  spec.names = std::move(items.names);
  spec.weights = std::move(items.weights);
  spec.are_separate_rolls = items.are_separate_rolls;
  spec.reading = std::move(items.notes);
}

}  // namespace

Options SamplerRequest::sampler_options() {
  const std::vector<std::string_view> with_items = {"weighted", "bag", "urn", "reroll"};
  const auto number = [](const char* name, auto& field, const char* help) {
    return value(name, "X", field, parse_number, help);
  };
  return {kind_option(rules.kind, odds::kind_names),
          texts("SETTING", "SETTING", settings,
                "Items (common=70,rare=30 or loot.csv), a chance (25%) or dice (4d6kh3)"),
          only_for(with_items, input("--table", "FILE", table, "read the items from this table")),
          only_for(with_items, text("--column", "NAME", column, "the table's odds, by heading or number")),
          only_for(with_items, text("--read-as", "WAY", read_as,
                                    "weights, probabilities, percent, one-in, or dice (2d6)")),
          only_for(with_items, text("--sheet", "NAME", sheet, "the sheet of an .xlsx table")),
          only_for({"weighted", "reroll", "dice", "normal"},
                   number("--temperature", rules.temperature, "0 to inf").by_default("1")),
          only_for({"dice"}, text("--dialect", "NAME", rules.dialect,
                                  "roll20, foundry, d20, rpg-dice-roller or books, where they disagree")),
          only_for({"bag"}, flag("--no-repeat", rules.refill, "never the same item across a refill",
                                 sampling::Refill::no_repeat)),
          only_for({"reroll"}, count("--history", rules.reroll.history, "draws remembered", 1)),
          only_for({"reroll"}, count("--tries", rules.reroll.tries, "most rolls for one draw", 1)),
          only_for({"pity"}, count("--soft", rules.pity.soft, "the first try with a raised chance", 1)),
          only_for({"pity"}, number("--ramp", rules.pity.ramp, "what each try from --soft on adds")),
          only_for({"pity"}, count("--hard", rules.pity.hard, "the try that is certain", 1)),
          only_for({"mean"}, count("--rolls", rules.rolls, "rolls of 0 to 99 that are averaged", 1)),
          only_for({"normal"}, number("--mean", rules.normal.mean, "the centre").by_default("0")),
          only_for({"normal"}, number("--sd", rules.normal.sd, "the standard deviation").by_default("1")),
          only_for({"normal"}, number("--min", rules.normal.least, "the least draw")),
          only_for({"normal"}, number("--max", rules.normal.most, "the greatest draw"))};
}

odds::SamplerSpec SamplerRequest::load_sampler(const Host& host) const {
  check(rules.kind_name());
  odds::SamplerSpec spec = rules;
  const std::string setting = fmt::format("{}", fmt::join(settings, " "));
  const auto require = [&](std::string_view example) {
    if (setting.empty() && table.empty())
      throw Error("the setting is missing; write it like '{} {}'", spec.kind_name(), example);
  };
  if (spec.kind == odds::Kind::normal) {
    if (!setting.empty()) throw Error("normal takes --mean and --sd, not '{}'", setting);
  } else if (spec.kind == odds::Kind::dice) {
    require("4d6kh3");
    spec.dice = setting;
    std::string reading = notation::read_dice(spec.dice, spec.dialect).reading;
    if (!reading.empty()) spec.reading.push_back(std::move(reading));
  } else if (spec.item_names().empty()) {
    require("common=4,rare=1");
    take_items(read_items(*this, host), spec);
  } else {
    require("25%");
    spec.chance = spec.pity.base = parse_probability(setting);
  }
  return spec;
}

}  // namespace oddsmith::run
