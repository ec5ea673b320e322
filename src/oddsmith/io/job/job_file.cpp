#include "oddsmith/io/job/job_file.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "oddsmith/base/error.h"
#include "oddsmith/base/numbers.h"
#include "oddsmith/io/toml_value.h"

namespace oddsmith::io {
namespace {

JobValue read_job_value(const TomlValue& value) {
  const toml::node& node = value.node();
  if (node.is_boolean()) return value.truth();
  if (node.is_integer()) return node.as_integer()->get();
  if (node.is_floating_point()) return value.number();
  if (!node.is_string()) value.fail("expected a number, text in quotes, true or false");
  if (value.text().find('\0') != std::string::npos) value.fail("the text holds a NUL character");
  return value.text();
}

JobSetting read_job_setting(const TomlValue& value) {
  JobSetting setting{value.key(), {}, value.location(), value.node().is_array()};
  if (!value.node().is_table()) {
    for (const TomlValue& item : value.items()) setting.values.push_back(read_job_value(item));
    return setting;
  }
  for (const TomlValue& entry : value.entries()) {
    setting.values.emplace_back(entry.key() + "=" + job_value_text(read_job_value(entry)));
  }
  return setting;
}

std::vector<JobSetting> read_job_sweep(const TomlValue& sweep) {
  if (!sweep.node().is_table()) sweep.fail("a job's sweep is a table, such as { tiring = [0, 0.1, 0.25] }");
  std::vector<JobSetting> axes;
  for (const TomlValue& axis : sweep.entries()) {
    if (axis.node().is_table()) axis.fail("expected a list of values, such as [0, 0.1, 0.25]");
    axes.push_back(read_job_setting(axis));
    if (axes.back().values.empty()) axis.fail("there are no values to sweep");
  }
  return axes;
}

// A table's entries, with no two that spell one key.
std::vector<TomlValue> job_entries(const TomlValue& table) {
  std::vector<TomlValue> entries = table.entries();
  std::set<std::string> seen;
  for (const TomlValue& entry : entries) {
    if (!seen.insert(plain_job_key(entry.key())).second) entry.fail("this key is given twice");
  }
  return entries;
}

JobEntry read_job_entry(const TomlValue& table) {
  JobEntry entry;
  entry.location = table.location();
  for (const TomlValue& value : job_entries(table)) {
    const std::string key = plain_job_key(value.key());
    if (key == "name") {
      entry.name = job_value_text(read_job_value(value));
    } else if (key == "command") {
      entry.command = plain_job_key(value.text());
      std::ranges::replace(entry.command, '-', ' ');
    } else if (key == "sweep") {
      entry.sweep = read_job_sweep(value);
    } else {
      entry.settings.push_back(read_job_setting(value));
    }
  }
  if (entry.command.empty()) table.fail("'command' is missing; add one, such as command = \"threadtest\"");
  if (entry.name.empty()) entry.name = entry.command;
  return entry;
}

void give_job_seed(std::vector<JobEntry>& entries, const JobSetting& seed) {
  const auto is_seed = [](const JobSetting& setting) { return plain_job_key(setting.key) == "seed"; };
  for (JobEntry& entry : entries) {
    if (std::ranges::none_of(entry.settings, is_seed)) entry.settings.push_back(seed);
  }
}

}  // namespace

std::string job_value_text(const JobValue& value) {
  return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

std::string plain_job_key(std::string_view key) {
  std::string plain;
  for (const unsigned char c : trim(key)) {
    if (c != '-' && c != '_' && c != ' ') {
      plain += static_cast<char>(std::tolower(c));
    } else if (!plain.empty() && plain.back() != '-') {
      plain += '-';
    }
  }
  return plain;
}

std::vector<JobEntry> parse_job(std::string_view text, const std::string& file_name) {
  const toml::table document = parse_toml(text, file_name);
  std::vector<JobEntry> entries;
  std::optional<JobSetting> seed;
  for (const TomlValue& value : job_entries(TomlValue(document, ""))) {
    const std::string key = plain_job_key(value.key());
    if (key == "format") {
      if (value.number() != 1)
        value.fail(fmt::format("this Oddsmith reads format 1, not {}", value.number()));
    } else if (key == "seed") {
      seed = read_job_setting(value);
    } else if (key == "runs") {
      for (const TomlValue& table : value.items()) entries.push_back(read_job_entry(table));
    } else {
      value.fail("a job has only 'format', 'seed' and [[runs]]; a command's flags go under [[runs]]");
    }
  }
  if (entries.empty()) throw Error({file_name, 1}, "the job has no runs; begin each with [[runs]]");
  if (seed) give_job_seed(entries, *seed);
  return entries;
}

}  // namespace oddsmith::io
