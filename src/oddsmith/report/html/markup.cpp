#include "oddsmith/report/html/markup.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "oddsmith/report/html/mustache.h"
#include "oddsmith/report/text/text.h"

namespace oddsmith::report::html {
namespace {

constexpr std::pair<std::string_view, std::string_view> template_files[] = {
#include "embedded_templates.inc"
};

std::string_view template_file(const std::string& name) {
  for (const auto& [path, text] : template_files) {
    if (path == name) return text.substr(0, text.find_last_not_of('\n') + 1);
  }
  throw std::logic_error("there is no template " + name);
}

// A browser would draw the figure or arrow after a Hebrew or Arabic name as part of it, so that ">99%" read
// "99%<". A left-to-right mark ends the name.
std::string with_direction_marks(std::string text) {
  const auto is_right_to_left = [&](std::size_t at) {
    const std::string_view letter = std::string_view(text).substr(at, 2);
    return letter >= "\u0590" && letter <= "\u07ff";
  };
  for (std::size_t at = 2; at < text.size(); ++at) {
    if (text[at] == ' ' && is_right_to_left(at - 2) && !is_right_to_left(at + 1)) text.insert(at, "\u200e");
  }
  return text;
}

}  // namespace

Field::Field(const char* name, std::string_view words)
    : key(name), text(with_direction_marks(printable(words))) {}
Field::Field(const char* name, Verbatim words) : key(name), text(printable(words.text)) {}
Field::Field(const char* name, const Html& filled) : key(name), text(filled.markup) {}
Field::Field(const char* name, double coordinate) : key(name), text(coordinate_text(coordinate)) {}
Field::Field(const char* name, const std::vector<Fields>& list) : key(name), items(list) {}
Field::Field(const Field&) = default;
Field::~Field() = default;

Html render(const std::string& template_name, const Fields& fields) {
  return {filled(template_file(template_name + ".mustache"), fields)};
}

Html style_sheet(const std::string& name) { return {std::string(template_file(name + ".css"))}; }

std::string coordinate_text(double value) {
  return fmt::format("{:.9g}", std::round(100 * value) / 100 + 0.0);  // never -0
}

Colour series_colour(std::size_t index) { return static_cast<Colour>(std::min(index, series_colours)); }

std::string_view colour_class(Colour colour) {
  constexpr std::array names = {"blue", "orange", "green", "pink", "sky", "red", "yellow", "ink", "grey"};
  return names.at(static_cast<std::size_t>(colour));
}

}  // namespace oddsmith::report::html
