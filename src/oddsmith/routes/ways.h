// Answers one step's questions in every way, or else in ways that are picked to be telling: the ends of each
// range, the story's own numbers, and small changes to the best way so far.
#pragma once

#include <functional>

#include "oddsmith/random/splitmix64.h"
#include "oddsmith/routes/route.h"

namespace oddsmith::routes {

class Ways final : public Answerer {
 public:
  // Plays the step once. If it is asked to, it says how far from a target that leads. Below 0, it gives up.
  using Play = std::function<double(bool wants_distance)>;

  Ways(std::uint64_t seed, std::span<const double> numbers) : random_(seed), numbers_(numbers) {}

  // Returns whether it has tried every way, which it does if there are at most `most_listed`.
  bool try_ways(std::uint64_t most_listed, std::uint64_t samples, const Play& play);
  // Of the way that is being played.
  void append_codes(std::vector<Answer>& codes) const;

  Answer answer(const Question& question) override;

 private:
  struct Asked {
    Question question;
    Answer answer = 0;
  };
  enum class Mode { listing, drawing, changing };

  bool list(std::uint64_t most, const Play& play);
  void sample(std::uint64_t samples, const Play& play);
  std::uint64_t below(std::uint64_t count);
  Answer drawn(const Question& question);
  Answer changed(const Question& question, Answer old);

  SplitMix64 random_;
  std::span<const double> numbers_;
  Mode mode_ = Mode::listing;
  std::vector<Asked> asked_, model_;
  std::uint64_t turn_ = 0;    // so that the first pick takes each of its answers in turn
  std::uint64_t style_ = 0;   // what all the draws of this way lean to
  std::uint64_t rarity_ = 1;  // one answer in so many is changed
  std::size_t surely_changed_ = 0;
};

}  // namespace oddsmith::routes
