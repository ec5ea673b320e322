#include "oddsmith/report/text/text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace oddsmith::report {

// fmt pads by display width, so the padding that it adds tells the width.
std::size_t display_width(const std::string& text) {
  const std::size_t field = 2 * text.size() + 1;
  return field - (fmt::formatted_size("{:<{}}", text, field) - text.size());
}

std::string grouped(std::uint64_t count) { return fmt::format("{}", fmt::group_digits(count)); }

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

double share_of(std::uint64_t count, std::uint64_t total) {
  return total == 0 ? 0 : static_cast<double>(count) / static_cast<double>(total);
}

std::string percent(double share) {
  const double margin = 100 * std::min(std::abs(share), std::abs(1 - share));
  if (share > 0 && share < 1e-9) return fmt::format("{:.1e}%", 100 * share);
  const int decimals =
      margin > 0 ? std::clamp(1 - static_cast<int>(std::floor(std::log10(margin))), 2, 14) : 2;
  return fmt::format("{:.{}f}%", 100 * share, decimals);
}

std::string one_in(double probability) {
  if (!(probability > 0)) return "never";
  const double odds = 1 / probability;
  if (odds < 100 || odds >= 1e9) return fmt::format("1 in {:.2g}", odds < 100 ? std::min(odds, 99.0) : odds);
  return "1 in " + grouped(static_cast<std::uint64_t>(std::llround(odds)));
}

std::string bar(double fraction, int width) {
  static constexpr std::array<std::string_view, 8> partial = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const long eighths = fraction > 0 ? std::max(1L, std::lround(std::min(fraction, 1.0) * width * 8)) : 0;
  std::string result;
  for (long i = 0; i < eighths / 8; ++i) result += "█";
  return result.append(partial[eighths % 8]);
}

std::string first_few(const std::vector<std::string>& items, std::size_t most) {
  const std::size_t shown = std::min(items.size(), most);
  const std::string rest =
      shown < items.size() ? fmt::format(" and {} more", grouped(items.size() - shown)) : "";
  return printable(fmt::format("{}{}", fmt::join(std::span(items).first(shown), ", "), rest));
}

void TextTable::add(std::vector<std::string> cells) {
  cells.resize(alignment_.size());
  for (std::string& cell : cells) cell = printable(cell);
  rows_.push_back(std::move(cells));
}

std::string TextTable::text() const {
  std::vector<std::size_t> widths(alignment_.size());
  for (const auto& row : rows_) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], display_width(row[i]));
  }
  std::string result;
  for (const auto& row : rows_) {
    std::string line(indent_, ' ');
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - display_width(row[i]), ' ');
      line += (alignment_[i] == 'r' ? padding + row[i] : row[i] + padding) + "  ";
    }
    result += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return result;
}

}  // namespace oddsmith::report
