#include "oddsmith/routes/search.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "oddsmith/routes/beam.h"
#include "oddsmith/routes/gaps.h"
#include "oddsmith/routes/ways.h"

namespace oddsmith::routes {
namespace {

using threads::StateSet;

// States, each with the one that it came from and the answers on the way.
struct Trails {
  StateSet states;
  std::vector<std::uint32_t> parents;
  std::vector<Answer> codes;
  std::vector<std::size_t> ends = {0};

  std::size_t size() const { return parents.size(); }
  std::size_t bytes() const { return states.bytes() + 8 * codes.size() + 48 * size(); }
  std::span<const Answer> codes_of(std::size_t state) const {
    return std::span(codes).subspan(ends[state], ends[state + 1] - ends[state]);
  }
  void add(std::string_view state, std::uint32_t hash, std::uint32_t parent, std::span<const Answer> given) {
    if (states.add(state, hash) < size()) return;
    parents.push_back(parent);
    codes.insert(codes.end(), given.begin(), given.end());
    ends.push_back(codes.size());
  }
};

class Searcher {
 public:
  Searcher(Space& space, const Pass& pass, const parallel::Control& control)
      : space_(space),
        pass_(pass),
        control_(control),
        ways_(pass.seed, space.numbers),
        beam_(space, pass.width, pass.seed) {}

  PassResult run() {
    draws_.add("", StateSet::hash_of(""), 0, {});
    for (refocus();; ++events_) {
      if (events_ > 0) expand(turns_);
      // A loop of draws may never come to a choice.
      const std::size_t most_rounds = 200 + 8 * pass_.width;
      for (std::size_t round = 0; draws_.size() > 0 && !is_stopped_; ++round) {
        if (round < most_rounds) {
          expand(draws_, round);
        } else {
          draws_ = {};
          is_complete_ = false;
        }
      }
      if (is_stopped_) break;
      if (is_complete_) result_.complete_to = events_;
      result_.is_exhaustive = is_complete_ && turns_.size() == 0;
      result_.met_max_events = turns_.size() > 0 && events_ == pass_.max_events;
      if (turns_.size() == 0 || result_.met_max_events || !refocus()) break;
    }
    result_.states = kept_.size();
    result_.is_cut_short = is_stopped_;
    return result_;
  }

 private:
  static constexpr std::size_t most_bytes = 1U << 30;

  // Returns whether a longer route could be news.
  bool refocus() {
    const std::size_t most = std::clamp<std::size_t>(pass_.width / 8, 2, 6);
    focus_.clear();
    for (const std::size_t target : pass_.wanted) {
      if (pass_.to_beat[target] > events_ + 1) focus_.push_back(target);
      if (focus_.size() == most) break;
    }
    return !focus_.empty() || pass_.wanted.empty();
  }

  // It narrows on the way down, so that an endless story does not take all the work.
  std::size_t width_now(std::size_t round) const {
    constexpr std::size_t full_depth = 48, full_rounds = 8;
    const std::size_t narrowest = std::min<std::size_t>(pass_.width, 6);
    const std::size_t width = pass_.width * full_depth / std::max<std::size_t>(events_, full_depth);
    return std::max(width * full_rounds / std::max(round, full_rounds), narrowest);
  }

  void expand(Trails& pool, std::size_t round = 0) {
    const Trails offered = std::exchange(pool, {});
    const std::size_t width = width_now(round);
    std::vector<std::uint32_t> picked(offered.size());
    std::iota(picked.begin(), picked.end(), 0);
    if (offered.size() > width) {
      picked = beam_.pick(offered.states, width, focus_);
      is_complete_ = false;
    }
    const std::size_t first = kept_.size();
    for (const std::uint32_t state : picked) {
      const std::string_view key = offered.states[state];
      kept_.add(key, StateSet::hash_of(key), offered.parents[state], offered.codes_of(state));
    }
    space_.work += 100 + 20 * picked.size();
    const std::size_t count = kept_.size() - first;
    for (std::size_t rank = 0; rank < count && !is_stopped_; ++rank) {
      // The most promising states get the most tries.
      const std::size_t share = width / (rank + 1);
      const std::size_t most_listed = 64 + 32 * share + (is_complete_ ? 128 * width / count : 0);
      const auto state = static_cast<std::uint32_t>(first + rank);
      const bool has_tried_all =
          ways_.try_ways(most_listed, 6 + (state == 0 ? 64 : 6) * share,
                         [&](bool wants_distance) { return play(state, rank, wants_distance); });
      is_complete_ = is_complete_ && has_tried_all;
    }
  }

  double play(std::uint32_t from, std::size_t rank, bool wants_distance) {
    using To = Space::Step::To;
    result_.is_out_of_memory = kept_.bytes() + turns_.bytes() + draws_.bytes() > most_bytes;
    is_stopped_ = space_.work > pass_.most_work || result_.is_out_of_memory || control_.cancelled();
    if (is_stopped_) return -1;
    reached_.clear();
    const Space::Step step = space_.step(kept_.states[from], ways_, reached_);
    if (step.to == To::unmet_context) return 4 * astray + step.miss;
    result_.has_start = true;
    codes_.clear();
    ways_.append_codes(codes_);
    space_.work += 20 + 4 * codes_.size() + step.state.size() / 4;
    for (const std::size_t target : reached_) {
      if (events_ < pass_.to_beat[target]) pass_.found(target, route_from(from));
    }
    if (step.to == To::end) return 2 * astray;
    const std::uint32_t hash = StateSet::hash_of(step.state);
    if (!kept_.states.find(step.state, hash))
      (step.to == To::turn ? turns_ : draws_).add(step.state, hash, from, codes_);
    if (!wants_distance || focus_.empty()) return 0;
    space_.look_at(step.state);
    return space_.distance(focus_[(rank + pass_.seed) % focus_.size()]);
  }

  Route route_from(std::uint32_t state) {
    std::vector<std::uint32_t> path;
    for (; state != 0; state = kept_.parents[state]) path.push_back(state);
    Route route = {events_};
    for (const std::uint32_t passed : path | std::views::reverse)
      route.codes.insert(route.codes.end(), kept_.codes_of(passed).begin(), kept_.codes_of(passed).end());
    route.codes.insert(route.codes.end(), codes_.begin(), codes_.end());
    return route;
  }

  Space& space_;
  const Pass& pass_;
  const parallel::Control& control_;
  Ways ways_;
  Beam beam_;

  Trails kept_, turns_, draws_;
  std::uint32_t events_ = 0;  // of the threads whose last steps are being played
  std::vector<std::size_t> focus_, reached_;
  std::vector<Answer> codes_;
  bool is_complete_ = true, is_stopped_ = false;
  PassResult result_;
};

}  // namespace

PassResult search(Space& space, const Pass& pass, const parallel::Control& control) {
  return Searcher(space, pass, control).run();
}

}  // namespace oddsmith::routes
