// Rounds of play, each followed by fitting the networks to what came of it.
#pragma once

#include "oddsmith/players/learned/walker.h"

namespace oddsmith::players::learned {

class Practice {
 public:
  // The ground must outlive it.
  Practice(Ground& ground, const Pilot& pilot);

  // Its steps start at `pace` and shrink to nearly nothing. `scouting` is the share of the threads that are
  // led by the scout or the survivor.
  void run(Work work, float pace, double scouting);

  // Until two threads have scored differently, there is nothing to learn from, and it can only look.
  bool is_aimless() const { return ground_.best() == ground_.worst(); }
  std::shared_ptr<const Network> network() const { return std::make_shared<Network>(*party_.player); }
  // Of the best thread so far. Where nothing is left to chance, it gives that thread again.
  std::shared_ptr<const Book> book() const { return party_.book; }

 private:
  // The scores of late.
  struct Form {
    static constexpr double memory = 150;  // threads

    void add(double score);

    double count = 0, mean = 0, variance = 0;
  };

  Party gather(const Pilot& pilot);
  void fit_unit(std::span<const double> scores);
  float worth_of(double score) const;
  float stalled_worth() const;
  bool is_struggling() const;
  bool is_book_better() const;

  void plan(Trail& trail, double scouting);
  void keep_if_best(const Trail& trail, double score);
  void add_lessons(const Trail& trail, std::size_t first, std::size_t end, float worth, double risk);
  void add_player_lessons(const Trail& trail, double score, bool has_stalled);
  void add_scout_lessons(const Trail& trail, std::uint32_t outcome);
  void add_survivor_lessons(const Trail& trail);
  void review(std::span<const double> scores);
  void teach(Network& network, std::vector<Lesson>& lessons, float pace);
  void play_round(std::size_t threads, float pace, double scouting);

  Ground& ground_;
  SplitMix64 random_;
  double zero_ = 0, unit_ = 0;  // of a mean's worths, in scores
  Party party_;
  std::vector<float> steps_by_outcome_;

  double book_score_ = -std::numeric_limits<double>::infinity();
  std::size_t book_steps_ = 0;
  Form by_book_, by_player_;
  int survivor_stalls_ = 0;  // where one can last for ever, there is no point in it

  double length_;  // of a thread, in choices, of late
  Work work_of_thread_;
  double impatience_ = 0;  // the risk that it gives each choice, which grows while threads stall

  std::vector<Trail> trails_;
  std::vector<Lesson> lessons_, scout_lessons_, survivor_lessons_;
};

}  // namespace oddsmith::players::learned
