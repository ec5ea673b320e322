#include "oddsmith/report/story/percentiles.h"

#include <fmt/format.h>

#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::report {
namespace {

constexpr const char* no_percentiles_sentence =
    "No percentiles: an earlier Oddsmith played some of these threads, and kept none.";

TextTable percentile_rows(const stats::PercentileTable& table) {
  std::vector<std::string> levels = {"percentile"}, values = {"at most"};
  for (std::size_t i = 0; i < table.values.size(); ++i) {
    levels.push_back(stats::usual_percentiles[i].name() + "%");
    values.push_back(threads::value_text(table.values[i]));
  }
  TextTable rows("l" + std::string(table.values.size(), 'r'));
  rows.add(std::move(levels));
  rows.add(std::move(values));
  return rows;
}

std::string rounding_sentence(const stats::PercentileTable& table) {
  return fmt::format("There are too many different values to count each, so these are good to {:.2g}%.",
                     100 * table.error);
}

}  // namespace

void add_percentiles_json(Json& measure, const std::optional<stats::PercentileTable>& table) {
  Json values;
  for (std::size_t i = 0; table && i < table->values.size(); ++i)
    values[stats::usual_percentiles[i].name()] = float_json(table->values[i]);
  measure["percentiles"] = std::move(values);
  measure["percentile_error"] = table ? Json(table->error) : Json();
}

std::string percentiles_text(const std::optional<stats::PercentileTable>& table) {
  if (!table) return fmt::format("  {}\n", no_percentiles_sentence);
  return percentile_rows(*table).text() +
         (table->error > 0 ? fmt::format("  {}\n", rounding_sentence(*table)) : "");
}

html::Html html::percentiles_block(const std::optional<stats::PercentileTable>& table) {
  if (!table) return paragraphs({no_percentiles_sentence});
  // A card is too narrow for nine columns.
  const TextTable across = percentile_rows(*table);
  TextTable down("rr");
  for (std::size_t i = 0; i < across.rows()[0].size(); ++i)
    down.add({across.rows()[0][i], across.rows()[1][i]});
  return table_of(down) + (table->error > 0 ? paragraphs({rounding_sentence(*table)}) : Html());
}

}  // namespace oddsmith::report
