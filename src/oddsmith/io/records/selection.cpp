#include "oddsmith/io/records/selection.h"

#include <fmt/ranges.h>

#include "oddsmith/base/error.h"
#include "oddsmith/io/dice_log/cells.h"

namespace oddsmith::io {

std::string name_key(std::string_view name) {
  if (const auto number = name.empty() || !is_digit(name[0]) ? std::nullopt : logs::count_in(name))
    return std::to_string(*number);
  // The point of a number is no blank.
  if (name.find_first_not_of("0123456789.-") == std::string_view::npos) return std::string(name);
  const std::string folded = case_folded(name);
  const std::string plain = logs::plain_name(folded);
  return plain.empty() ? folded : plain;
}

std::uint32_t Spellings::number_of(std::string_view text) {
  if (const auto known = numbers_.find(text); known != numbers_.end()) return known->second;
  const auto [entry, is_new] = numbers_.try_emplace(name_key(text), names_.size());
  const std::uint32_t number = entry->second;
  if (is_new) names_.emplace_back(text);
  if (entry->first != text) numbers_.emplace(text, number);
  return number;
}

Headings::Headings(std::span<const std::string> header, std::size_t width)
    : labels_(header.begin(), header.end()) {
  labels_.resize(std::max(width, header.size()));
  for (std::size_t i = 0; i < labels_.size(); ++i) {
    if (labels_[i].empty()) labels_[i] = fmt::format("column {}", i + 1);
  }
}

bool Headings::has(std::string_view names) const {
  if (std::ranges::count(labels_, name_key(trim(names)), name_key) > 0) return true;
  const std::size_t comma = names.find(',');
  return comma != std::string_view::npos && has(names.substr(0, comma)) && has(names.substr(comma + 1));
}

std::size_t Headings::place_of(std::string_view name) const {
  const auto is_it = [key = name_key(trim(name))](const std::string& label) {
    return name_key(label) == key;
  };
  const auto matches = std::ranges::count_if(labels_, is_it);
  if (matches == 1) return std::ranges::find_if(labels_, is_it) - labels_.begin();
  if (const auto number = logs::count_in(name); number >= 1 && number <= std::ssize(labels_))
    return *number - 1;
  throw Error("{} column is called '{}'; give a number or one of: {:.400}",
              matches == 0 ? "no" : "more than one", name, fmt::to_string(fmt::join(labels_, ", ")));
}

std::vector<std::size_t> Headings::places_of(const std::vector<std::string>& names) const {
  std::vector<std::size_t> places;
  for (const std::string& list : names) {
    const char mark = std::ranges::count(labels_, name_key(list), name_key) > 0 ? '\0' : ',';
    for (std::size_t at = 0, end = 0; at <= list.size(); at = end + 1) {
      end = std::min(list.find(mark, at), list.size());
      const std::size_t place = place_of(std::string_view(list).substr(at, end - at));
      if (std::ranges::count(places, place) > 0)
        throw Error("the column '{}' is named twice", labels_[place]);
      places.push_back(place);
    }
  }
  return places;
}

Selection::Selection(const std::vector<std::size_t>& by) {
  for (const std::size_t place : by) by_.push_back({place});
}

Selection::Selection(const Headings& headings, const RecordOptions& options)
    : Selection(headings.places_of(options.by)) {
  for (const std::string_view condition : options.where) {
    const std::size_t sign = condition.find('=');
    if (sign == std::string::npos)
      throw Error("--where takes COLUMN=VALUE, such as player=Ann, not '{}'", condition);
    where_.emplace_back().place = headings.place_of(condition.substr(0, sign));
    where_.back().values.number_of(trim(condition.substr(sign + 1)));
  }
}

bool Selection::leaves_out(const Row& row) {
  const auto fails = [&](Condition& each) {
    return each.values.number_of(logs::cell_at(row, each.place)) != 0;
  };
  return std::ranges::any_of(where_, fails) && ++left_out_ > 0;
}

std::uint32_t Selection::group_of(const Row& row) {
  std::uint32_t group = 0;
  ++grouped_;
  for (auto& [place, values, groups] : by_) {
    const std::string_view name = logs::cell_at(row, place);
    if (name.empty() && nameless_++ == 0) first_nameless_line_ = row.line;
    const std::uint32_t value = values.number_of(name);
    group = groups.try_emplace(std::uint64_t{group} << 32 | value, groups.size()).first->second;
  }
  if (by_.empty() || group < groups_.size()) return group;
  if (group >= max_record_groups)
    throw Error({.line = row.line}, "--by finds more groups than the limit of 100,000");
  std::vector<std::string_view> names;
  for (const Grouping& grouping : by_) {
    const std::string_view name = logs::cell_at(row, grouping.place);
    names.push_back(name.empty() ? "(no name)" : name);
  }
  groups_.push_back(fmt::to_string(fmt::join(names, " / ")));
  return group;
}

void Selection::refuse_merged_cells() const {
  if (2 * nameless_ > grouped_ && groups_.size() > 1)
    throw Error({.line = first_nameless_line_},
                "most rows have no name for --by; write one in every row, as merged cells do not");
}

bool Selection::uses(std::size_t place) const {
  return std::ranges::count(by_, place, &Grouping::place) +
             std::ranges::count(where_, place, &Condition::place) >
         0;
}

}  // namespace oddsmith::io
