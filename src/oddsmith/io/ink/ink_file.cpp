#include "oddsmith/io/ink/ink_file.h"

#include <unicode/utf8.h>

#include <filesystem>

#include "oddsmith/base/numbers.h"
#include "oddsmith/ink/compile/compile.h"
#include "oddsmith/ink/limits.h"
#include "oddsmith/io/ink/compiled.h"

namespace oddsmith::io {
namespace {

// As ink reads it: a byte that is not UTF-8 is a character that cannot be shown.
std::string ink_text(std::string_view bytes) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
  std::string text;
  // A macro, since the workbench has ICU's headers but not its library.
  for (std::size_t at = 0, next = 0; at < bytes.size(); at = next) {
    UChar32 character = 0;
    U8_NEXT(bytes, next, bytes.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions)
    text += character < 0 ? "\uFFFD" : bytes.substr(at, next - at);
  }
  return text;
}

}  // namespace

bool is_ink_source(std::string_view file_name) { return lower_case(file_name).ends_with(".ink"); }

bool is_ink(std::string_view text, std::string_view file_name) {
  // It is the first key.
  constexpr std::size_t opening = 100;
  return is_ink_source(file_name) || text.substr(0, opening).find("\"inkVersion\"") != text.npos;
}

std::string name_as_ink(const std::string& name, const std::string& source) {
  const std::filesystem::path own = std::filesystem::path(name).filename();
  if (own.has_extension() || !is_ink_source(source)) return "";
  return std::filesystem::path(source).replace_filename(own) += ".ink";
}

ink::Tree parse_ink(std::string_view text, const std::string& file_name,
                    const std::function<Input(const std::string& path)>& open) {
  const std::filesystem::path main = file_name;
  if (!is_ink_source(file_name)) return parse_compiled_ink(ink_text(text), main.filename());
  return ink::compile::compile({main.filename(), ink_text(text)}, [&](std::string written) {
    std::ranges::replace(written, '\\', '/');
    const std::filesystem::path name = std::filesystem::path(written).lexically_normal();
    // Alone, "-" would be standard input.
    const Input file = open(main.parent_path() / (name == "-" ? "./-" : name));
    return ink::compile::File{name, ink_text(file.read_all(ink::max_story_bytes))};
  });
}

}  // namespace oddsmith::io
