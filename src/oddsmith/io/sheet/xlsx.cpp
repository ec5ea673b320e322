#include "oddsmith/io/sheet/xlsx.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>

#include "oddsmith/base/error.h"
#include "oddsmith/base/numbers.h"
#include "oddsmith/io/sheet/number_format.h"
#include "oddsmith/io/sheet/zipped_xml.h"

namespace oddsmith::io {
namespace {
namespace xlsx {

constexpr std::size_t most_columns = 1 << 14;

struct Cell {
  std::uint64_t line = 0;
  std::size_t column = 0;
  std::string text;
};

class Workbook {
 public:
  explicit Workbook(std::string_view bytes) : archive_(bytes) {
    std::map<std::string, std::string, std::less<>> parts;
    archive_.walk("xl/_rels/workbook.xml.rels", [&](const XmlElement& link, std::string_view) {
      const std::string target(link["Target"]);
      const std::string& part = parts[std::string(link["Id"])] =
          target.starts_with('/') ? target.substr(1) : "xl/" + target;
      if (link["Type"].ends_with("/sharedStrings")) read_strings(part);
      if (link["Type"].ends_with("/styles")) read_formats(part);
    });
    archive_.walk("xl/workbook.xml", [&](const XmlElement& element, std::string_view parent) {
      if (parent == "sheets") sheets.emplace_back(element["name"], parts[std::string(element["id"])]);
      counts_from_1904_ |= element["date1904"] == "1" || element["date1904"] == "true";
    });
  }

  std::vector<std::pair<std::string, std::string>> sheets;  // the name and the part of each

  std::vector<Cell> cells_of(const std::string& part) const {
    std::vector<Cell> cells;
    std::size_t row_start = 0;
    Cell next;
    bool is_unsaved = false;
    archive_.walk(part, [&](const XmlElement& element, std::string_view parent) {
      if (element.name == "v" || is_string_piece(element, parent)) next.text += element.text;
      is_unsaved |= element.name == "f";
      if (element.name == "c") {
        if (!next.text.empty()) next.text = shown(element, next.text);
        if (is_unsaved && next.text.empty() && element["t"] != "str")
          next.text = "a formula with no saved result";
        if (!element["r"].empty()) next.column = column_of(element["r"]);
        if (!trim(next.text).empty()) cells.push_back({0, next.column, std::string(trim(next.text))});
        next = {next.line, next.column + 1, {}};
        is_unsaved = false;
      } else if (element.name == "row") {
        next = {element["r"].empty() ? next.line + 1 : std::stoul(std::string(element["r"])), 0, {}};
        for (; row_start < cells.size(); ++row_start) cells[row_start].line = next.line;
      }
    });
    return cells;
  }

 private:
  // Not a phonetic guide.
  static bool is_string_piece(const XmlElement& element, std::string_view parent) {
    return element.name == "t" && parent != "rPh";
  }

  static std::size_t column_of(std::string_view address) {
    std::size_t column = 0;
    for (const char letter : address.substr(0, address.find_first_of("0123456789")))
      column = 26 * column + static_cast<std::size_t>(letter - 'A' + 1);
    if (column == 0 || column > most_columns)
      throw std::runtime_error(fmt::format("no cell is called {:.20}", address));
    return column - 1;
  }

  std::string shown(const XmlElement& cell, const std::string& stored) const {
    const std::string_view type = cell["t"];
    if (type == "s") return strings_.at(std::stoul(stored));
    if (type == "b") return stored == "1" ? "true" : "false";
    if (!type.empty() && type != "n") return nfc(stored);
    const std::size_t style = cell["s"].empty() ? 0 : std::stoul(std::string(cell["s"]));
    return (style < formats_.size() ? formats_[style] : NumberFormat()).text_of(stored, counts_from_1904_);
  }

  void read_formats(const std::string& part) {
    std::map<std::string, NumberFormat> custom;
    archive_.walk(part, [&](const XmlElement& element, std::string_view parent) {
      const std::string id(element["numFmtId"]);
      if (parent == "numFmts") custom[id] = NumberFormat(element["formatCode"]);
      if (parent == "cellXfs")
        formats_.push_back(custom.contains(id) ? custom[id] : NumberFormat::built_in(std::stoi("0" + id)));
    });
  }

  void read_strings(const std::string& part) {
    std::string text;
    archive_.walk(part, [&](const XmlElement& element, std::string_view parent) {
      if (is_string_piece(element, parent)) text += element.text;
      if (element.name == "si") strings_.push_back(nfc(std::exchange(text, {})));
    });
  }

  ZippedXml archive_;
  std::vector<std::string> strings_;
  std::vector<NumberFormat> formats_;  // by style
  bool counts_from_1904_ = false;
};

struct Choice {
  std::string name;
  std::vector<Cell> cells;
  std::vector<std::string> other_names;
};

Choice chosen_sheet(std::string_view bytes, const std::string& sheet) {
  const auto plain = [](const std::string& name) { return lower_case(nfc(name), " _."); };
  const Workbook workbook(bytes);
  Choice choice;
  std::string first_filled;
  for (const auto& [name, part] : workbook.sheets) {
    if (choice.name.empty() && (sheet.empty() || plain(name) == plain(sheet))) {
      choice.cells = workbook.cells_of(part);
      if (first_filled.empty() && !choice.cells.empty()) first_filled = name;
      const auto has_digit = [](const Cell& cell) { return is_digit(cell.text.front()); };
      if (!sheet.empty() || std::ranges::any_of(choice.cells, has_digit)) choice.name = name;
    }
    if (choice.name != name) choice.other_names.push_back(name);
  }
  // A log of drops may be all words.
  if (choice.name.empty() && sheet.empty() && !first_filled.empty()) return chosen_sheet(bytes, first_filled);
  return choice;
}

SheetRead send_rows(const std::vector<Cell>& cells, const RowHandler& on_row, const RowHandler& on_comment) {
  SheetRead read;
  std::vector<std::string_view> texts;
  std::uint64_t last_line = 0;
  for (auto cell = cells.begin(); cell != cells.end(); texts.clear()) {
    const std::uint64_t line = cell->line;
    for (; cell != cells.end() && cell->line == line; ++cell) {
      texts.resize(std::max(texts.size(), cell->column + 1));
      texts[cell->column] = cell->text;
    }
    read.empty_rows += std::max(line, last_line + 1) - last_line - 1;
    last_line = line;
    if (is_comment(texts)) {
      ++read.comments;
      if (on_comment) on_comment({line, texts});
    } else {
      on_row({line, texts});
    }
  }
  return read;
}

}  // namespace xlsx
}  // namespace

SheetRead read_xlsx(const Input& file, const std::string& sheet, const RowHandler& on_row,
                    const RowHandler& on_comment) {
  const std::string bytes = file.read_all(max_xlsx_bytes);
  xlsx::Choice choice;
  try {
    choice = xlsx::chosen_sheet(bytes, sheet);
  } catch (const std::exception& error) {
    throw Error(Location{file.name}, "not an .xlsx workbook that can be read; save it as CSV. {}",
                error.what());
  }
  const std::string others = fmt::format("{}", fmt::join(choice.other_names, ", "));
  if (choice.name.empty())
    throw Error(Location{file.name}, "no sheet {}; there are: {}",
                sheet.empty() ? "holds anything" : fmt::format("is called '{}'", sheet), others);
  SheetRead read = xlsx::send_rows(choice.cells, on_row, on_comment);
  read.format = "sheet " + choice.name;
  if (!others.empty()) read.notes.push_back(fmt::format("Other sheets, which --sheet reads: {}.", others));
  return read;
}

}  // namespace oddsmith::io
