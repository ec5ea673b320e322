// One thread of a threadtest, of a story of any kind.
#pragma once

#include <ranges>

#include "oddsmith/routes/reach.h"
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
  std::optional<routes::Route> route;

  Options options() {
    return {count("--thread", thread, "Its number in the threadtest that has the same start and seed"),
            world_option().required(),
            max_events_option(),
            measure_option(),
            start_options(),
            ink_options(),
            value("--choose", "N,N,...", picks, parse_picks,
                  "In an ink story, make these choices first, each counted from 1"),
            value("--route", "ROUTE", route, routes::Route::parse, "Play a route that reach has found"),
            seed_option(seed),
            player_options()};
  }
};

struct ReplayResult {
  std::shared_ptr<const threads::Playable> story;
  std::uint64_t seed = 0;
  threads::Transcript transcript;
  std::optional<FoundPlayer> player = {};
  Status status = Status::done;  // if it was interrupted, there is no transcript
  std::optional<routes::Route> route = {};
  bool is_cut_short = false;     // the route has ended, and the thread has not
  std::vector<int> places = {};  // those that the route came to
};

inline ReplayResult replay_route(const ReplayRequest& request, const Host& host) {
  if (!request.picks.empty() || request.thread != 0 || request.seed != default_seed)
    throw Error("--route settles every choice and draw, so --thread, --seed and --choose have no effect");
  StoryRequest::Loaded loaded = request.load(host);
  if (!loaded.players.empty()) throw Error("--route settles every choice, so --player has no effect");
  ReplayResult result = {
      .story = std::move(loaded.story), .seed = request.seed, .transcript = {}, .route = request.route};
  routes::Walk walk = routes::replay(*result.story, *request.route);
  result.transcript = std::move(walk.transcript);
  result.is_cut_short = !walk.has_ended;
  for (int place = 0; place < result.story->outline().place_count(); ++place) {
    if (walk.places[place] && !result.story->outline().places[place].is_helper)
      result.places.push_back(place);
  }
  return result;
}

inline ReplayResult perform(const ReplayRequest& request, const Host& host) {
  refuse_if_any(request.idle_set());
  if (request.route) return replay_route(request, host);
  auto [story, claims, wanted] = request.load(host);
  if (!request.picks.empty() && !story->outline().is_script) throw Error("--choose is only for ink stories");
  std::optional<FoundPlayer> player;
  if (!wanted.empty()) {
    player = wanted[request.whose_turn].find(story, request.seed, host.control());
    if (!player) return {story, request.seed, {}, {}, Status::interrupted};
    story = player->story;
  }
  return {story, request.seed,
          story->replay(request.seed, request.thread, threads::max_events_limit, request.picks), player};
}

}  // namespace oddsmith::run
