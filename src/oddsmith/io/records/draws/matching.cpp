#include <fmt/ranges.h>

#include <charconv>
#include <cmath>

#include "oddsmith/base/error.h"
#include "oddsmith/io/dice_log/cells.h"
#include "oddsmith/io/records/draws/draw_log.h"

namespace oddsmith::io {
namespace {
namespace matching {

using enum Legend::Meaning::Kind;
using promises::Promise;

class Matcher {
 public:
  Matcher(Records& records, const Legend& legend, Promise& promise)
      : records_(records),
        legend_(legend),
        promise_(promise),
        names_(records.results.spellings.names()),
        uses_(names_.size()) {
    meanings_.reserve(names_.size());
    for (const std::string& name : names_) meanings_.push_back(legend.meaning_of(name));
    for (std::size_t row = 0; row < records.size(); ++row)
      uses_[records.results.cells[row]] +=
          records.counts.empty() ? 1 : std::max<std::uint64_t>(1, records.counts[row]);
    // Among other words, "N" or "F" is a rarity or a rank.
    for (std::size_t result = 0; result < names_.size() && !legend.is_yes_or_no(); ++result) {
      if (meanings_[result].kind == nothing && names_[result].size() == 1 &&
          std::isalpha(names_[result][0]) != 0)
        meanings_[result].kind = other;
    }
  }

  ItemsOfResults items() {
    refuse_strangers();
    settle_gaps();
    refuse_slips();
    refuse_only_hits();
    allow_several_at_once();
    ItemsOfResults items;
    std::vector<std::string> others, parts;
    for (std::size_t result = 0; result < names_.size(); ++result) {
      Legend::Meaning& meaning = meanings_[result];
      const auto fallback = meaning.kind != other && legend_.nothing ? legend_.nothing : legend_.rest;
      if (meaning.kind != listed && fallback) meaning.items = {*fallback};
      std::erase_if(meaning.items, [&](std::uint32_t item) { return item >= promise_.items.size(); });
      items.push_back(std::move(meaning.items));
      if (meaning.kind == other && uses_[result] > 0) others.push_back(names_[result]);
      if (meaning.is_part && uses_[result] > 0) parts.push_back("'" + names_[result] + "'");
    }
    if (!parts.empty()) note(fmt::format("Counted for the listed names in them: {}.", some_of(parts)));
    if (!others.empty())
      note(fmt::format("Counted as {}: {}.", legend_.rest ? "the rest" : "misses", some_of(others)));
    return items;
  }

 private:
  static std::string some_of(const std::vector<std::string>& names) {
    constexpr std::size_t most = 8;
    return fmt::format(
        "{:.300}{}", fmt::to_string(fmt::join(logs::first_of(names, most), ", ")),
        names.size() > most ? fmt::format(" and {} more", fmt::group_digits(names.size() - most)) : "");
  }

  void note(std::string sentence) { records_.reading.notes.push_back(std::move(sentence)); }

  std::uint64_t uses_of(Legend::Meaning::Kind kind) const {
    std::uint64_t uses = 0;
    for (std::size_t result = 0; result < names_.size(); ++result)
      uses += meanings_[result].kind == kind ? uses_[result] : 0;
    return uses;
  }

  double draws() const {
    return static_cast<double>(uses_of(listed) + uses_of(nothing) + uses_of(gap) + uses_of(other));
  }

  [[noreturn]] void refuse(std::size_t result, std::string_view cause) const {
    const auto& cells = records_.results.cells;
    logs::refuse_line(records_.lines[std::ranges::find(cells, result) - cells.begin()], cause);
  }

  bool takes_nothing() const { return !promise_.is_whole || legend_.nothing || legend_.rest; }

  void refuse_strangers() const {
    for (std::size_t result = 0; result < names_.size(); ++result) {
      const Legend::Meaning::Kind kind = meanings_[result].kind;
      if (uses_[result] == 0) continue;
      const std::string_view name = names_[result], stem = trim(name.substr(0, name.find_first_of("([")));
      if (kind == other && !legend_.is_yes_or_no() && legend_.meaning_of(stem).kind == listed)
        refuse(result, fmt::format("'{:.40}' may or may not count as '{}'; spell the two alike, or list both",
                                   name, stem));
      const auto labels_it = [&](std::string_view word) {
        return logs::holds_word(records_.results.label, word);
      };
      if (kind == listed && legend_.is_yes_or_no() && !logs::holds_word(name, "hit") && !labels_it("hit") &&
          logs::any_of(std::array{"miss", "missed", "fail", "failed", "dodged"}, labels_it))
        throw Error("'{}' under '{}' may mean a miss; say with --hit what is a hit", name,
                    records_.results.label);
      if (kind == other && legend_.is_yes_or_no())
        refuse(result,
               fmt::format("'{:.40}' under '{}' is neither a hit nor a miss; say with --hit what is a hit",
                           names_[result], records_.results.label));
      if (promise_.is_whole && !legend_.rest && (kind == other || (kind == nothing && !legend_.nothing))) {
        std::vector<std::string> listed_names;
        for (const auto& each : legend_.names()) listed_names.push_back(each.first);
        refuse(result, fmt::format("'{:.40}' is none of {}, whose chances add up to 100%; correct it or them",
                                   names_[result], some_of(listed_names)));
      }
    }
  }

