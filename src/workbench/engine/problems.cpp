#include "workbench/engine/problems.h"

#include "oddsmith/base/numbers.h"
#include "oddsmith/formula/lexer.h"
#include "oddsmith/run/ranges.h"

namespace oddsmith::workbench {
namespace {

Json problem(std::string_view message, Json span) {
  return report::json_object({{"message", message}, {"span", std::move(span)}});
}

// From its column, if it has one, and else all of the line.
Json span_at(const Location& location, const Places& places) {
  const std::string_view line = places.line_at(location);
  const std::size_t offset =
      location.column > 0 ? offset_of_column(line, location.column) : line.find_first_not_of(" \t");
  return places.span_json(location, offset, line.size());
}

// The location is where the formula's string begins, and a long one goes on over several lines.
Json span_in_formula(const formula::FormulaError& error, const Places& places) {
  const std::string_view formula = error.formula;
  const std::size_t offset = std::min(error.offset, formula.size());
  const std::size_t begin = offset == 0 ? 0 : formula.rfind('\n', offset - 1) + 1;
  const std::string_view own_line = formula.substr(begin, formula.find_first_of("\r\n", begin) - begin);
  Location location = error.location();
  const bool is_first_line = begin == 0;
  location.line += std::ranges::count(formula.substr(0, begin), '\n');
  // TOML drops the line break that follows three quotes.
  if (const std::string_view opening = trim(places.line_at(error.location()));
      opening.ends_with("\"\"\"") || opening.ends_with("'''"))
    location.line += opening.find(formula) == opening.npos ? 1 : 0;
  const std::string_view line = places.line_at(location);
  for (const std::string_view quote : {"\"", "'", ""}) {
    // In quotes first, as a short formula may also be part of a key.
    const std::size_t found = line.find(fmt::format("{0}{1}{0}", quote, own_line));
    if (found != line.npos && (is_first_line || quote.empty()))
      return places.span_json(location, found + quote.size() + offset - begin, error.length);
  }
  return span_at(error.location(), places);
}

}  // namespace

Json warning_json(std::string_view warning, const Places& places) {
  for (std::size_t end = warning.find(": "); end != warning.npos; end = warning.find(": ", end + 1)) {
    const std::size_t colon = warning.substr(0, end).find_last_not_of("0123456789");
    if (colon == warning.npos || colon + 1 == end || warning[colon] != ':') continue;
    const Location location = {std::string(warning.substr(0, colon)),
                               parse_count(warning.substr(colon + 1, end - colon - 1))};
    return problem(warning.substr(end + 2), span_at(location, places));
  }
  return problem(warning, nullptr);
}

Json problems_json(const std::exception& failure, const Places& places) {
  const auto* const error = dynamic_cast<const Error*>(&failure);
  if (error == nullptr || error->location().line == 0) return Json::array({problem(failure.what(), nullptr)});
  const auto* const detailed = dynamic_cast<const DetailedError*>(error);
  const std::string_view message = error->message();
  if (detailed == nullptr) return Json::array({problem(message, span_at(error->location(), places))});

  const std::string_view cause = message.substr(0, message.size() - detailed->details().size() - 1);
  if (const auto* const in_formula = dynamic_cast<const formula::FormulaError*>(error))
    return Json::array({problem(cause, span_in_formula(*in_formula, places))});
  // The details are an ink story's further mistakes, a line for each, or else they explain this one.
  Json further = Json::array();
  for (const std::string_view line : run::split_at_each(detailed->details(), '\n')) {
    Json other = line.starts_with(' ') ? Json() : warning_json(line, places);
    if (other.is_object() && !other["span"].is_null()) further.push_back(std::move(other));
  }
  further.insert(further.begin(),
                 problem(further.empty() ? message : cause, span_at(error->location(), places)));
  return further;
}

}  // namespace oddsmith::workbench
