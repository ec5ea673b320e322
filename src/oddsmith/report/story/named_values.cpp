#include "oddsmith/report/story/named_values.h"

#include <algorithm>

#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/text/text.h"

namespace oddsmith::report {
namespace {

struct NamedCount {
  std::string name;
  std::uint64_t count = 0;
};

// Those that were seen, in the order of the list. Past a summary's bins, neighbours are counted together.
std::vector<NamedCount> named_counts(const stats::Summary& summary, ValueNames names) {
  const auto name_at = [&](double place) {
    return names[static_cast<std::size_t>(std::clamp(place, 0.0, static_cast<double>(names.size() - 1)))];
  };
  std::vector<NamedCount> counts;
  for (const auto& [low, high, count] : summary.histogram()) {
    const std::string first = name_at(std::max(low, summary.lowest())),
                      last = name_at(std::min(high - 1, summary.highest()));
    if (count > 0)
      counts.push_back({high - low <= 1 || first == last ? first : first + " to " + last, count});
  }
  return counts;
}

}  // namespace

std::string commonest_text(const stats::Summary& summary, ValueNames names) {
  if (summary.count() == 0) return "";
  const NamedCount most = std::ranges::max(named_counts(summary, names), {}, &NamedCount::count);
  return most.name + " " + share_text(most.count, summary.count());
}

std::string named_shares_text(const stats::Summary& summary, ValueNames names) {
  TextTable table("lrl");
  for (const auto& [name, count] : named_counts(summary, names))
    table.add({name, share_text(count, summary.count()), share_bar(count, summary.count())});
  return table.text();
}

void add_named_shares(Json& json, const stats::Summary& summary, ValueNames names) {
  if (names.empty()) return;
  Json& shares = json["names"] = Json::array();
  for (const auto& [name, count] : named_counts(summary, names))
    shares.push_back(share_json(name, count, summary.count()));
}

html::Html html::named_shares_chart(const stats::Summary& summary, ValueNames names) {
  std::vector<Bar> rows;
  for (const auto& [name, count] : named_counts(summary, names))
    rows.push_back(
        {name, {{share_of(count, summary.count()), Colour::blue}}, share_text(count, summary.count())});
  return bars(rows);
}

}  // namespace oddsmith::report