  // An empty cell is a draw that gave nothing, unless the log has a word for that.
  void settle_gaps() {
    const auto is_gap = [&](std::size_t row) { return meanings_[records_.results.cells[row]].kind == gap; };
    const std::uint64_t gaps = uses_of(gap), rows = records_.size();
    if (records_.has_one_column && uses_of(nothing) == 0 && takes_nothing() &&
        records_.empty_rows > 3 + rows / 10 &&
        (records_.empty_rows + 3 < rows || records_.empty_rows > rows + 3))
      throw Error(
          "{} empty rows may be draws that gave nothing; if so write 'none' in them, and else delete them",
          fmt::group_digits(records_.empty_rows));
    if (gaps == 0) return;
    if (gaps >= rows && records_.counts.empty())
      throw Error("no row has anything under '{}'; correct --column, or write 'none' for each miss",
                  records_.results.label);
    // People number their rows ahead of their draws.
    std::uint64_t at_end = 0;
    while (at_end < rows && is_gap(rows - 1 - at_end)) ++at_end;
    const std::uint64_t within = gaps - std::min(gaps, at_end);
    const bool are_draws = takes_nothing() && uses_of(nothing) == 0 && (within > 0 || uses_of(other) == 0);
    if (!are_draws && takes_nothing() && within > 3 + rows / 10) {
      std::size_t row = 0;
      while (!is_gap(row)) ++row;
      throw Error({.line = records_.lines[row]},
                  "{} rows have nothing under '{}', though others say in words that they gave nothing; fill "
                  "them in or delete them",
                  fmt::group_digits(within), records_.results.label);
    }
    if (are_draws) {
      const double share = static_cast<double>(within + 1) / static_cast<double>(rows - at_end + 2);
      if (rows - at_end - within >= 5 && std::pow(share, static_cast<double>(at_end)) < 1e-7)
        throw Error({.line = records_.lines[rows - at_end]},
                    "the last {} rows have nothing under '{}'; if they are draws write 'none' in every empty "
                    "cell, and else delete them",
                    fmt::group_digits(at_end), records_.results.label);
      return note(fmt::format("The {} rows with nothing under '{}' are draws that gave nothing.",
                              fmt::group_digits(gaps), records_.results.label));
    }
    records_.drop_rows([&](std::size_t row) {
      return is_gap(row) && (records_.skip(row, "row", "without a result"), true);
    });
    for (std::size_t result = 0; result < names_.size(); ++result)
      uses_[result] *= meanings_[result].kind != gap;
  }

  // A name that never comes up may be spelt otherwise in the log, or be in another column.
  void refuse_slips() const {
    std::vector<bool> is_seen(promise_.items.size());
    std::vector<std::string> others;
    for (std::size_t result = 0; result < names_.size(); ++result) {
      for (const std::uint32_t item : meanings_[result].items)
        is_seen[item] = is_seen[item] || uses_[result] > 0;
      if (meanings_[result].kind == other && uses_[result] > 0 && others.size() < 1000)
        others.push_back(names_[result]);
    }
    const bool has_rates = promise_.kind == Promise::Kind::rates || promise_.kind == Promise::Kind::sampler;
    const double all = draws();
    double expected = 0;
    for (const auto& [name, item] : legend_.names()) {
      if (is_seen[item] || item == legend_.rest || item == legend_.nothing) continue;
      const double own = has_rates ? all * promise_.items[item].rate : HUGE_VAL;
      expected += own;
      for (std::size_t i = 0; i < others.size() && own >= 3; ++i) {
        if (are_near_names(name, others[i]))
          throw Error(
              "no row has '{}' under '{}', but some have '{:.40}'; spell the two alike if they are one "
              "thing, and else less alike",
              name, records_.results.label, others[i]);
      }
    }
    const bool needs_hits = promise_.kind == Promise::Kind::unknown;
    if (uses_of(listed) > 0 ||
        !(needs_hits || (expected >= 3 && !others.empty() && uses_of(nothing) + uses_of(gap) == 0)))
      return;
    const std::string name =
        legend_.is_yes_or_no() ? "a hit" : fmt::format("'{}'", legend_.names().front().first);
    throw Error(
        "no row has {} under '{}'{}; correct the name or --column{}", name, records_.results.label,
        others.empty() ? "" : ", which holds " + some_of(others),
        has_rates
            ? fmt::format(
                  ". If both are right, about {:.3g} should have come; write 'none' for a miss to audit that",
                  expected)
            : "");
  }

