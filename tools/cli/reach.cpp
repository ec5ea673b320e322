// The command that finds routes through a story.
#include "oddsmith/report/story/reach.h"

#include "oddsmith/batch/shell.h"
#include "tools/cli/command.h"

namespace oddsmith::cli {
namespace {

run::Status find_routes(run::ReachRequest& request, Console& console) {
  const run::ReachResult result = run::perform(request, console.host());
  const std::string replay = "oddsmith replay " + batch::shell_words(request.replay_words());
  console.show(
      {[&] { return report::reach_text(result, replay); }, [&] { return report::reach_json(result); }});
  return result.status;
}

const bool reach_command =
    add_command("reach", "Can anyone see this ending? Find a route there, or a proof that there is none",
                {Flag::machine, Flag::json}, find_routes);

}  // namespace
}  // namespace oddsmith::cli
