#include "oddsmith/batch/job_builder.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <set>

#include "oddsmith/batch/commands.h"
#include "oddsmith/batch/digest.h"
#include "oddsmith/io/ink/ink_file.h"
#include "oddsmith/io/job/job_file.h"
#include "oddsmith/os/files.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/run/ranges.h"
#include "oddsmith/run/story/story_request.h"

namespace oddsmith::batch {
namespace {

using io::JobSetting;
using run::Option;

// The command line has these for a command, but they are no part of its request.
std::string_view program_advice(std::string_view typed) {
  const std::string key = io::plain_job_key(typed);
  if (key == "jobs") return "give --jobs to `batch run`, or --cpus to `batch submit`";
  if (key == "simd") return "give --simd to `batch run`";
  if (key == "json") return "give --json to `batch merge`";
  if (key == "html") return "give --html to `batch merge`";
  return key == "dot" ? "it draws one run: give it to `threadtest`" : "";
}

[[noreturn]] void refuse_setting(const JobSetting& setting, std::string_view cause) {
  throw Error(setting.location, "in {}: {}", setting.key, cause);
}

// A run has a `name` of its own.
std::string key_of(const Option& option) {
  return option.name == "NAME" ? "generator" : io::plain_job_key(option.name);
}

const Option* find_option(const run::Options& options, std::string_view key) {
  const auto option = std::ranges::find(options, io::plain_job_key(key), key_of);
  return option == options.end() ? nullptr : &*option;
}

// The one that names the story whose constants a sweep may set.
const Option* story_option(const run::Options& options) {
  const Option* const world = find_option(options, "world");
  return world != nullptr ? world : find_option(options, "new");
}

const Option& option_for(const run::Options& options, const JobSetting& setting) {
  const std::string key = io::plain_job_key(setting.key);
  const Option* const option = find_option(options, key);
  const std::string_view advice = option != nullptr ? option->job_refusal : program_advice(key);
  if (!advice.empty()) refuse_setting(setting, fmt::format("--{} is refused in a job: {}", key, advice));
  if (option != nullptr) return *option;
  std::vector<std::string> known;
  for (const Option& each : options) {
    if (each.job_refusal.empty()) known.push_back(key_of(each));
  }
  std::string cause = unknown_name("key", setting.key, known);
  if (find_option(options, "set") != nullptr && !cause.ends_with('?'))
    cause += fmt::format(". For a constant of the world, write set = {{ {} = ... }}", setting.key);
  refuse_setting(setting, cause);
}

// What would follow the flag each time that it is typed.
std::vector<std::string> typed_values(const Option& option, const JobSetting& setting) {
  if (option.value_name.empty()) {
    const bool* is_on = setting.values.size() == 1 ? std::get_if<bool>(&setting.values.front()) : nullptr;
    if (is_on == nullptr) refuse_setting(setting, "expected true or false");
    return std::vector<std::string>(*is_on ? 1 : 0);
  }
  std::vector<std::string> texts(setting.values.size());
  std::ranges::transform(setting.values, texts.begin(), io::job_value_text);
  if (option.is_repeatable || texts.size() == 1) return texts;
  if (option.value_name == "LIST") return {fmt::format("{}", fmt::join(texts, ","))};
  refuse_setting(
      setting,
      fmt::format("expected one value; for a run with each, write sweep = {{ {} = [...] }}", setting.key));
}

// "0:1:0.25", since TOML has no ranges. Whole numbers stay whole, to suit a seed.
void spell_out_range(JobSetting& axis) {
  const std::string text = io::job_value_text(axis.values[0]);
  if (axis.is_list || text.find_first_of(":,") == text.npos ||
      text.find_first_not_of("0123456789:,.+-e%/ ") != text.npos)
    return;
  const std::vector<double> range = within(axis.location, "runs.sweep." + axis.key, [&] {
    if (std::ranges::count(text, ':') != 2)
      throw Error("expected a list such as [0, 0.1, 0.25], or a range \"LOW:HIGH:STEP\"");
    return run::parse_values(text, run::Numbers::real, max_job_runs);
  });
  const bool is_whole = std::ranges::all_of(
      range, [](double value) { return value == std::floor(value) && std::abs(value) < 1e15; });
  axis.values.clear();
  for (const double value : range)
    axis.values.push_back(is_whole ? io::JobValue(static_cast<std::int64_t>(value)) : value);
}

std::vector<std::size_t> axis_sizes(const io::JobEntry& entry) {
  std::vector<std::size_t> sizes(entry.sweep.size());
  std::ranges::transform(entry.sweep, sizes.begin(),
                         [](const JobSetting& axis) { return axis.values.size(); });
  return sizes;
}

struct StoryNames {
  std::vector<std::string> settable = {};
  bool is_script = false;  // its values may be words
};

class JobBuilder {
 public:
  explicit JobBuilder(const std::string& path) : home_(std::filesystem::path(path).parent_path()) {}

  void add(const io::JobEntry& entry) {
    const std::uint64_t number = job.runs.empty() ? 0 : job.runs.back().entry + 1;
    const std::vector<std::size_t> sizes = axis_sizes(entry);
    for (std::size_t i = 0, count = run::combination_count(sizes, max_job_runs); i < count; ++i) {
      std::vector<JobSetting> swept;
      for (const std::size_t place : run::combination(sizes, i)) {
        const JobSetting& axis = entry.sweep[swept.size()];
        swept.push_back({axis.key, {axis.values[place]}, axis.location});
      }
      job.runs.emplace_back(run_of(entry, swept)).entry = number;
    }
  }

