#include "oddsmith/report/html/blocks.h"

#include <fmt/format.h>

#include <utility>

namespace oddsmith::report::html {
namespace {

std::vector<Fields> sentence_fields(const std::vector<std::string>& sentences) {
  std::vector<Fields> items;
  items.reserve(sentences.size());
  for (const std::string& sentence : sentences) items.push_back({{"words", prose(sentence)}});
  return items;
}

}  // namespace

Html prose(std::string_view sentence) {
  std::vector<Fields> runs;
  for (std::size_t open = sentence.find('`'); open != sentence.npos; open = sentence.find('`')) {
    const std::size_t close = sentence.find('`', open + 1);
    if (close == sentence.npos) break;
    runs.push_back(
        {{"plain", sentence.substr(0, open)}, {"code", sentence.substr(open + 1, close - open - 1)}});
    sentence.remove_prefix(close + 1);
  }
  return render("prose", {{"runs", runs}, {"rest", sentence}});
}

Html paragraphs(const std::vector<std::string>& sentences) {
  return render("paragraphs", {{"items", sentence_fields(sentences)}});
}

Html bullets(const std::vector<std::string>& sentences) {
  return sentences.empty() ? Html() : render("bullets", {{"items", sentence_fields(sentences)}});
}

Html wrappable(std::string_view name) {
  constexpr std::size_t always_fits = 10, shortest_part = 3;
  std::vector<Fields> parts;
  const bool is_long = name.size() > always_fits;
  for (std::size_t at = shortest_part; is_long && at < name.size(); ++at) {
    if (name[at - 1] != '_' && name[at - 1] != '/' && name[at] != '[') continue;
    parts.push_back({{"part", name.substr(0, at)}});
    name.remove_prefix(std::exchange(at, shortest_part - 1));
  }
  return render("name", {{"parts", parts}, {"rest", name}});
}

Html table_of(const TextTable& table, const std::vector<std::string>& headings) {
  const auto cells_of = [&](const std::vector<std::string>& row) {
    std::vector<Fields> cells;
    cells.reserve(row.size());
    for (std::size_t i = 0; i < row.size(); ++i) {
      cells.push_back({{"cell", row[i]},
                       {"is_number", table.alignment().at(i) == 'r'},
                       {"is_indented", row[i].starts_with("  ")}});
    }
    return cells;
  };
  std::vector<Fields> rows;
  for (std::size_t i = headings.empty() ? 1 : 0; i < table.rows().size(); ++i) {
    rows.push_back({{"cells", cells_of(table.rows()[i])}});
  }
  if (rows.empty()) return {};
  return render("table",
                {{"headings", cells_of(headings.empty() ? table.rows()[0] : headings)}, {"rows", rows}});
}

Html legend(const std::vector<Key>& keys) {
  std::vector<Fields> items;
  items.reserve(keys.size());
  for (const auto& [name, colour, shape] : keys) {
    items.push_back({{"name", name}, {"colour", colour_class(colour)}, {"shape", shape}});
  }
  return keys.empty() ? Html() : render("legend", {{"keys", items}});
}

Html card(std::string_view title, const Html& body, std::string_view caption) {
  if (body.markup.empty()) return {};
  return render("card", {{"title", title}, {"body", body}, {"caption", prose(caption)}});
}

Html side_by_side(const Html& cards) {
  return cards.markup.empty() ? Html() : render("side_by_side", {{"cards", cards}});
}

Html folded(std::string_view summary, const Html& body) {
  return body.markup.empty() ? Html() : render("folded", {{"summary", summary}, {"body", body}});
}

std::string short_percent(double share) {
  if (share > 0 && share < 0.0001) return "<0.01%";
  if (share > 0.9995 && share < 1) return ">99.9%";
  const bool is_whole = share == 0 || share >= 1 || (share >= 0.0995 && share < 0.995);
  return fmt::format("{:.{}f}%", 100 * share, is_whole ? 0 : share < 0.001 ? 2 : 1);
}

}  // namespace oddsmith::report::html
