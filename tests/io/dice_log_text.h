// Reads a dice log from text, and gives the result as text.
#pragma once

#include <gtest/gtest.h>

#include "oddsmith/io/dice_log/dice_log.h"
#include "oddsmith/os/files.h"
#include "tests/support/program.h"

namespace oddsmith::io {

// The dice, then each throw or each table; or else the refusal.
inline std::string log_summary(const std::string& path, const LogOptions& options) {
  try {
    const dice::Log log = read_dice_log(os::open_file(path), options).log;
    std::string text = log.dice.name;
    for (std::size_t i = 0; i < log.throws.size(); ++i) {
      text += " " + (log.groups.empty() ? "" : log.groups.at(log.throws.groups.at(i)) + ":");
      if (!log.has_faces) text += std::to_string(log.throws.totals[i] + log.dice.lowest_total);
      for (std::size_t die = 0; log.has_faces && die < log.dice.count; ++die) {
        text += std::to_string(log.throws.faces[i * log.dice.count + die] + log.dice.lowest_face);
      }
    }
    for (const dice::Tally& table : log.tables) text += " " + testing::PrintToString(table.totals);
    return text;
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
}

inline std::string read_as(std::string_view text, const LogOptions& options = {}) {
  const test::ScratchFolder folder;
  return log_summary(folder.write("log.csv", text), options);
}

inline std::string repeated_lines(std::string_view lines, int times) {
  std::string text;
  for (int i = 0; i < times; ++i) text += lines;
  return text;
}

}  // namespace oddsmith::io
