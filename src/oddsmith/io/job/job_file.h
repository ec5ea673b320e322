// Reads a batch job. Which keys a command has is not known here: they are kept, each with its line.
// A mistake throws Error with the file, the line and the cause.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "oddsmith/base/location.h"

namespace oddsmith::io {

inline constexpr std::size_t max_job_bytes = 16U << 20;

using JobValue = std::variant<bool, std::int64_t, double, std::string>;

// As it would be typed after a flag.
std::string job_value_text(const JobValue& value);

// "Max_Events" and "--max-events" are both "max-events".
std::string plain_job_key(std::string_view key);

struct JobSetting {
  std::string key;               // as written
  std::vector<JobValue> values;  // a table's entries become "name=value"
  Location location;
  bool is_list = false;
};

// One [[runs]], which its sweep makes into one run for each combination.
struct JobEntry {
  std::string name;
  std::string command;  // in lower case, with one space between words
  Location location;
  std::vector<JobSetting> settings;  // with the job's seed, unless it has its own
  std::vector<JobSetting> sweep;
};

std::vector<JobEntry> parse_job(std::string_view text, const std::string& file_name);

}  // namespace oddsmith::io
