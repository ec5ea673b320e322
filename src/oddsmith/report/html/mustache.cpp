#include "oddsmith/report/html/mustache.h"

#include <stdexcept>

namespace oddsmith::report::html {
namespace {
namespace mustache {

// An item of a list sees the fields around the list too.
struct Scope {
  const Fields& fields;
  const Scope* outer = nullptr;

  const Field& operator[](std::string_view name) const {
    static const Field nothing("", false);
    for (const Field& field : fields) {
      if (name == field.key) return field;
    }
    return outer != nullptr ? (*outer)[name] : nothing;
  }
};

// Removes what it returns from `form`, and the mark too.
std::string_view take_until(std::string_view& form, std::string_view mark) {
  const std::size_t end = form.find(mark);
  if (end == form.npos) throw std::logic_error("a template lacks " + std::string(mark));
  const std::string_view taken = form.substr(0, end);
  form.remove_prefix(end + mark.size());
  return taken;
}

void append_escaped(std::string& page, std::string_view text) {
  constexpr std::string_view special = "&<>\"'";
  constexpr std::string_view entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
  for (const char& letter : text) {
    const std::size_t which = special.find(letter);
    page += which == special.npos ? std::string_view(&letter, 1) : entities[which];
  }
}

// A section's tags that have lines to themselves leave no empty lines.
std::string_view take_section(std::string_view& form, std::string_view name) {
  std::string_view section = take_until(form, "{{/" + std::string(name) + "}}");
  if (section.starts_with('\n') && section.ends_with('\n')) {
    section.remove_prefix(1);
    form.remove_prefix(form.starts_with('\n') ? 1 : 0);
  }
  return section;
}

void append_filled(std::string& page, std::string_view form, const Scope& scope) {
  while (form.find("{{") != form.npos) {
    page += take_until(form, "{{");
    const std::string_view tag = take_until(form, form.starts_with('{') ? "}}}" : "}}");
    const bool is_plain = tag.find_first_of("{#^") != 0;
    const std::string_view name = tag.substr(is_plain ? 0 : 1);
    const Field& field = scope[name];
    if (is_plain) {
      append_escaped(page, field.text);
    } else if (tag[0] == '{') {
      page += field.text;
    } else if (const std::string_view section = take_section(form, name); tag[0] == '^') {
      if (field.text.empty() && field.items.empty()) append_filled(page, section, scope);
    } else {
      if (!field.text.empty()) append_filled(page, section, scope);
      for (const Fields& item : field.items) append_filled(page, section, {item, &scope});
    }
  }
  page += form;
}

}  // namespace mustache
}  // namespace

std::string filled(std::string_view form, const Fields& fields) {
  std::string page;
  mustache::append_filled(page, form, {fields});
  return page;
}

}  // namespace oddsmith::report::html
