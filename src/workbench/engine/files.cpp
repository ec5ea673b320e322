#include "workbench/engine/files.h"

#include <filesystem>

#include "oddsmith/base/printable.h"
#include "oddsmith/io/ink/ink_file.h"

namespace oddsmith::workbench {
namespace {

std::vector<std::string_view> lines_of(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::vector<std::string_view> lines;
  while (true) {
    text.remove_prefix(lines.emplace_back(text.substr(0, text.find_first_of("\r\n"))).size());
    if (text.empty()) return lines;
    text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  }
}

}  // namespace

Files::Files(std::map<std::string, std::string> bytes_by_path, Fold fold)
    : bytes_(std::move(bytes_by_path)), fold_(fold) {
  for (const auto& [path, bytes] : bytes_) paths_.emplace(fold_(path), path);
}

const std::string* Files::path_of(const std::string& name) const {
  const std::string path = std::filesystem::path(name).lexically_normal();
  if (const auto same = bytes_.find(path); same != bytes_.end()) return &same->first;
  const auto alike = paths_.find(fold_(path));
  return alike == paths_.end() ? nullptr : &alike->second;
}

Input Files::open(const std::string& name) const {
  const std::string* const path = path_of(name);
  if (path == nullptr)
    throw std::runtime_error(printable(name) + " is not among the open files; open the story's whole folder");
  return run::input_of_bytes(name, bytes_.at(*path));
}

std::string Places::path_of(const std::string& name) const {
  // An ink story names its files as they are seen from its own folder.
  const bool is_ink = io::is_ink_source(story_);
  const std::string* const path =
      files_.path_of(is_ink ? std::filesystem::path(story_).replace_filename(name).string() : name);
  return path == nullptr ? name : *path;
}

std::string_view Places::text_of(const std::string& name) const {
  const auto found = files_.all().find(path_of(name));
  return found == files_.all().end() ? std::string_view() : found->second;
}

std::string_view Places::line_at(const Location& location) const {
  if (!lines_.contains(location.file)) lines_.emplace(location.file, lines_of(text_of(location.file)));
  const std::vector<std::string_view>& lines = lines_.at(location.file);
  return location.line == 0 || location.line > lines.size() ? "" : lines[location.line - 1];
}

Json Places::json(const Location& location) const {
  if (location.line == 0) return nullptr;
  return report::json_object({{"file", path_of(location.file)}, {"line", location.line}});
}

Json Places::span_json(const Location& location, std::size_t offset, std::size_t length) const {
  Json span = json(location);
  if (span.is_null()) return span;
  const std::string_view line = line_at(location);
  offset = std::min(offset, line.size());
  span["before"] = line.substr(0, offset);
  span["marked"] = line.substr(offset, length);
  return span;
}

std::size_t offset_of_column(std::string_view line, std::uint64_t column) {
  for (std::size_t offset = 0; offset < line.size(); ++offset) {
    const bool starts_character = (static_cast<unsigned char>(line[offset]) & 0xc0) != 0x80;
    if (starts_character && column-- <= 1) return offset;
  }
  return line.size();
}

}  // namespace oddsmith::workbench
