// Fills the Mustache templates in templates/. All markup comes from them, and they escape every text.
//
//   const Html row = render("side_by_side", {{"cards", cards}});
#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

namespace oddsmith::report::html {

// A filled template: the only kind of value that belongs in {{{triple braces}}}.
struct Html {
  std::string markup;

  Html& operator+=(const Html& more) { return markup += more.markup, *this; }
  friend Html operator+(Html first, const Html& second) { return first += second; }
};

// Text to copy or to compare, which gets no marks of direction.
struct Verbatim {
  std::string_view text;
};

struct Field;
using Fields = std::vector<Field>;

// A section is skipped for false, an empty text and an empty list.
struct Field {
  Field(const char* name, std::string_view words);
  Field(const char* name, Verbatim words);
  Field(const char* name, const Html& filled);
  Field(const char* name, double coordinate);
  Field(const char* name, const std::vector<Fields>& list);
  Field(const char* name, std::same_as<bool> auto flag) : Field(name, flag ? "true" : "") {}
  Field(const Field&);
  ~Field();

  const char* key;
  std::string text;
  std::vector<Fields> items;
};

Html render(const std::string& template_name, const Fields& fields);
Html style_sheet(const std::string& name);

// To a hundredth, without trailing zeros.
std::string coordinate_text(double value);

// The palette of Okabe and Ito, which is made for colour-blind readers, and a grey.
enum class Colour { blue, orange, green, pink, sky, red, yellow, ink, grey };
inline constexpr std::size_t series_colours = 8;

// Grey once the palette is used up.
Colour series_colour(std::size_t index);
// Its class in the style sheet.
std::string_view colour_class(Colour colour);

}  // namespace oddsmith::report::html