  Job job;

 private:
  using OptionValues = std::map<const Option*, std::vector<std::string>>;

  Run run_of(const io::JobEntry& entry, const std::vector<JobSetting>& swept) {
    const auto request = within(entry.location, "", [&] { return work_request(entry.command); });
    const run::Options options = request->options();
    Run run{.name = entry.name, .command = entry.command, .location = entry.location};
    OptionValues values;
    for (const JobSetting& setting : entry.settings) give(option_for(options, setting), setting, values);
    // The world may be swept too, and it decides which of the other keys are its constants.
    const Option* const story = story_option(options);
    for (const JobSetting& axis : swept) {
      if (story != nullptr && find_option(options, axis.key) == story) give(*story, axis, values);
    }
    std::set<const Option*> swept_options;
    for (const JobSetting& axis : swept) {
      report::Json& shown = run.constants[axis.key];
      std::visit([&](const auto& value) { shown = value; }, axis.values[0]);
      if (is_constant(options, axis.key, values)) {
        const std::string text = axis.key + "=" + io::job_value_text(axis.values[0]);
        give(*find_option(options, "set"), {axis.key, {text}, axis.location}, values);
        // "10%" and "1/6" belong on an axis, and in a column of numbers.
        const double number = run::parse_constant(text).value;
        if (std::isnan(number) && !names_of_story(options, values).is_script)
          within(axis.location, axis.key, [&] { parse_number(io::job_value_text(axis.values[0])); });
        if (shown.is_string() && std::isfinite(number)) shown = report::float_json(number);
      } else {
        const Option& option = option_for(options, axis);
        if (!swept_options.insert(&option).second) refuse_setting(axis, "this key is swept twice");
        give(option, axis, values);
      }
    }
    const Option* generator = find_option(options, "generator");
    if (generator != nullptr && !generator->is_repeatable && !values.contains(generator) &&
        !values.contains(find_option(options, "file")))
      values[generator] = {entry.name};
    // In the table's order, so that the order of the keys does not change the hash.
    for (const Option& option : options) {
      if (option.is_required && values[&option].empty())
        throw Error(entry.location, "run '{}' needs '{}'", entry.name, key_of(option));
      for (const std::string& value : values[&option])
        run.arguments.push_back({option.name, value, option.is_input});
    }
    return run;
  }

  // A world may well have a constant called temperature, which is also a flag.
  bool is_constant(const run::Options& options, const std::string& key, const OptionValues& values) {
    if (find_option(options, "set") == nullptr || key == "world" || key.starts_with('-')) return false;
    if (find_option(options, key) == nullptr && program_advice(key).empty()) return true;
    return std::ranges::count(names_of_story(options, values).settable, key) > 0;
  }

  // Empty if the run has no story.
  StoryNames names_of_story(const run::Options& options, const OptionValues& values) {
    const auto world = values.find(story_option(options));
    if (world == values.end()) return {};
    const auto [known, is_new] = stories_.try_emplace(world->second.at(0));
    StoryNames& names = known->second;
    if (!is_new) return names;
    const auto story = run::StoryRequest{.world = known->first}.load(copying_host()).story;
    if (story->outline().is_script) names = {story->outline().variable_names, true};
    for (const threads::Reading& constant : story->setting().constants)
      names.settable.push_back(constant.term);
    return names;
  }

  // Each file that it opens becomes an input of the job.
  run::Host copying_host() {
    return {[this](const std::string& name) {
      add_input(name);
      return job.input(name).opened({os::open_file});
    }};
  }

  // The option takes each value here too, while its line is known.
  void give(const Option& option, const JobSetting& setting, OptionValues& values) {
    std::vector<std::string>& given = values[&option];
    if (!option.is_repeatable) given.clear();
    for (const std::string& text : typed_values(option, setting)) {
      within(setting.location, setting.key, [&] {
        option.take(text);
        if (option.is_input) add_input(text);
        if (option.is_input && io::is_ink_source(text) && followed_.insert(text).second)
          run::StoryRequest{.world = text}.read(copying_host());
      });
      given.push_back(text);
    }
  }

  void add_input(const std::string& name) {
    if (std::ranges::find(job.inputs, name, &JobInput::name) != job.inputs.end()) return;
    const std::string path = home_ / name;
    if (name == "-" || std::filesystem::is_other(path))
      throw Error("'{}' is not a plain file, so the job cannot keep a copy of it", name);
    job.inputs.push_back({name, digest_of_file(path), path, true});
  }

  std::filesystem::path home_;
  std::map<std::string, StoryNames> stories_;  // by the story's name
  std::set<std::string> followed_;             // stories whose includes are inputs
};

}  // namespace

Job job_of(std::string_view text, const std::string& path) {
  std::vector<io::JobEntry> entries = io::parse_job(text, path);
  std::size_t runs = 0;
  for (io::JobEntry& entry : entries) {
    std::ranges::for_each(entry.sweep, spell_out_range);
    runs += run::combination_count(axis_sizes(entry), max_job_runs);
    if (runs > max_job_runs)
      throw Error(entry.location, "in runs: the job is over the limit of {} runs", max_job_runs);
  }
  JobBuilder builder(path);
  for (const io::JobEntry& entry : entries) builder.add(entry);
  return std::move(builder.job);
}

}  // namespace oddsmith::batch
