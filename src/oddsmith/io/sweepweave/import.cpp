#include "oddsmith/io/sweepweave/import.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "oddsmith/base/error.h"
#include "oddsmith/io/sweepweave/reader.h"
#include "oddsmith/io/sweepweave/writer.h"

namespace oddsmith::io::sweepweave {
namespace {

constexpr std::string_view json_blanks = " \t\r\n";

// The text from its opening brace, which a byte-order mark and `var storyworld_data =` may come before.
std::string_view from_opening_brace(std::string_view text) {
  for (const std::string_view lead : {"\xef\xbb\xbf", "var ", "storyworld_data", "=", ""}) {
    text.remove_prefix(std::min(text.find_first_not_of(json_blanks), text.size()));
    if (text.starts_with(lead)) text.remove_prefix(lead.size());
  }
  return text;
}

Json parsed_project(std::string_view text, const std::string& file_name) {
  std::string_view body = from_opening_brace(text);
  const auto skipped = static_cast<std::size_t>(body.data() - text.data());
  body = body.substr(0, body.find_last_not_of("; \t\r\n") + 1);
  try {
    return Json::parse(body);
  } catch (const Json::parse_error& error) {
    const std::string_view message = error.what(), before = text.substr(0, skipped + error.byte - 1);
    const std::string_view cause = message.substr(message.find(": ") + 2);
    const std::uint64_t line = 1 + std::ranges::count(before, '\n');
    throw Error({file_name, line}, "not valid JSON: {}", cause.substr(0, cause.find("; last read")));
  } catch (const Json::out_of_range&) {
    throw Error(Location{file_name}, "a number is too large to read");
  }
}

}  // namespace

bool is_project(std::string_view text) { return from_opening_brace(text).starts_with('{'); }

Imported import_project(std::string_view text, const std::string& file_name, Nudge nudge) {
  if (!is_project(text))
    throw Error({file_name, 1}, "not a SweepWeave project, which is one JSON object in UTF-8");
  const Json root = parsed_project(text, file_name);
  return within({file_name}, "", [&]() -> Imported {
    Journal journal;
    if (nudge == Nudge::additive) journal.repair("Nudge adds, within -1 and 1, as was asked");
    Project project = read_project(root, nudge, journal);
    return {world_text(std::move(project), journal.repairs()), journal.repairs()};
  });
}

}  // namespace oddsmith::io::sweepweave
