#pragma once

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/program.h"

namespace oddsmith::test {

// Runs the program with --json, expects the exit status and returns what it printed.
inline nlohmann::json run_json(std::vector<std::string> arguments, std::string_view input = "",
                               int status = 0) {
  arguments.emplace_back("--json");
  const Finished run = run_oddsmith(std::move(arguments), input);
  EXPECT_EQ(run.status, status) << run.err;
  return nlohmann::json::parse(run.out);
}

// Runs the program, expects it to refuse the input and returns its message.
inline std::string refusal(std::vector<std::string> arguments, std::string_view input = "") {
  const Finished run = run_oddsmith(std::move(arguments), input);
  EXPECT_EQ(run.status, 2) << run.out;
  EXPECT_EQ(run.out, "");
  return run.err;
}

}  // namespace oddsmith::test
