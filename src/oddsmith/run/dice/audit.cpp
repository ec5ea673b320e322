#include "oddsmith/run/dice/audit.h"

#include <fmt/ranges.h>

#include "oddsmith/base/error.h"
#include "oddsmith/run/dice/audit_draws.h"
#include "oddsmith/run/dice/terms.h"

namespace oddsmith::run {
namespace {

AuditResult audit_dice(const AuditRequest& request, const Host& host, parallel::Control& control) {
  const auto& [columns, by, where, sheet] = request.records;
  if (where.size() > 1) throw Error("a log of dice takes one --where");
  auto [log, reading] =
      io::read_dice_log(host.open(request.log), {.dice = request.dice,
                                                 .columns = columns,
                                                 .by = fmt::format("{}", fmt::join(by, ",")),
                                                 .where = where.empty() ? "" : where[0],
                                                 .sheet = sheet,
                                                 .counts = request.counts,
                                                 .zero_based = request.zero_based,
                                                 .dialect = request.dialect});
  control = host.control();
  dice::Audit audit = dice::audit(log, request.simulations, control);
  return {std::move(reading), AuditedDice{std::move(log), std::move(audit)}};
}

// Each of these asks a question of its own.
void check_one_question(const AuditRequest& request) {
  std::vector<std::string_view> asked;
  const bool is_alone = request.rates.empty() && request.against.empty() && request.shown.empty();
  for (const auto& [flag, is_given] : std::initializer_list<std::pair<std::string_view, bool>>{
           {!request.dice.empty() ? "--dice"
            : request.zero_based  ? "--zero-based"
                                  : "--dialect",
            !request.dice.empty() || request.zero_based || !request.dialect.empty()},
           {"--rates", !request.rates.empty()},
           {"--against", !request.against.empty()},
           {"--shown", !request.shown.empty()},
           {"--hit", !request.hits.empty() && is_alone},
           {"--shuffles", request.shuffles}}) {
    if (is_given) asked.push_back(flag);
  }
  if (asked.size() > 1)
    throw Error("{} and {} ask different questions; give one of them", asked[0], asked[1]);
}

AuditResult audit_of_any_kind(const AuditRequest& request, const Host& host, parallel::Control& control) {
  check_one_question(request);
  if (request.shuffles) return audit_shuffles(request, host, control);
  if (const auto of_dice = as_audit_of_dice(request)) return audit_dice(*of_dice, host, control);
  if (!request.rates.empty() || !request.against.empty() || !request.shown.empty() || !request.hits.empty())
    return audit_draws(request, host, control);
  return audit_dice(request, host, control);
}

}  // namespace

Options AuditRequest::options() {
  // An empty one would pass for a question about dice.
  const auto given = [](const char* name, const char* value_name, std::string& field, const char* help) {
    const auto parse = [](const std::string& text) {
      return trim(text).empty() ? throw Error("is empty") : text;
    };
    return value(name, value_name, field, parse, help);
  };
  return {input("LOG", "FILE", log, "The log: CSV, TSV, spaces or .xlsx; - for standard input").required(),
          text("--dice", "DICE", dice, "What was thrown, such as d20, 2d6, 4dF, 4d6kh3 or 12d6>=5"),
          text("--dialect", "NAME", dialect, "Of --dice: roll20, foundry, d20, rpg-dice-roller or books"),
          given("--rates", "RATES", rates, "The promised rates: ruby=1/20,whip=1%, or a loot table"),
          given("--against", "SAMPLER", against, "The promised sampler, as for odds: 'pity 0.6% --hard 90'"),
          texts("--hit", "RESULT", hits, "What counts as a hit. Alone, it asks for the rule behind the hits"),
          given("--shown", "NAME", shown, "The column of the chances that the game showed"),
          flag("--shuffles", shuffles, "Each row is a shuffle of one deck; is it a fair one?"),
          texts("--column", "NAME", records.columns,
                "The columns of results or counts, by name or number: roll, or red,white"),
          texts("--by", "NAME", records.by, "Tell apart the players, dice or banners that this column names"),
          texts("--where", "NAME=VALUE", records.where, "Read only the rows with this value in this column"),
          flag("--counts", counts, "The file is a table of how often each value came up"),
          flag("--zero-based", zero_based, "The faces are numbered from 0"),
          text("--sheet", "NAME", records.sheet, "The sheet of an .xlsx file")
              .by_default("the first that holds a number"),
          count("--samples", simulations.count, "Fair logs to simulate").by_default("as many as it takes"),
          seed_option(simulations.seed)};
}

AuditResult perform(const AuditRequest& request, const Host& host) {
  parallel::Control control;
  AuditResult result = audit_of_any_kind(request, host, control);
  const auto is_biased = [](const auto& audited) { return audited.audit.verdict() == dice::Verdict::biased; };
  result.seed = request.simulations.seed;
  result.status = status_of(control.cancelled(), std::visit(is_biased, result.audited));
  return result;
}

}  // namespace oddsmith::run
