// One thread of a threadtest, of a story of any kind.
#pragma once

#include <ranges>

#include "oddsmith/run/story/story_request.h"

namespace oddsmith::run {

inline std::vector<std::uint64_t> parse_picks(std::string_view given) {
  std::vector<std::uint64_t> picks;
  for (const auto& pick : std::views::split(given, ','))
    picks.push_back(parse_count_within(trim({pick.begin(), pick.end()}), 1, UINT32_MAX));
  return picks;
}

struct ReplayRequest : StoryRequest {
  std::uint64_t thread = 0;
  std::vector<std::uint64_t> picks;

  Options options() {
    return {count("--thread", thread, "Its number in the threadtest that has the same start and seed"),
            world_option().required(),
            max_events_option(),
            measure_option(),
            start_options(),
            ink_options(),
            value("--choose", "N,N,...", picks, parse_picks,
                  "In an ink story, make these choices first, each counted from 1"),
            seed_option(seed)};
  }
};

struct ReplayResult {
  std::shared_ptr<const threads::Playable> story;
  std::uint64_t seed = 0;
  threads::Transcript transcript;
};

inline ReplayResult perform(const ReplayRequest& request, const Host& host) {
  refuse_if_any(request.idle_set());
  const auto story = request.load(host).story;
  if (!request.picks.empty() && !story->outline().is_script) throw Error("--choose is only for ink stories");
  return {story, request.seed,
          story->replay(request.seed, request.thread, threads::max_events_limit, request.picks)};
}

}  // namespace oddsmith::run
