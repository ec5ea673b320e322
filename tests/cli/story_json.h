#pragma once

#include <gmock/gmock.h>

#include <map>

#include "tests/cli/run_json.h"

namespace oddsmith::test {

inline std::string example_world(const std::string& name) {
  return source_path("examples/" + name + ".toml");
}

// The shares that are not 0 must be these, in per cent.
inline void expect_percentages(const nlohmann::json& shares, const std::map<std::string, double>& expected,
                               double tolerance) {
  std::map<std::string, double> actual;
  for (const auto& share : shares) {
    EXPECT_LE(share["ci"][0], share["share"]);
    EXPECT_GE(share["ci"][1], share["share"]);
    if (share["count"] > 0) actual[share["name"]] = 100 * share["share"].get<double>();
  }
  EXPECT_EQ(actual.size(), expected.size());
  for (const auto& [name, percentage] : expected) EXPECT_NEAR(actual[name], percentage, tolerance) << name;
}

inline void expect_same_bytes_on_any_machine(std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--json", "--seed", "77", "--samples", "20001"});
  const auto with = [&](const std::string& flag, const std::string& value) {
    std::vector<std::string> all = arguments;
    all.insert(all.end(), {flag, value});
    return run_oddsmith(all).out;
  };
  const std::string expected = with("--jobs", "1");
  EXPECT_THAT(expected, testing::HasSubstr("\"format\": 1"));
  const std::string version = run_oddsmith({"--version"}).out;
  std::istringstream targets(version.substr(version.find("targets:") + 8));
  for (std::string target; targets >> target;) EXPECT_TRUE(with("--simd", target) == expected) << target;
}

// Sends Ctrl-C once the program has been catching it for a moment.
inline nlohmann::json interrupted_json(const std::vector<std::string>& arguments) {
  std::vector<std::string> command = {"bash", "-c",
                                      R"sh(set -m; "$@" --samples 1e15 --json & pid=$!
until (( 0x$(awk '/^SigCgt/ {print $2}' /proc/$pid/status) >> 14 & 1 )) && [[ /proc/$pid/exe -ef $1 ]]; do sleep 0.02; done
sleep 0.3; kill -INT $pid; wait $pid)sh",
                                      "bash", oddsmith_path()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  const Finished run = run_program(command);
  EXPECT_EQ(run.status, 130) << run.err;
  return nlohmann::json::parse(run.out);
}

}  // namespace oddsmith::test
