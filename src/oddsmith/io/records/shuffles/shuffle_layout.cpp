#include "oddsmith/io/records/shuffles/shuffle_layout.h"

#include <fmt/ranges.h>

#include <map>

#include "oddsmith/base/error.h"

namespace oddsmith::io::decks {

using logs::KeptRow;

Layout find_layout(const std::vector<KeptRow>& rows, const std::vector<std::size_t>& columns,
                   bool are_chosen) {
  if (rows.size() < 2) throw Error("an audit needs at least two shuffles, one to a row");
  std::multimap<std::size_t, const KeptRow*> by_length;
  // Titles and headers come early, and notes are short.
  for (const KeptRow& row : std::span(rows).subspan(rows.size() / 2))
    by_length.emplace(logs::text_of(row).size(), &row);
  const KeptRow& typical = *std::next(by_length.begin(), std::ssize(by_length) / 2)->second;

  std::vector<Layout> fits;
  const auto consider = [&](const std::vector<Cut>& cuts, bool is_whole) {
    for (const Cut& cut : cuts) {
      if (auto layout = layout_under(rows, cut, is_whole)) return fits.push_back(std::move(*layout));
    }
  };
  if (columns.size() > 1)
    consider({{.columns = columns}, {.columns = columns, .drops_label = true}}, are_chosen);
  const bool are_cells = !fits.empty() && fits.front().varies;
  for (std::size_t i = 0; i < columns.size() && (!are_chosen || columns.size() == 1); ++i) {
    if (!are_cells || i < fits.front().first || i >= fits.front().end())
      consider(cuts_of_cell(typical, columns[i]), false);
  }
  if (logs::any_of(fits, &Layout::varies)) std::erase_if(fits, [](const Layout& fit) { return !fit.varies; });
  if (fits.size() == 1) return std::move(fits.front());
  if (fits.empty()) {
    throw Error(
        {.line = typical.line},
        "the rows do not hold the same cards as each other, so they are not shuffles of one deck. Each "
        "row needs the whole deck, because a hand or the top few cards do not tell what the deck was; "
        "--where picks the rows of one deck, and --column its cards");
  }
  std::vector<std::string> ways;
  for (const Layout& fit : fits) {
    const std::vector<std::size_t>& places = fit.cut.columns;
    ways.push_back(fit.cut.style == Cut::Style::cells
                       ? fmt::format("--column {}-{}", places[fit.first] + 1, places[fit.end() - 1] + 1)
                       : fmt::format("--column {}", places[0] + 1));
  }
  throw Error("each row holds more than one order; pass {:.400}", fmt::to_string(fmt::join(ways, ", or ")));
}

}  // namespace oddsmith::io::decks
