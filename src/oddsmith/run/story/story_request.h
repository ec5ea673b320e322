// Which story, and how its threads start: what the story commands share.
#pragma once

#include "oddsmith/ink/story.h"
#include "oddsmith/io/sweepweave/import.h"
#include "oddsmith/run/host.h"
#include "oddsmith/run/options.h"
#include "oddsmith/run/story/player_request.h"
#include "oddsmith/story/story.h"
#include "oddsmith/threads/expectation.h"

namespace oddsmith::run {

inline constexpr std::uint64_t max_samples = 1ULL << 50;

// "tiring=0.25". The value is NaN if it is no number.
threads::Reading parse_constant(std::string_view given);
// Throws Error if it does not fit.
double finite_float(double number);
// Throws it as an Error, unless it is empty.
void refuse_if_any(const std::string& objection);
Option nudge_option(io::sweepweave::Nudge& nudge);

// As it was read: one or the other.
struct StoryFile {
  std::optional<story::World> world = {};
  std::optional<ink::Story> ink = {};

  const threads::Outline& outline() const { return world ? *world : ink->outline(); }
};

struct StoryRequest {
  std::string world;
  io::sweepweave::Nudge nudge = io::sweepweave::Nudge::official;
  story::Setup setup = {};
  std::optional<bool> is_shipped = {};
  std::optional<std::uint32_t> max_steps = {};
  std::vector<std::string> claims = {};
  std::optional<std::uint64_t> samples = {};
  std::uint64_t seed = default_seed;
  std::vector<std::string> players = {};
  std::optional<double> learn = {};
  std::size_t whose_turn = 0;  // among the players, for a command that takes one at a time

  // One for each player, or just one.
  std::size_t turns() const { return players.empty() ? 1 : players.size(); }

  Option world_option();
  Option max_events_option();
  Option measure_option();
  Option expect_option();
  Options start_options();
  Option chance_option();
  Options ink_options();  // that one, and --max-steps
  Options sample_options();
  Option player_option();
  Options player_options();  // that one, and --learn
  // Empty, unless one --set undoes another.
  std::string idle_set() const;

  // An aim adds its formula to `measures`, as a claim does.
  std::vector<PlayerRequest> player_requests(const threads::Outline& outline,
                                             std::vector<std::string>& measures) const;

  struct Loaded {
    std::shared_ptr<const threads::Playable> story;
    std::vector<threads::Expectation> expectations = {};
    std::vector<PlayerRequest> players = {};  // none is playing it yet
  };
  // A story of any kind, with the measures that the claims and all the players need.
  Loaded load(const Host& host) const { return load(read(host), host); }
  Loaded load(StoryFile file, const Host& host) const;
  // Its first and last step. `start` stands for the request's own setup.
  StoryFile read(const Host& host) const;
  std::shared_ptr<const threads::Playable> playable(StoryFile file, const story::Setup& start,
                                                    const Host& host) const;
  // For a quicktest, which knows only storyworlds.
  story::World load_world(const Host& host) const;
};

}  // namespace oddsmith::run
