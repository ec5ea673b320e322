// The margin of a storyworld: its verbs, its options and their effects.
#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/story/story_words.h"
#include "workbench/engine/margin.h"

namespace oddsmith::workbench {
namespace {

using report::html::Colour;
using report::html::LineNote;

class WorldLines {
 public:
  explicit WorldLines(const run::ThreadtestResult& run)
      : run_(run),
        world_(dynamic_cast<const story::Story&>(*run.story).world),
        of_option_(world_.option_count) {
    const std::vector<std::uint64_t> first_events = run.tally.events_at(1);
    for (const story::Verb& verb : world_.verbs) {
      const std::size_t id = of_verb_.size();
      for (Line* const line :
           of_verb_.emplace_back(lines_of(verb.location, verb.effects, run.tally.events[id])))
        line->opens_every_thread = line->opens_every_thread || first_events[id] == run.tally.threads;
      for (const story::Role& role : verb.roles) {
        for (const story::Option& option : role.options)
          of_option_[option.id] = lines_of(option.location, option.effects, run.tally.chosen[option.id]);
      }
    }
  }

  void step_through_threads(std::uint64_t work) {
    const std::unique_ptr<threads::Thread> thread = run_.story->thread(run_.seed);
    for (std::uint64_t done = 0; stepped_ < run_.tally.threads && done < work; ++stepped_) {
      thread->begin(stepped_);
      done += 1 + world_.variables.size() * world_.cast_size();
      for (std::uint32_t events = 0; thread->turn().next && events < run_.setting.max_events; ++events) {
        thread->step();
        done += count(thread->turn());
      }
    }
  }

  std::vector<MarginLine> margin() {
    add_notes();
    std::vector<MarginLine> all;
    for (const auto& [number, line] : lines_) {
      const Location location = {world_.verbs.front().location.file, number};
      all.push_back(line.is_counted ? share_of(line, location) : MarginLine{location});
      all.back().note = line.note;
    }
    return all;
  }

 private:
  struct Line {
    bool is_counted = false;
    std::uint64_t times = 0;                     // in all the threads
    std::uint64_t threads = 0, last_thread = 0;  // of those that were stepped through
    bool repeats = false;
    bool opens_every_thread = false;
    LineNote note = {};
  };

  std::vector<Line*> lines_of(const Location& own, const std::vector<story::Effect>& effects,
                              std::uint64_t times) {
    std::vector<Line*> lines = {&lines_[own.line]};
    for (const story::Effect& effect : effects) {
      Line* const line = &lines_[world_.sources[effect.value.source].location.line];
      if (std::ranges::count(lines, line) == 0) lines.push_back(line);
    }
    for (Line* const line : lines) {
      line->is_counted = true;
      line->times += times;
    }
    return lines;
  }

  // Returns the work that the turn was.
  std::uint64_t count(const threads::Turn& turn) {
    std::uint64_t work = 1 + (turn.director ? turn.director->offers.size() : 0);
    reach(of_verb_[turn.event.verb]);
    for (std::size_t role = 0; const threads::Trial& trial : turn.roles) {
      const std::vector<story::Option>& options = world_.verbs[turn.event.verb].roles[role++].options;
      if (trial.chosen) reach(of_option_[options[trial.offers[*trial.chosen].choice].id]);
      work += trial.offers.size() + trial.passed_over.size() + trial.unfit.size();
    }
    return work;
  }

  void reach(const std::vector<Line*>& lines) const {
    for (Line* const line : lines) {
      const bool is_again = line->threads > 0 && line->last_thread == stepped_;
      line->repeats = line->repeats || is_again;
      line->threads += is_again ? 0 : 1;
      line->last_thread = stepped_;
    }
  }

  MarginLine share_of(const Line& line, const Location& location) const {
    const std::uint64_t threads = run_.tally.threads;
    if (line.opens_every_thread) return counted_line(location, threads, threads);
    if (stepped_ == threads) return counted_line(location, line.threads, threads);
    const double most = stats::share_interval(line.threads, stepped_).high;
    const double times = report::share_of(line.times, threads);
    // Where no thread is seen to come twice, the times are threads, and the whole tally tells more.
    if (!line.repeats && times <= most) return counted_line(location, line.times, threads);
    const double share = report::share_of(line.threads, stepped_);
    return {location, line.threads == 0 ? most : share,
            line.threads == 0 ? "<" + report::html::short_percent(most)
                              : "≈" + report::html::short_percent(share),
            fmt::format("{} of the first {}. It comes {:.3g} times in a thread, on average.",
                        report::grouped(line.threads), report::counted(stepped_, "thread"), times)};
  }

  // The gravest comes last, as a line has room for one.
  void add_notes() {
    const threads::ThreadTally& tally = run_.tally;
    for (int verb = 0; verb < world_.place_count(); ++verb) {
      for (const threads::Role& role : world_.places[verb].roles) {
        for (const threads::Option& option : role.options) {
          if (tally.events[verb] > 0 && lines_[option.location.line].times == 0)
            lines_[option.location.line].note = tally.offered[option.id] == 0
                                                    ? report::html::unoffered_note(run_)
                                                    : LineNote{"offered, but never chosen", Colour::orange};
        }
      }
    }
    for (std::size_t source = 0; source < tally.faults.size(); ++source) {
      if (tally.faults[source].count > 0)
        lines_[world_.sources[source].location.line].note = {"arithmetic fault", Colour::orange,
                                                             tally.faults[source].example};
    }
    std::map<int, stats::Sighting> loops;
    for (const auto& [verbs, sighting] : tally.loop_groups) {
      for (const int verb : verbs) loops[verb].merge(sighting);
    }
    for (const auto& [verb, sighting] : loops)
      lines_[world_.verbs[verb].location.line].note = {
          report::share_text(sighting.count, tally.threads) + " go round here", Colour::pink,
          sighting.example};
    for (const auto& [outcome, sighting] : tally.outcomes(world_)) {
      if (outcome.kind == threads::Outcome::Kind::threadkiller && outcome.verb != threads::start_verb)
        lines_[world_.verbs[outcome.verb].location.line].note =
            report::html::death_note(sighting, tally.threads);
    }
  }

  const run::ThreadtestResult& run_;
  const story::World& world_;
  std::map<std::uint64_t, Line> lines_;
  std::vector<std::vector<Line*>> of_verb_, of_option_;
  std::uint64_t stepped_ = 0;
};

}  // namespace

std::vector<MarginLine> world_margin(const run::ThreadtestResult& run, std::uint64_t work) {
  WorldLines lines(run);
  lines.step_through_threads(work);
  return lines.margin();
}

}  // namespace oddsmith::workbench
