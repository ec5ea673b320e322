#pragma once

#include <nlohmann/json_fwd.hpp>

#include "oddsmith/story/sensitivity.h"
#include "oddsmith/story/watch.h"

namespace oddsmith::report {

struct QuicktestRun {
  const story::Story& story;
  std::uint64_t seed = 0;
  std::uint64_t samples = 0;  // asked for, for each role
  bool partial = false;
  std::vector<story::RoleTally> roles = {};
  std::vector<story::Sensitivity> sensitivities = {};  // as `roles`; none without pins
  std::optional<story::Watch> play = {};               // its roles are as `roles`
};

inline constexpr std::string_view partial_quicktest_sentence =
    "Partial: interrupted, so these are the results so far.";
inline constexpr std::string_view no_choice_sentence = "No role here has a choice to make.";

std::string quicktest_text(const QuicktestRun& run);
nlohmann::ordered_json quicktest_json(const QuicktestRun& run);

}  // namespace oddsmith::report