  // People often write down only what they got.
  void refuse_only_hits() const {
    if (promise_.kind == Promise::Kind::shown || (promise_.is_whole && !takes_nothing()) ||
        !records_.totals.empty())
      return;
    double any = 0;
    for (std::uint32_t item = 0; item < promise_.items.size(); ++item) {
      if (item != legend_.rest && item != legend_.nothing) any += promise_.items[item].rate;
    }
    for (std::size_t result = 0; result < names_.size(); ++result) {
      const std::vector<std::uint32_t>& items = meanings_[result].items;
      if (uses_[result] > 0 && (items.empty() || items[0] == legend_.rest || items[0] == legend_.nothing))
        return;
    }
    if (any < 0.5 && std::pow(any, draws()) < 1e-3)
      throw Error("every row under '{}' is a hit; the audit also needs {}", records_.results.label,
                  records_.counts.empty() ? "a row for each draw that gave nothing"
                                          : "a row 'Total' with the number of draws");
  }

  // Rates do not say whether two items can drop at once, but the log may show that they can.
  void allow_several_at_once() {
    for (std::size_t result = 0; result < names_.size() && !promise_.are_separate; ++result) {
      if (meanings_[result].items.size() < 2 || uses_[result] == 0) continue;
      if (promise_.kind != Promise::Kind::rates || legend_.rest != promise_.items.size() - 1)
        refuse(result, fmt::format("'{:.40}' is several results, but a draw gives one; give each a row",
                                   names_[result]));
      promise_.items.pop_back();
      promise_.is_whole = false;
      promise_.are_separate = true;
      note("Some rows have several drops, so each item is taken to have a roll of its own.");
    }
  }

  Records& records_;
  const Legend& legend_;
  Promise& promise_;
  const std::vector<std::string>& names_;
  std::vector<Legend::Meaning> meanings_;
  std::vector<std::uint64_t> uses_;
};

}  // namespace matching
}  // namespace

ItemsOfResults match_results(Records& records, const Legend& legend, promises::Promise& promise) {
  return matching::Matcher(records, legend, promise).items();
}

ItemsOfResults match_numbers(Records& records, const sampling::NormalRules& rules,
                             promises::Promise& promise) {
  const std::vector<std::string>& names = records.results.spellings.names();
  records.drop_rows([&](std::size_t row) {
    return logs::is_gap(names[records.results.cells[row]]) &&
           (records.skip(row, "row", "without a result"), true);
  });
  std::vector<double> numbers(names.size());
  std::size_t decimals = 0;
  for (std::size_t row = 0; row < records.size(); ++row) {
    std::string text = names[records.results.cells[row]];
    std::ranges::replace(text, ',', '.');
    double& number = numbers[records.results.cells[row]];
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || *end != 0 || !std::isfinite(number) ||
        number < rules.least.value_or(number) || number > rules.most.value_or(number))
      logs::refuse_line(records.lines[row],
                        fmt::format("'{:.40}' is no number that this normal can give; correct it",
                                    names[records.results.cells[row]]));
    decimals = std::max(decimals, text.size() - std::min(text.find('.'), text.size() - 1) - 1);
  }
  auto [classes, edges] =
      promises::classes_of(rules, std::pow(10.0, -static_cast<double>(std::min<std::size_t>(decimals, 15))));
  promise = std::move(classes);
  records.reading.notes.push_back(
      fmt::format("The numbers are taken as rounded to {} decimals, and are sorted into {} classes.",
                  decimals, promise.items.size()));
  ItemsOfResults items;
  items.reserve(numbers.size());
  for (const double number : numbers)
    items.push_back({static_cast<std::uint32_t>(std::ranges::upper_bound(edges, number) - edges.begin())});
  return items;
}

}  // namespace oddsmith::io
