// What a kind of story must do to have its routes found.
#pragma once

#include <memory>

#include "oddsmith/routes/route.h"
#include "oddsmith/routes/target.h"
#include "oddsmith/threads/playable.h"

namespace oddsmith::routes {

// The story's states, as bytes. The start is the empty one.
class Space {
 public:
  struct Step {
    // From a `turn` the next step plays an event. From a `draw`, as from the start, it plays none.
    enum class To { turn, draw, end, unmet_context };

    To to = To::end;
    std::string_view state = {};  // valid until the next step
    double miss = 0;              // how far the context is from being met
  };
  struct Features {
    std::uint64_t place = 0;
    std::vector<std::uint64_t> facts;  // each stands for a variable and about its value
  };

  virtual ~Space() = default;

  // Adds to `reached` the targets that the step comes to.
  virtual Step step(std::string_view state, Answerer& answerer, std::vector<std::size_t>& reached) = 0;
  // The next two are of this state, until the next step.
  virtual void look_at(std::string_view state) = 0;
  virtual void describe(Features& features) = 0;
  // A guess, which only ranks states.
  virtual double distance(std::size_t target) = 0;

  std::vector<double> numbers;  // those that the story has in it, which a draw may have to hit
  std::uint64_t work = 0;       // so far, in units of about ten nanoseconds
  bool has_guessed = false;     // a step has rested on what an external is guessed to give
};

// It refers to its story.
class Terrain {
 public:
  virtual ~Terrain() = default;

  // What stands on that line, if it is anything that a thread can come to.
  virtual std::optional<Target> target_at(const Location& line) const = 0;
  // By target, from the text alone.
  virtual std::vector<std::optional<Proof>> disprove(std::span<const Target> targets) const = 0;
  // Likewise, by some slower way that is tried only once the search has failed.
  virtual std::vector<std::optional<Proof>> disprove_slowly(std::span<const Target> targets,
                                                            std::uint64_t /*most_work*/,
                                                            const parallel::Control& /*control*/) const {
    return {targets.size(), std::nullopt};
  }
  // It refers to this and to the targets.
  virtual std::unique_ptr<Space> space(std::span<const Target> targets) const = 0;
  // On the plain player, for at most so many events.
  virtual Walk walk(Answerer& answerer, std::uint32_t events, bool explains) const = 0;
};

// Of a storyworld or an ink story.
std::unique_ptr<Terrain> terrain_of(const threads::Playable& story);

// Well mixed, and the same on any machine.
constexpr std::uint64_t mixed(std::uint64_t a, std::uint64_t b) {
  const std::uint64_t x = (a * 0x9e3779b97f4a7c15 + b + 1) * 0xbf58476d1ce4e5b9;
  return (x ^ x >> 31) * 0x94d049bb133111eb;
}

}  // namespace oddsmith::routes
