#include "oddsmith/io/loot/loot_table.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "oddsmith/base/error.h"
#include "oddsmith/base/numbers.h"
#include "oddsmith/io/loot/columns.h"

namespace oddsmith::io {
namespace loot {
namespace {

// "a, b, c and 7 more"
std::string listed(const std::vector<std::string>& texts) {
  const std::size_t shown = std::min<std::size_t>(texts.size(), 10);
  return fmt::format("{}{}", fmt::join(std::span(texts).first(shown), ", "),
                     shown < texts.size() ? fmt::format(" and {} more", texts.size() - shown) : "");
}

void add_note(LootTable& table, std::string_view lead, const std::vector<std::string>& texts) {
  if (!texts.empty()) table.notes.push_back(fmt::format("{}: {}.", lead, listed(texts)));
}

void name_rows(LootTable& table, std::string_view lead, const std::vector<KeptRow>& rows) {
  std::vector<std::string> texts;
  texts.reserve(rows.size());
  for (const KeptRow& row : rows)
    texts.push_back(
        fmt::format("line {} ({:.40})", row.line, *std::ranges::find_if_not(row.cells, &std::string::empty)));
  add_note(table, lead, texts);
}

LootTable table_of(std::span<const Entry> entries, const Weighing& weighing, RepeatedNames repeats) {
  LootTable table{.names = {}, .weights = {}, .notes = {}, .are_separate_rolls = weighing.are_separate_rolls};
  const double unit = weighing.are_separate_rolls ? weighing.whole : 1;
  const double sum = std::accumulate(weighing.weights.begin(), weighing.weights.end(), 0.0) / weighing.whole;
  // Separate rolls for one name do not add up. Those beside a certain drop may still be one roll.
  const auto certain = static_cast<double>(std::ranges::count(weighing.weights, weighing.whole));
  const bool may_add =
      repeats == RepeatedNames::add_up && (!weighing.are_separate_rolls || sum - certain <= 1 + 1e-9);
  std::unordered_map<std::string_view, std::size_t> places(entries.size());
  const auto add = [&](std::string_view name, double weight) {
    const auto [place, is_new] = places.try_emplace(name, table.names.size());
    if (is_new) {
      table.names.emplace_back(name);
      table.weights.push_back(0);
    }
    table.weights[place->second] += weight / unit;
    return is_new;
  };
  std::vector<std::string> repeated;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (add(entries[i].name, weighing.weights[i])) continue;
    if (!may_add || (table.are_separate_rolls && table.weights[places[entries[i].name]] > 1))
      throw Error({.line = entries[i].line}, "'{}' is listed twice; give each a name of its own",
                  entries[i].name);
    if (entries[i].line > 0)
      repeated.push_back(fmt::format("line {} ({})", entries[i].line, entries[i].name));
  }
  if (table.names.size() > max_loot_items) throw Error("there are more than 1,000,000 items");
  add_note(table, "Added to an earlier row of the same name", repeated);
  if (weighing.rest > 0) {
    add("no drop", weighing.rest);
    table.notes.push_back(
        fmt::format("The chances add up to {:.10g}%, and the rest is 'no drop'.", 100 * sum));
  } else if (weighing.was_rounded) {
    table.notes.emplace_back("The chances miss 100% only by rounding, and are rescaled.");
  } else if (table.are_separate_rolls) {
    table.notes.push_back(
        fmt::format("The chances add up to {:.10g}%, so several items can drop at once.", 100 * sum));
  }
  return table;
}

struct Reading {
  const Column& odds;
  const Column& names;
  Body body;
  Weighing weighing;
};

Reading read_column(const Rows& rows, const std::vector<Column>& columns, const Column& odds, bool is_wanted,
                    const LootOptions& options) {
  const Column& names = name_column(columns, odds.place);
  Body body = sort_body(rows, names.place, odds.place);
  const Meaning meaning = options.read_as.empty() ? odds.meaning : meaning_called(options.read_as);
  const std::string subject = fmt::format("the numbers in column '{}'", odds.heading);
  const bool is_unexplained = meaning.kind == Meaning::Kind::unknown && !rows.header[odds.place].empty() &&
                              odds.stated + odds.ranges == 0;
  if (is_unexplained && !is_wanted && !options.are_tokens && !make_a_whole(body.items)) {
    throw Error(
        "the heading does not say what {} are; if they are the odds, say how with --read-as weights, "
        "probabilities, percent, one-in, or dice such as d6",
        subject);
  }
  Weighing weighing = weigh(body.items, meaning, subject);
  return {odds, names, std::move(body), std::move(weighing)};
}

// As a column of percentages that was worked out from the weights beside it does.
bool agree(const Weighing& a, const Weighing& b) {
  return std::ranges::equal(a.weights, b.weights, [&](double x, double y) {
    return std::abs(x / a.whole - y / b.whole) <= std::max(a.rounding, b.rounding) + 1e-9;
  });
}

Reading only_reading(const Rows& rows, const std::vector<Column>& columns,
                     const std::vector<Column>& candidates, bool is_wanted, const LootOptions& options) {
  if (candidates.size() == 1) return read_column(rows, columns, candidates.front(), is_wanted, options);
  std::vector<std::string> headings;
  headings.reserve(candidates.size());
  for (const Column& column : candidates) headings.push_back(column.heading);
  const std::string several = fmt::format(
      "several columns could hold the odds ({}); name one, by its heading or its number, with --column",
      listed(headings));
  const auto read = [&](const Column& column) {
    try {
      return read_column(rows, columns, column, is_wanted, options);
    } catch (const Error&) {
      throw Error(several);  // The column with a slip may be the one that is meant.
    }
  };
  Reading first = read(candidates[0]), second = read(candidates[1]);
  if (candidates.size() > 2 || !agree(first.weighing, second.weighing)) throw Error(several);
  return std::move(second.weighing.rounding < first.weighing.rounding ? second : first);
}

// Rows of one name add up within a table, but not across those of several monsters or chests.
void check_is_one_table(const Rows& rows, const std::vector<Column>& columns, const Column& names) {
  for (const Column& column : columns) {
    if (column.place == names.place ||
        !mentions(column.heading, {" table ", " pool ", " monster ", " mob ", " enemy ", " boss ", " chest ",
                                   " source ", " zone "}))
      continue;
    std::unordered_map<std::string_view, std::string_view> owners;
    std::string_view owner;
    for (const KeptRow& row : rows.body) {
      if (!row[column.place].empty()) owner = row[column.place];
      const std::string_view name = row[names.place], first = owners.try_emplace(name, owner).first->second;
      if (first != owner && !name.empty())
        throw Error({.line = row.line},
                    "'{}' is listed for both '{}' and '{}' in column '{}'; give each table a file or a sheet "
                    "of its own",
                    name, first, owner, column.heading);
    }
  }
}

LootTable read_table(const Input& file, const std::string& wanted, RepeatedNames repeats,
                     const LootOptions& options) {
  const Rows rows = read_rows(file, options.sheet);
  const std::vector<Column> columns = columns_of(rows, options.are_tokens);
  const std::vector<Column> candidates = odds_columns(columns, wanted);
  const auto [odds, names, body, weighing] =
      only_reading(rows, columns, candidates, !wanted.empty(), options);

  check_is_one_table(rows, columns, names);
  LootTable table = table_of(body.items, weighing, repeats);
  table.notes.insert(
      table.notes.begin(),
      fmt::format("Read column '{}'{} as {}, with the names in column '{}'.", odds.heading,
                  rows.sheet.separator == 0 ? " of " + rows.sheet.format : "", weighing.as, names.heading));
  std::vector<std::string> unused;
  for (const Column& column : columns) {
    if (column.place != odds.place && column.place != names.place) unused.push_back(column.heading);
  }
  add_note(table, "Columns not used", unused);
  name_rows(table, "Titles", rows.titles);
  name_rows(table, "Comments", rows.comments);
  name_rows(table, "Notes", body.notes);
  name_rows(table, "Totals", body.totals);
  table.notes.insert(table.notes.end(), rows.sheet.notes.begin(), rows.sheet.notes.end());
  return table;
}

Entry list_entry(std::string_view text, bool has_weights, RepeatedNames repeats) {
  const std::size_t equals = text.rfind('=');
  if (equals == text.npos) {
    if (has_weights || text.find(':') != text.npos ||
        (repeats == RepeatedNames::refuse && is_digit(text.front()) && amount_in(text)))
      throw Error("'{}' is not NAME=WEIGHT; write items like common=70,rare=2.5", text);
    return {text, "1", 0, {.value = 1}};
  }
  const std::string_view name = trim(text.substr(0, equals)), weight = trim(text.substr(equals + 1));
  const auto amount = amount_in(weight);
  if (name.empty()) throw Error("the weight {} has no name", weight);
  if (!amount || amount->form == Amount::Form::failed)
    throw Error("'{}' is not a number; write it like 5, 25%, 1/4 or 1 in 50", weight);
  return {name, weight, 0, *amount};
}

}  // namespace
}  // namespace loot

LootTable parse_loot_list(std::string_view text, RepeatedNames repeats, const LootOptions& options) {
  const std::string composed = nfc(text);
  const bool has_weights = text.find('=') != text.npos;
  std::vector<loot::Entry> entries;
  for (std::size_t at = 0, end = 0; at < composed.size(); at = end + 1) {
    end = std::min(composed.find_first_of(",;", at), composed.size());
    const std::string_view entry = trim(std::string_view(composed).substr(at, end - at));
    if (!entry.empty()) entries.push_back(loot::list_entry(entry, has_weights, repeats));
  }
  if (entries.empty()) return {};
  const loot::Meaning meaning =
      options.read_as.empty() ? loot::Meaning() : loot::meaning_called(options.read_as);
  return loot::table_of(entries, loot::weigh(entries, meaning, "the numbers"), repeats);
}

LootTable read_loot_table(const Input& file, const std::string& column, RepeatedNames repeats,
                          const LootOptions& options) {
  return within({file.name}, "", [&] { return loot::read_table(file, column, repeats, options); });
}

}  // namespace oddsmith::io
