// A scratch folder with a small job of all four commands.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "tests/cli/run_json.h"

namespace oddsmith::test {

inline constexpr std::string_view small_job = R"(seed = 7
[[runs]]
name = "brawls"
command = "threadtest"
world = "tavern.toml"
samples = 3001
max_events = 40
watch = 100
measure = ["tension", "-anger[subject] / 3"]
sweep = { tiring = [0, 0.25] }

[[runs]]
name = "choices"
command = "quicktest"
option = { fight = "0.7*anger", flee = "fear" }
samples = 20001

[[runs]]
name = "pcg32"
command = "rng test"
max_bytes = "16K"

[[runs]]
name = "rules"
command = "table sweep"
shift = [3, 4]
hot = 1
explode = 250
samples = 200
generations = 100
)";

class BatchJob : public testing::Test {
 public:
  BatchJob() { std::filesystem::copy(source_path("examples/tavern.toml"), path("tavern.toml")); }

  std::string path(std::string_view name) const { return folder.path(name); }

  std::vector<std::string> run_arguments(std::string_view out,
                                         const std::vector<std::string>& more = {}) const {
    std::vector<std::string> arguments = {"batch", "run", job, "--out", path(out)};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return arguments;
  }

  static std::string output_of(const std::vector<std::string>& arguments) {
    const Finished run = run_oddsmith(arguments);
    EXPECT_EQ(run.status, 0) << run.err;
    return run.out;
  }

  // Under another program, such as timeout.
  static Finished run_under(std::vector<std::string> launcher, const std::vector<std::string>& arguments) {
    launcher.push_back(oddsmith_path());
    launcher.insert(launcher.end(), arguments.begin(), arguments.end());
    return run_program(launcher);
  }

  std::string local_json() const { return output_of(run_arguments("local", {"--json"})); }
  std::string merged_json(std::string_view out) const {
    return output_of({"batch", "merge", path(out), "--json"});
  }
  nlohmann::json status_of(std::string_view out) const { return run_json({"batch", "status", path(out)}); }

  ScratchFolder folder;
  std::string job = folder.write("job.toml", small_job);
};

}  // namespace oddsmith::test
