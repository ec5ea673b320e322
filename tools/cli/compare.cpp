// The command that compares two stories.
#include "oddsmith/report/story/compare.h"

#include "tools/cli/command.h"
#include "tools/cli/players.h"

namespace oddsmith::cli {
namespace {

run::Status compare_stories(run::CompareRequest& request, Console& console) {
  return show_each_player("compare", request, console, [](const run::CompareResult& result) {
    Views views = views_of(result, report::compare_text, report::compare_json, report::html::compare_page);
    views.markdown = [&result] { return report::compare_markdown(result); };
    return views;
  });
}

const bool compare_command =
    add_command("compare", "What did an edit do to a story's odds, and did it break anything?",
                {Flag::machine, Flag::json, Flag::html, Flag::markdown}, compare_stories);

}  // namespace
}  // namespace oddsmith::cli
