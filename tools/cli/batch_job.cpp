#include "tools/cli/batch_job.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <map>
#include <set>

#include "oddsmith/batch/digest.h"
#include "oddsmith/io/files.h"
#include "oddsmith/io/job_file.h"
#include "oddsmith/io/story_arguments.h"
#include "oddsmith/io/world_file.h"
#include "oddsmith/report/story_words.h"
#include "tools/cli/batch_command.h"

namespace oddsmith::cli {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 8> keys_not_for_jobs = {{
    {"precision", "shards cannot agree on when to stop; give `samples`"},
    {"sweep", "a job has its own: sweep = { tiring = [0, 0.1] }"},
    {"stdin", "a shard has no standard input; give `file`"},
    {"jobs", "give --jobs to `batch run`, or --cpus to `batch submit`"},
    {"simd", "give --simd to `batch run`"},
    {"json", "give --json to `batch merge`"},
    {"html", "give --html to `batch merge`"},
    {"dot", "it draws one run: give it to `threadtest`"},
}};

[[noreturn]] void refuse_setting(const io::JobSetting& setting, std::string_view cause) {
  throw std::invalid_argument(fmt::format("{}: in {}: {}", setting.place, setting.key, cause));
}

// A command of its own, with its flags bound to it.
class JobCommand {
 public:
  explicit JobCommand(const std::string& name) {
    std::vector<std::string> known;
    for (const auto& [command_name, entry] : commands()) {
      const auto* command = dynamic_cast<const BatchCommand*>(entry.command.get());
      if (command == nullptr) continue;
      known.push_back(command_name);
      if (command_name == name) command_ = command->fresh();
    }
    if (!command_)
      throw std::invalid_argument(
          fmt::format("a job cannot hold '{}'; its commands are {}", name, fmt::join(known, ", ")));
    command_->declare(flags_);
  }

  // A run has a `name` of its own.
  static std::string key_of(const Flag& flag) {
    return flag.name == "NAME" ? "generator" : io::plain_job_key(flag.name);
  }

  const std::vector<Flag>& flags() const { return flags_.all(); }

  const Flag* find(std::string_view key) const {
    const auto flag = std::ranges::find(flags(), io::plain_job_key(key), key_of);
    return flag == flags().end() ? nullptr : &*flag;
  }

  const Flag& require(const io::JobSetting& setting) const {
    for (const auto& [key, advice] : keys_not_for_jobs) {
      if (key == io::plain_job_key(setting.key))
        refuse_setting(setting, fmt::format("--{} is refused in a job: {}", key, advice));
    }
    if (const Flag* flag = find(setting.key)) return *flag;
    std::vector<std::string> known(flags().size());
    std::ranges::transform(flags(), known.begin(), key_of);
    for (const auto& [key, advice] : keys_not_for_jobs) std::erase(known, key);
    std::string cause = formula::unknown_name("key", setting.key, known);
    if (find("set") != nullptr && !cause.ends_with('?'))
      cause += fmt::format(". For a constant of the world, write set = {{ {} = ... }}", setting.key);
    refuse_setting(setting, cause);
  }

  std::unique_ptr<batch::Work> work() { return command_->work(); }

 private:
  std::unique_ptr<BatchCommand> command_;
  Flags flags_;
};

// What would follow the flag each time that it is typed.
std::vector<std::string> typed_values(const Flag& flag, const io::JobSetting& setting) {
  if (flag.value_name.empty()) {
    const bool* is_on = setting.values.size() == 1 ? std::get_if<bool>(&setting.values.front()) : nullptr;
    if (is_on == nullptr) refuse_setting(setting, "expected true or false");
    return std::vector<std::string>(*is_on ? 1 : 0);
  }
  std::vector<std::string> texts(setting.values.size());
  std::ranges::transform(setting.values, texts.begin(), io::job_value_text);
  if (flag.is_repeatable || texts.size() == 1) return texts;
  if (flag.value_name == "LIST") return {fmt::format("{}", fmt::join(texts, ","))};
  refuse_setting(
      setting,
      fmt::format("expected one value; for a run with each, write sweep = {{ {} = [...] }}", setting.key));
}

class JobBuilder {
 public:
  explicit JobBuilder(const std::string& path) : home_(std::filesystem::path(path).parent_path()) {}

  void add(const io::JobEntry& entry) {
    const std::uint64_t number = job.runs.empty() ? 0 : job.runs.back().entry + 1;
    for (std::size_t i = 0; i < entry.combinations(); ++i) {
      batch::Run& run = job.runs.emplace_back(run_of(entry, entry.combination(i)));
      run.entry = number;
    }
  }

  batch::Job job;

