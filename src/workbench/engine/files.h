// The author's files, as the page holds them.
#pragma once

#include <map>

#include "oddsmith/base/location.h"
#include "oddsmith/report/json.h"
#include "oddsmith/run/host.h"

namespace oddsmith::workbench {

using report::Json;

class Files {
 public:
  // Gives one text for names that differ only in letter case, or in how their accents are encoded.
  using Fold = std::string (*)(std::string_view name);

  Files(std::map<std::string, std::string> bytes_by_path, Fold fold);

  const std::map<std::string, std::string>& all() const { return bytes_; }
  // As on Windows and macOS, where the stories are written, any name that folds alike finds the file.
  const std::string* path_of(const std::string& name) const;
  // Throws std::runtime_error if there is no such file. The input refers to this.
  Input open(const std::string& name) const;

 private:
  std::map<std::string, std::string> bytes_;
  Fold fold_;
  std::map<std::string, std::string> paths_;  // by their folded names
};

// Turns a story's locations into places of the page's files.
class Places {
 public:
  Places(const Files& files, std::string story) : files_(files), story_(std::move(story)) {}

  // The name itself if no file has it, as with the text of an imported project.
  std::string path_of(const std::string& name) const;
  // Empty if there is no such file.
  std::string_view text_of(const std::string& name) const;
  // Without a byte order mark or a line break; empty if there is no such line.
  std::string_view line_at(const Location& location) const;

  // {"file", "line"}, or null without a line.
  Json json(const Location& location) const;
  // Adds `before` and `marked`, the texts from which the page counts columns in its own way.
  Json span_json(const Location& location, std::size_t offset, std::size_t length) const;

 private:
  const Files& files_;
  std::string story_;
  mutable std::map<std::string, std::vector<std::string_view>> lines_;  // of the files that were asked about
};

// Of a column that is counted from 1 in characters, as toml++ does.
std::size_t offset_of_column(std::string_view line, std::uint64_t column);

}  // namespace oddsmith::workbench
