#include "oddsmith/io/dice_log/symbols.h"

#include <algorithm>
#include <array>
#include <map>
#include <span>

namespace oddsmith::io {
namespace {

constexpr std::size_t longest_coin_tally = 1000;

struct FaceSpelling {
  std::string_view symbol;  // in lower case, and before any other that it starts with
  std::string_view number;
};

constexpr auto coin_spellings = std::to_array<FaceSpelling>(
    {{"heads", "1"}, {"head", "1"}, {"h", "1"}, {"tails", "2"}, {"tail", "2"}, {"t", "2"}});
constexpr auto fate_spellings = std::to_array<FaceSpelling>(
    {{"+", "1"}, {"-", "-1"}, {"\u2212", "-1"}, {"0", "0"}, {"o", "0"}, {"[ ]", "0"}, {"[]", "0"}});

// The faces of a cell that holds nothing else; or none.
std::vector<std::string_view> faces_spelt(LogSymbols symbols, std::string_view cell) {
  const auto spellings =
      symbols == LogSymbols::coins ? std::span<const FaceSpelling>(coin_spellings) : fate_spellings;
  std::vector<std::string_view> faces;
  while (!cell.empty()) {
    const auto spelling = std::ranges::find_if(spellings, [&](const FaceSpelling& each) {
      return is_among(cell.substr(0, each.symbol.size()), {each.symbol});
    });
    const bool is_face = spelling != spellings.end();
    if (!is_face && cell.find_first_of(" ,:[]()") != 0) return {};
    if (is_face) faces.push_back(spelling->number);
    cell.remove_prefix(is_face ? spelling->symbol.size() : 1);
  }
  return faces;
}

// Four dashes are a throw of Fate dice, but any other run of them is a gap or a ruled line.
bool are_several_fate_faces(std::string_view cell, std::size_t faces) {
  return faces > 1 && (faces == 4 || cell.find_first_not_of('-') != std::string_view::npos);
}

// Rolls fall from one row to the next about as often as they rise. Row numbers and times do not.
bool has_rolls_in_numbers(const std::vector<KeptRow>& rows) {
  std::vector<std::int64_t> faces;
  const auto first_number = [&](std::string_view cell) {
    return split_dice(cell, faces) ? faces.front() : whole_number_in(cell);
  };
  std::map<std::size_t, std::size_t> falls;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    for (std::size_t column = 0; column < rows[i].cells.size(); ++column) {
      const auto number = first_number(rows[i].at(column));
      if (number && number < first_number(rows[i - 1].at(column)) && ++falls[column] > 1 + rows.size() / 5)
        return true;
    }
  }
  return false;
}

struct CoinCell {
  std::size_t row = 0;
  std::size_t column = 0;
  std::string_view side;
};

// The first three at most.
std::vector<CoinCell> single_flips(const std::vector<KeptRow>& rows) {
  std::vector<CoinCell> flips;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < rows[row].cells.size() && flips.size() < 3; ++column) {
      const std::vector<std::string_view> sides = faces_spelt(LogSymbols::coins, rows[row].at(column));
      if (sides.size() == 1) flips.push_back({row, column, sides.front()});
    }
  }
  return flips;
}

}  // namespace

bool list_coin_tally(std::vector<KeptRow>& rows) {
  if (rows.size() > longest_coin_tally) return false;
  const std::vector<CoinCell> labels = single_flips(rows);
  if (labels.size() != 2 || labels[0].side == labels[1].side) return false;
  const auto have_counts = [&](std::size_t down, std::size_t across) {
    return std::ranges::all_of(labels, [&](const CoinCell& label) {
      return label.row + down < rows.size() && count_in(rows[label.row + down].at(label.column + across));
    });
  };
  const std::size_t top = labels[0].row;
  if (top != labels[1].row) {
    const auto has_count = [&](const KeptRow& row) {
      return count_in(row.at(labels[0].column + 1)).has_value();
    };
    return have_counts(0, 1) && std::ranges::count_if(rows, has_count) <= 3;  // the two and their total
  }
  // Over several rows, H and T are likelier two players, and head and tail two dice.
  const bool is_plural = is_among(rows[top].at(labels[0].column), {"heads", "tails"});
  if (!have_counts(1, 0) || (!is_plural && rows.size() > top + 2)) return false;
  const std::vector<KeptRow> turned = turned_rows(std::span(rows).subspan(top));
  rows.resize(top);
  if (labels[0].column > 0) rows.push_back(turned.front());
  for (const CoinCell& label : labels) rows.push_back(turned[label.column]);
  return true;
}

LogSymbols symbols_in(const std::vector<KeptRow>& rows, const std::optional<dice::Dice>& named) {
  std::size_t flips = 0;
  std::size_t fate_throws = 0;
  bool has_heads = false;  // T alone is likelier true, and dashes alone are gaps
  bool has_plus = false;
  for (const KeptRow& row : rows) {
    for (const std::string& cell : row.cells) {
      if (whole_number_in(cell)) continue;
      const std::vector<std::string_view> sides = faces_spelt(LogSymbols::coins, cell);
      flips += sides.size();
      has_heads |= std::ranges::count(sides, "1") > 0;
      if (!are_several_fate_faces(cell, faces_spelt(LogSymbols::fate, cell).size())) continue;
      ++fate_throws;
      has_plus |= cell.find('+') != std::string::npos;
    }
  }
  if (has_plus && 2 * fate_throws >= rows.size()) return LogSymbols::fate;
  // Beside rolls or once each over them, H and T are likelier the initials of two players.
  const bool are_coins = flips > (rows.size() > 2 ? 2 : 1) && 2 * flips >= rows.size() &&
                         (named ? named->sides == 2 : has_heads && !has_rolls_in_numbers(rows));
  return are_coins ? LogSymbols::coins : LogSymbols::none;
}

void spell_as_numbers(LogSymbols symbols, KeptRow& row) {
  for (std::string& cell : row.cells) {
    const std::vector<std::string_view> faces = faces_spelt(symbols, cell);
    if (symbols == LogSymbols::coins ? faces.empty() : !are_several_fate_faces(cell, faces.size())) continue;
    cell = faces.front();
    for (const std::string_view face : std::span(faces).subspan(1)) cell.append(" ").append(face);
  }
}

}  // namespace oddsmith::io