 private:
  // In the order that the command declares its flags, so the order of the keys does not change the hash.
  using FlagValues = std::map<const Flag*, std::vector<std::string>>;

  batch::Run run_of(const io::JobEntry& entry, const std::vector<io::JobSetting>& swept) {
    const JobCommand command = command_of(entry);
    batch::Run run{.name = entry.name, .command = entry.command, .place = entry.place};
    FlagValues values;
    for (const io::JobSetting& setting : entry.settings) give(command.require(setting), setting, values);
    // The world may be swept too, and it decides which of the other keys are its constants.
    for (const io::JobSetting& axis : swept) {
      if (io::plain_job_key(axis.key) == "world") give(command.require(axis), axis, values);
    }
    std::set<const Flag*> swept_flags;
    for (const io::JobSetting& axis : swept) {
      report::Json& shown = run.constants[axis.key];
      std::visit([&](const auto& value) { shown = value; }, axis.values[0]);
      if (is_constant(command, axis.key, values)) {
        const std::string text = axis.key + "=" + io::job_value_text(axis.values[0]);
        give(*command.find("set"), {axis.key, {text}, axis.place}, values);
        // "10%" and "1/6" belong on an axis, and in a column of numbers.
        const float number = io::parse_constant(text).second;
        if (shown.is_string() && std::isfinite(number)) shown = report::float_json(number);
      } else {
        const Flag& flag = command.require(axis);
        if (!swept_flags.insert(&flag).second) refuse_setting(axis, "this key is swept twice");
        give(flag, axis, values);
      }
    }
    const Flag* generator = command.find("generator");
    if (generator != nullptr && !values.contains(generator) && !values.contains(command.find("file")))
      values[generator] = {entry.name};
    for (const Flag& flag : command.flags()) {
      if (flag.is_required && values[&flag].empty()) {
        throw std::invalid_argument(
            fmt::format("{}: run '{}' needs '{}'", entry.place, entry.name, JobCommand::key_of(flag)));
      }
      for (const std::string& value : values[&flag])
        run.arguments.push_back({flag.name, value, flag.value_name == "FILE"});
    }
    return run;
  }

  static JobCommand command_of(const io::JobEntry& entry) {
    try {
      return JobCommand(entry.command);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(fmt::format("{}: {}", entry.place, error.what()));
    }
  }

  // A world may well have a constant called temperature, which is also a flag.
  bool is_constant(const JobCommand& command, const std::string& key, const FlagValues& values) {
    if (command.find("set") == nullptr || key == "world" || key.starts_with('-')) return false;
    if (command.find(key) == nullptr) return true;
    const auto world = values.find(command.find("world"));
    if (world == values.end()) return false;
    const std::string& name = world->second.at(0);
    if (!constants_.contains(name)) constants_[name] = io::read_world(job.input(name).path).names.constants;
    return constants_[name].find(key).has_value();
  }

  // The flag takes each value here too, while its line is known.
  void give(const Flag& flag, const io::JobSetting& setting, FlagValues& values) {
    std::vector<std::string>& given = values[&flag];
    if (!flag.is_repeatable) given.clear();
    for (const std::string& text : typed_values(flag, setting)) {
      try {
        flag.take(text);
        if (flag.value_name == "FILE") add_input(text);
      } catch (const std::exception& error) {
        refuse_setting(setting, error.what());
      }
      given.push_back(text);
    }
  }

  void add_input(const std::string& name) {
    if (std::ranges::find(job.inputs, name, &batch::Input::name) != job.inputs.end()) return;
    const std::string path = home_ / name;
    if (name == "-" || std::filesystem::is_other(path)) {
      throw std::invalid_argument(
          fmt::format("'{}' is not a plain file, so the job cannot keep a copy of it", name));
    }
    job.inputs.push_back({name, batch::digest_of_file(path), path});
  }

  std::filesystem::path home_;
  std::map<std::string, formula::Names> constants_;  // by world
};

}  // namespace

batch::Job job_of(std::string_view text, const std::string& path) {
  JobBuilder builder(path);
  for (const io::JobEntry& entry : io::parse_job(text, io::input_name(path))) builder.add(entry);
  return std::move(builder.job);
}

std::unique_ptr<batch::Work> work_of(const batch::Run& run) {
  JobCommand command(run.command);
  for (const batch::Argument& argument : run.arguments) {
    const auto flag = std::ranges::find(command.flags(), argument.flag, &Flag::name);
    if (flag == command.flags().end())
      throw std::invalid_argument("this Oddsmith has no flag " + argument.flag);
    flag->take(argument.value);
  }
  return command.work();
}

}  // namespace oddsmith::cli
