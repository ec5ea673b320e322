#include "oddsmith/run/story/reach.h"

#include <fmt/format.h>

#include <cmath>

namespace oddsmith::run {

Options ReachRequest::options() {
  return {
      world_option().required(),
      texts("--to", "TARGET", quest.names, "A verb, an option, a knot or FILE:LINE, in place of the endings"),
      flag("--all", quest.has_every_place, "Every verb, or every knot and stitch, in place of the endings"),
      start_options(),
      max_events_option(),
      ink_options(),
      count("--effort", quest.effort, "Search this many times as long before giving up", 1,
            routes::max_effort),
      seed_option(quest.seed)};
}

std::vector<std::string> ReachRequest::replay_words() const {
  std::vector<std::string> words = {world};
  const auto add = [&words](const char* flag, const std::string& given) {
    if (!given.empty()) words.insert(words.end(), {flag, given});
  };
  add("--context", setup.context);
  add("--from", setup.from);
  for (const std::string& effect : setup.given) add("--given", effect);
  for (const auto& [name, value, typed] : setup.constants)
    add("--set",
        typed.empty() && !std::isnan(value) ? fmt::format("{}={}", name, value) : name + "=" + typed);
  if (nudge == io::sweepweave::Nudge::additive) words.emplace_back("--additive-nudge");
  add("--subject", setup.subject);
  add("--object", setup.object);
  for (const std::string& condition : setup.require) add("--require", condition);
  if (setup.max_events > 0) add("--max-events", std::to_string(setup.max_events));
  if (is_shipped.value_or(false)) add("--chance", "shipped");
  if (max_steps) add("--max-steps", std::to_string(*max_steps));
  return words;
}

ReachResult perform(const ReachRequest& request, const Host& host) {
  refuse_if_any(request.idle_set());
  ReachResult result = {request.load(host).story, request.quest, {}};
  const parallel::Control control = host.control();
  result.findings = routes::reach(*result.story, request.quest, control);
  const bool has_all = std::ranges::all_of(result.findings.targets, [](const routes::Finding& finding) {
    return finding.status == routes::Finding::Status::reached;
  });
  result.status = status_of(control.cancelled(), !has_all);
  return result;
}

}  // namespace oddsmith::run
