#include "oddsmith/batch/job.h"

#include <fmt/format.h>

#include <algorithm>

#include "oddsmith/batch/commands.h"
#include "oddsmith/batch/digest.h"
#include "oddsmith/report/json_writer.h"
#include "oddsmith/run/packing.h"

namespace oddsmith::run {
ODDSMITH_PACKED(batch::Argument, flag, value, is_input);
}  // namespace oddsmith::run

namespace oddsmith::batch {
namespace {

using report::Json;

constexpr int stored_job_format = 1;

// What the hash leaves out must not change unnoticed either.
std::string stored_job_checksum(const Job& job) {
  run::Packer packer;
  packer.put(std::pair(job.hash(), job.shards));
  for (const Run& run : job.runs) packer.put(std::pair(run.extent.items, run.extent.grain));
  return digest(packer.bytes);
}

Json stored_run_json(const Run& run) {
  Json arguments = Json::array();
  for (const Argument& argument : run.arguments) {
    arguments.push_back({{"flag", argument.flag}, {argument.is_input ? "input" : "value", argument.value}});
  }
  return {{"name", run.name},           {"command", run.command}, {"arguments", std::move(arguments)},
          {"constants", run.constants}, {"entry", run.entry},     {"items", run.extent.items},
          {"grain", run.extent.grain}};
}

Run stored_run(const Json& json) {
  Run run{json.at("name"), json.at("command")};
  for (const Json& argument : json.at("arguments")) {
    const bool is_input = argument.contains("input");
    run.arguments.push_back({argument.at("flag"), argument.at(is_input ? "input" : "value"), is_input});
  }
  run.constants = json.at("constants");
  run.entry = json.at("entry");
  run.extent = {json.at("items"), json.at("grain")};
  return run;
}

}  // namespace

std::string Job::hash() const {
  run::Packer packer;
  packer.put(runs.size());
  for (const Run& run : runs) {
    packer.put(std::array{run.name, run.command, run.constants.dump()});
    packer.put(run.arguments);
    packer.put(run.entry);
  }
  for (const JobInput& file : inputs) packer.put(std::pair(file.name, file.digest));
  return digest(packer.bytes);
}

const JobInput& Job::input(const std::string& name) const {
  const auto found = std::ranges::find(inputs, name, &JobInput::name);
  if (found == inputs.end()) throw Error("the job has no input '{}'", name);
  return *found;
}

void Job::in_run(std::size_t run, const std::function<void()>& body) const {
  const Run& meant = runs.at(run);
  within(meant.location,
         fmt::format("run '{}'{}", meant.name, meant.constants.empty() ? "" : " " + meant.constants.dump()),
         body);
}

std::unique_ptr<run::Work> Job::work(std::size_t run, const run::Host& host) const {
  std::unique_ptr<run::Work> made;
  in_run(run, [&] {
    const std::unique_ptr<run::WorkRequest> request = work_request(runs[run].command);
    const run::Options options = request->options();
    for (const auto& [flag, value, is_input] : runs[run].arguments) {
      const auto option = std::ranges::find(options, flag, &run::Option::name);
      if (option == options.end()) throw Error("this Oddsmith has no flag {}", flag);
      option->take(value);
    }
    run::Host of_inputs = host;
    of_inputs.open = [this, host](const std::string& name) { return input(name).opened(host); };
    made = request->work(of_inputs);
  });
  return made;
}

std::string stored_job_text(const Job& job) {
  report::JsonWriter writer;
  writer.open('{');
  writer.key("format").count(stored_job_format);
  writer.key("hash").string(job.hash());
  writer.key("checksum").string(stored_job_checksum(job));
  writer.key("shards").count(job.shards);
  writer.key("inputs").open('[');
  for (const JobInput& file : job.inputs) writer.item().tree({{"name", file.name}, {"digest", file.digest}});
  writer.close(']');
  writer.key("runs").open('[');
  for (const Run& run : job.runs) writer.item().tree(stored_run_json(run));
  writer.close(']');
  writer.close('}');
  return std::move(writer).text();
}

Job parse_stored_job(std::istream& text) try {
  Job job;
  std::string member;
  // Each run leaves the tree as soon as it is read, since a tree of them all is ten times as large.
  const Json json = Json::parse(text, [&](int depth, Json::parse_event_t event, const Json& read) {
    using enum Json::parse_event_t;
    if (depth == 1 && event == key) member = read;
    if (depth == 1 && event == value && member == "format" && read != stored_job_format) {
      throw LaterFormat("it has format {}, and this Oddsmith reads {}; use the one that began the job",
                        read.dump(), stored_job_format);
    }
    const bool is_run = depth == 2 && event == object_end && member == "runs";
    if (is_run) job.runs.push_back(stored_run(read));
    return !is_run;
  });
  job.shards = json.at("shards");
  for (const Json& file : json.at("inputs")) job.inputs.push_back({file.at("name"), file.at("digest")});
  const auto has_no_grain = [](const Run& run) { return run.extent.grain == 0; };
  if (json.at("format") != stored_job_format || json.at("checksum") != stored_job_checksum(job) ||
      job.shards < 1 || job.shards > max_shards || std::ranges::any_of(job.runs, has_no_grain)) {
    throw Error("it has been edited or damaged");
  }
  return job;
} catch (const Json::exception& error) {
  throw Error("it is damaged: {}", error.what());
}

}  // namespace oddsmith::batch
