#include "oddsmith/report/story/sweep_table.h"

#include <fmt/format.h>

#include <algorithm>

#include "oddsmith/report/batch/rare_runs.h"
#include "oddsmith/report/story/exact.h"
#include "oddsmith/report/story/story_words.h"

namespace oddsmith::report {
namespace {

// Fewer digits than a single run has, but never 100% for less.
std::string exact_cell(double probability) {
  const std::string text = fmt::format("{:.6g}%", 100 * probability);
  return text == "100%" ? exact_share_text(probability) : text;
}

}  // namespace

void SweepTable::add_row(const Json& constants) {
  Row& row = rows_.emplace_back();
  setting_names_.clear();
  for (const auto& [name, value] : constants.items()) {
    setting_names_.push_back(name);
    row.settings.push_back(setting_cell(value));
  }
}

void SweepTable::add_shares(const Json& shares) {
  for (const Json& share : shares) {
    const bool is_exact = share.contains("probability");
    if (!is_exact && share["count"] == 0) continue;
    const double part = share[is_exact ? "probability" : "share"];
    const std::string name = share["name"];
    const bool is_killer = share.value("kind", "") == "threadkiller";
    add_cell(is_killer ? "threadkiller " + name : name, is_exact ? exact_cell(part) : percent(part), part);
  }
}

void SweepTable::add_cell(const std::string& column, std::string text, double rank) {
  const auto [known, is_new] = numbers_.try_emplace(column, columns_.size());
  const std::size_t number = known->second;
  if (is_new) columns_.push_back({column, number, rank});
  columns_[number].rank = std::max(columns_[number].rank, rank);
  rows_.back().cells.emplace_back(number, std::move(text));
}

std::string SweepTable::text(const std::string& absent) const {
  constexpr std::size_t most_shares = 10;
  std::vector<Column> shown = columns_;
  std::ranges::stable_sort(shown, std::greater(), &Column::rank);
  std::size_t shares = 0;
  const std::size_t hidden =
      std::erase_if(shown, [&](const Column& column) { return column.rank > 0 && ++shares > most_shares; });
  TextTable table(std::string(setting_names_.size() + shown.size(), 'r'));
  std::vector<std::string> cells = setting_names_;
  for (const Column& column : shown) cells.push_back(column.name);
  table.add(cells);
  for (const Row& row : rows_) {
    std::vector<const std::string*> texts(columns_.size(), &absent);
    for (const auto& [number, text] : row.cells) texts[number] = &text;
    cells = row.settings;
    for (const Column& column : shown) cells.push_back(*texts[column.number]);
    table.add(cells);
  }
  return table.text() + (hidden > 0 ? fmt::format("  --json also has the {} smaller shares.\n", hidden) : "");
}

}  // namespace oddsmith::report
