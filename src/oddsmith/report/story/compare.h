// What an edit did, in each form.
#pragma once

#include "oddsmith/report/html/page.h"
#include "oddsmith/report/json.h"
#include "oddsmith/run/story/compare.h"

namespace oddsmith::report {

std::string compare_text(const run::CompareResult& run);
std::string compare_markdown(const run::CompareResult& run);
Json compare_json(const run::CompareResult& run);

namespace html {
Page compare_page(const run::CompareResult& run);
}

}  // namespace oddsmith::report
