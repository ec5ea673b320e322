// For a command that takes one player at a time: with several, it runs for each, and shows one after another.
#pragma once

#include "oddsmith/run/story/story_request.h"
#include "tools/cli/console.h"

namespace oddsmith::cli {

// `players` names them in turn. The JSON has a list of that name.
Views one_after_another(const char* command, std::vector<std::string> players, const std::vector<Views>& each,
                        bool partial);

// `views_for` gives no text for a result that has nothing to show.
template <class Request, class ViewsFor>
run::Status show_each_player(const char* command, Request& request, Console& console, ViewsFor views_for) {
  const std::size_t count = request.turns();
  const run::Host host = count > 1 ? run::rereading(console.host()) : console.host();
  std::vector<decltype(perform(request, host))> results;
  run::Status worst = run::Status::done;
  for (; request.whose_turn < count && worst != run::Status::interrupted; ++request.whose_turn)
    worst = std::max(worst, results.emplace_back(perform(request, host)).status);
  std::vector<Views> each;
  for (const auto& result : results) {
    if (Views views = views_for(result); views.text) each.push_back(std::move(views));
  }
  if (each.empty()) return worst;
  console.show(count == 1
                   ? each.front()
                   : one_after_another(command, request.players, each, worst == run::Status::interrupted));
  return worst;
}

}  // namespace oddsmith::cli
