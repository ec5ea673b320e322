// An ink story, ready to play from some start.
#pragma once

#include "oddsmith/ink/fast/reader.h"
#include "oddsmith/threads/playable.h"

namespace oddsmith::ink {

struct Setup {
  threads::Constants constants = {};  // of VARs, CONSTs and EXTERNALs
  std::string from = {};              // a knot or a stitch
  std::vector<std::string> measures = {};
  std::uint32_t max_choices = default_max_choices;
  std::uint32_t max_steps = default_max_steps;
  bool is_shipped = false;
};

struct Lookout;

class Story final : public threads::Playable {
 public:
  // Both throw Error: for what cannot be linked, and for a name or a measure that the story does not have.
  explicit Story(Tree tree);
  // It is compiled again only for other measures, or for a new divert target.
  Story with_setup(Setup setup) const;
  // A copy whose choices a guide makes. It cannot be solved, and another setup drops the guide.
  Story with_guide(GuideMaker maker) const;

  const Script& script() const { return compiled_->script; }
  const fast::Program& program() const { return compiled_->program; }
  const fast::Numbering& numbering() const { return compiled_->numbering; }
  const Setup& setup() const { return setup_; }
  const Start& start() const { return start_; }
  // Both refer to this story. There is no guide if the reader is the random one.
  std::unique_ptr<Guide> guide() const { return make_guide_ ? make_guide_() : nullptr; }
  fast::Reader reader() const { return {program(), start_, numbering(), setup_.max_choices, guide()}; }
  threads::Event event_of(int choice) const;

  const threads::Outline& outline() const override { return compiled_->outline; }
  threads::Setting setting() const override;
  std::unique_ptr<Playable> with_constants(const threads::Constants& constants) const override;
  threads::Adjustable adjustable(const std::string& constant) const override;
  std::uint64_t usual_threads() const override;
  threads::ThreadTally play(std::uint64_t seed, parallel::Range threads,
                            const parallel::Control& control) const override;
  threads::ThreadTally play_each(std::uint64_t seed, threads::ThreadEnds& ends,
                                 const parallel::Control& control) const override;
  std::optional<threads::EndValues> end_values(std::uint64_t seed, const threads::ThreadTally& tally,
                                               threads::WatchLimit limit,
                                               const parallel::Control& control) const override;
  threads::Terrain terrain(std::uint64_t seed, const threads::Expectation& goal,
                           const std::string& progress) const override;
  std::vector<stats::Interval> measure_extremes(const threads::ThreadTally& tally) const override;
  std::optional<threads::Solution> solve(std::uint64_t max_states,
                                         const parallel::Control& control) const override;
  std::unique_ptr<threads::Thread> thread(std::uint64_t seed) const override;
  std::unique_ptr<threads::ChoiceSearch> search_choices(std::span<const std::size_t> kept,
                                                        std::uint64_t max_states) const override;
  std::vector<threads::Sense> senses() const override;
  std::unique_ptr<Playable> with_strategy(std::shared_ptr<const threads::Strategy> strategy) const override;

 private:
  struct Compiled {
    Compiled(std::shared_ptr<const Tree> unmeasured, const std::vector<std::string>& measures);

    std::shared_ptr<const Tree> tree;
    Script script;
    fast::Program program;
    threads::Outline outline;
    fast::Numbering numbering;
  };

  Story(std::shared_ptr<const Compiled> compiled, Setup setup);
  Story with_lookout(const std::shared_ptr<const Lookout>& lookout) const;

  std::shared_ptr<const Compiled> compiled_;
  Setup setup_;
  Start start_;
  GuideMaker make_guide_;
  std::shared_ptr<const Lookout>
      lookout_;                 // if the guide follows a strategy, which serves other constants too
  std::uint64_t slowness_ = 1;  // about how many times longer the guide makes a thread take
};

}  // namespace oddsmith::ink
