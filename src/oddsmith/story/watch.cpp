#include "oddsmith/story/watch.h"

#include <algorithm>
#include <mutex>
#include <numeric>

#include "oddsmith/story/reach.h"
#include "oddsmith/story/vector/compiled_stories.h"
#include "oddsmith/story/vector/wavefront.h"

namespace oddsmith::story {
namespace {

constexpr std::uint64_t trial_threads = 512;
constexpr std::uint64_t watching_budget = 4'000'000;  // events and values

std::vector<Expr> terms_at_the_end(const World& world) {
  std::vector<Expr> terms;
  const auto add = [&](int variable, const std::vector<int>& actors) {
    if (terms.size() == Watch::most_end_terms) return;
    terms.push_back({.kind = Kind::variable, .id = variable});
    for (const int actor : actors) terms.back().args.push_back(Expr::of_actor(actor));
  };
  const int cast = world.names.actors.size();
  const auto for_each_variable = [&](int arity, const auto& body) {
    for (int id = 0; id < world.names.variables.size(); ++id) {
      if (world.names.arities[id] == arity) body(id);
    }
  };
  for_each_variable(0, [&](int id) { add(id, {}); });
  for_each_variable(cast > 1 ? 1 : -1, [&](int id) { add(id, {who::subject}), add(id, {who::object}); });
  for_each_variable(cast > 1 ? 2 : -1, [&](int id) {
    add(id, {who::subject, who::object}), add(id, {who::object, who::subject});
  });
  for_each_variable(1, [&](int id) {
    for (int actor = 0; actor < cast; ++actor) add(id, {actor});
  });
  for_each_variable(2, [&](int id) {
    for (int pair = 0; pair < cast * cast && terms.size() < Watch::most_end_terms; ++pair) {
      if (cast == 1 || pair / cast != pair % cast) add(id, {pair / cast, pair % cast});
    }
  });
  return terms;
}

}  // namespace

std::uint64_t RoleInPlay::tries() const { return std::reduce(counts.begin(), counts.end()); }

Watch Watch::of_roles(const Story& story, const std::vector<RoleRef>& roles) {
  const World& world = story.world;
  const Reach reach(story, story.max_events, Reach::Effort::slight);
  Watch watch;
  for (const RoleRef role : roles) {
    const std::vector<Expr> terms = terms_of(role.in(world));
    watch.roles.push_back({role, std::vector<std::uint64_t>(role.in(world).options.size() + 2),
                           std::vector<stats::Summary>(terms.size())});
    for (const Expr& term : terms) watch.roles.back().possible.push_back(reach.after(role.verb, term));
  }
  return watch;
}

Watch Watch::of_ends(const World& world, const ThreadTally& tally) {
  Watch watch = {.end_terms = terms_at_the_end(world)};
  for (const auto& [outcome, sighting] : tally.outcomes(world)) {
    if (watch.ends.size() < most_outcomes)
      watch.ends.push_back({outcome, std::vector<stats::Summary>(watch.end_terms.size())});
  }
  return watch;
}

void Watch::merge(const Watch& other) {
  threads += other.threads;
  for (std::size_t i = 0; i < roles.size(); ++i) {
    threads::add_into(roles[i].counts, other.roles[i].counts);
    threads::merge_into(roles[i].terms, other.roles[i].terms);
  }
  for (std::size_t i = 0; i < ends.size(); ++i) threads::merge_into(ends[i].terms, other.ends[i].terms);
}

std::optional<Watch> watch(const Story& story, const Watch& empty, std::uint64_t seed,
                           threads::WatchLimit limit, const parallel::Control& control) {
  if (limit.threads == 0 || control.cancelled()) return std::nullopt;
  // A role is watched a station at a time.
  const auto compiled =
      empty.roles.empty()
          ? story.compiled.stories->of(story, empty.end_terms)
          : std::make_shared<const vector::CompiledStory>(
                story, vector::CompiledStory::Needs{.kept = empty.end_terms, .watches_roles = true});
  const vector::Probes probes(story, compiled->layout, empty);
  const parallel::Control silent = {control.jobs, control.cancel};
  Watch total = empty;
  std::uint64_t work = 0;
  std::mutex mutex;
  const auto watch_up_to = [&](std::uint64_t end) {
    const parallel::Range threads = {total.threads, end};
    parallel::run_workers(threads, vector::Wavefront::chunk_size(*compiled), silent,
                          [&](parallel::Chunks& chunks) {
                            vector::Wavefront wavefront(story, *compiled, seed, threads.size());
                            vector::Watcher watcher(probes, empty);
                            wavefront.watcher = &watcher;
                            std::uint64_t events = 0, played_threads = 0;
                            wavefront.play(chunks, silent, [&](const ThreadTally& played) {
                              played_threads += played.threads;
                              events += std::reduce(played.events.begin(), played.events.end());
                            });
                            const std::scoped_lock lock(mutex);
                            work += events + watcher.values_seen;
                            total.threads += played_threads;
                            total.merge(std::move(watcher).seen());
                          });
  };

  watch_up_to(std::min(limit.threads, trial_threads));
  const std::uint64_t affordable = watching_budget * trial_threads / std::max(work, trial_threads);
  const std::uint64_t end =
      limit.fewer_if_long ? std::min(limit.threads, affordable / 100 * 100) : limit.threads;
  if (end > total.threads) watch_up_to(end);
  return control.cancelled() ? std::nullopt : std::optional(std::move(total));
}

std::optional<threads::EndValues> Story::end_values(std::uint64_t seed, const ThreadTally& tally,
                                                    threads::WatchLimit limit,
                                                    const parallel::Control& control) const {
  std::optional<Watch> seen = watch(*this, Watch::of_ends(world, tally), seed, limit, control);
  if (!seen) return std::nullopt;
  threads::EndValues values = {seen->threads, {}, std::move(seen->ends)};
  for (const Expr& term : seen->end_terms) values.terms.push_back(formula::term_text(term, world.names));
  const Reach reach(*this, tally, Reach::Effort::slight);
  for (threads::EndValues::End& end : values.ends) {
    for (const Expr& term : seen->end_terms)
      end.possible.push_back(reach.after(end.outcome.verb, term, end.terms[end.possible.size()]));
  }
  return values;
}

}  // namespace oddsmith::story
