#include "oddsmith/run/odds/sampler_request.h"

#include "oddsmith/base/error.h"
#include "oddsmith/io/loot/loot_table.h"

namespace oddsmith::run {
namespace {

io::LootTable read_items(const SamplerRequest& request, const Host& host) {
  if (!request.table.empty() && !request.settings.empty()) throw Error("give the items or --table, not both");
  const std::string list = fmt::format("{}", fmt::join(request.settings, ","));
  const auto repeats =
      request.rules.kind == odds::Kind::bag ? io::RepeatedNames::add_up : io::RepeatedNames::refuse;
  if (list.find_first_of("=,;") == std::string::npos)
    return io::read_loot_table(host.open(request.table + list), request.column, repeats);
  if (!request.column.empty()) throw Error("--column needs a table");
  return io::parse_loot_list(list, repeats);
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
          only_for(with_items, text("--column", "NAME", column, "the table's weights")),
          only_for({"weighted", "reroll", "dice", "normal"},
                   number("--temperature", rules.temperature, "0 to inf").by_default("1")),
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
  } else if (spec.item_names().empty()) {
    require("common=4,rare=1");
    io::LootTable items = read_items(*this, host);
    for (const std::string& note : items.notes) host.note(note);
    spec.names = std::move(items.names);
    spec.weights = std::move(items.weights);
  } else {
    require("25%");
    spec.chance = spec.pity.base = parse_probability(setting);
  }
  return spec;
}

}  // namespace oddsmith::run
