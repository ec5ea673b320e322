#pragma once

#include "oddsmith/report/html/page.h"
#include "oddsmith/report/json.h"
#include "oddsmith/run/story/quicktest.h"

namespace oddsmith::report {

inline constexpr std::string_view partial_quicktest_sentence =
    "Partial: interrupted, so these are the results so far.";
inline constexpr std::string_view no_choice_sentence = "No role here has a choice to make.";

// Those of the tally's pies after the first.
std::vector<story::Pin> pins_in(const story::Story& story, const story::RoleTally& tally);

std::string quicktest_text(const run::QuicktestResult& run);
Json quicktest_json(const run::QuicktestResult& run);

namespace html {
Page quicktest_page(const run::QuicktestResult& run);
}  // namespace html

}  // namespace oddsmith::report
