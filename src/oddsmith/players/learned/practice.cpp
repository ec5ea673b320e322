#include "oddsmith/players/learned/practice.h"

#include "oddsmith/players/learned/rule.h"

namespace oddsmith::players::learned {

using Leader = Trail::Leader;

void Practice::Form::add(double score) {
  const double share = 1 / std::min(++count, double{memory}), change = score - mean;
  mean += share * change;
  variance = (1 - share) * (variance + share * change * change);
}

Practice::Practice(Ground& ground, const Pilot& pilot)
    : ground_(ground),
      random_(ground.seed()),
      zero_(ground.mean_of(pilot.scores)),
      party_(gather(pilot)),
      steps_by_outcome_(ground.loopybooby() + 1),
      length_(pilot.choices + 1),
      work_of_thread_(4 * pilot.work_of_thread) {
  fit_unit(pilot.scores);
}

Party Practice::gather(const Pilot& pilot) {
  const auto encoding = std::make_shared<Encoding>(ground_.senses(), pilot);
  const bool is_chance = ground_.is_chance();
  return {std::make_shared<Network>(encoding, is_chance, is_chance ? static_cast<float>(zero_) : 0, random_),
          Network(encoding, true, 0.1F, random_), Network(encoding, true, 0.3F, random_),
          Curiosity(encoding->row_count())};
}

// Keeps a mean's worths near 1 in size, however far play gets beyond the pilot's.
void Practice::fit_unit(std::span<const double> scores) {
  if (ground_.is_chance()) return;
  double squares = 0;
  for (const double score : scores)
    squares += (ground_.counted(score) - zero_) * (ground_.counted(score) - zero_);
  const double unit = std::sqrt(squares / static_cast<double>(scores.size())) / 3;
  if (unit <= 1.5 * unit_) return;
  if (unit_ > 0) party_.player->scale_outputs(static_cast<float>(unit_ / unit));
  unit_ = unit;
}

float Practice::worth_of(double score) const {
  if (ground_.is_chance()) return static_cast<float>(score);
  return unit_ > 0 ? static_cast<float>((ground_.counted(score) - zero_) / unit_) : 0;
}

// Where a loopybooby serves the aim, an ending that does so too is a little better.
float Practice::stalled_worth() const {
  return worth_of(ground_.loopybooby_score()) * (ground_.is_chance() ? 0.99F : 1);
}

bool Practice::is_struggling() const {
  return is_aimless() || by_player_.mean - ground_.worst() <= (ground_.best() - ground_.worst()) / 50;
}

bool Practice::is_book_better() const {
  const double lead = by_book_.mean - by_player_.mean;
  return lead > 0 && lead * lead > 6 * (by_book_.variance + by_player_.variance) / (2 * Form::memory);
}

void Practice::plan(Trail& trail, double scouting) {
  trail.random = SplitMix64(random_());
  trail.steps.clear();
  trail.inputs.clear();
  trail.visits.assign(Trail::mark_count, 0);
  trail.is_cut = false;
  trail.is_patient = random_() % 8 == 0;
  trail.most_steps =
      static_cast<std::size_t>(std::min(4 * length_ + (trail.is_patient ? 2000 : 100), 50'000.0));
  trail.led_steps = 0;
  // Some threads never stray, or a round of choices that the player cannot leave would go unseen.
  constexpr std::array<double, 4> strays_in_thread = {0, 1, 2, 5};
  double straying = std::min(strays_in_thread[random_() % strays_in_thread.size()] / (length_ + 4), 0.5);
  if (share_from(random_) >= scouting) {
    trail.leader = party_.book && random_() % 16 < (is_book_better() ? 6 : 1) ? Leader::book : Leader::player;
  } else {
    trail.leader =
        survivor_stalls_ < 3 && is_struggling() && random_() % 2 == 0 ? Leader::survivor : Leader::scout;
    straying = trail.leader == Leader::survivor ? 0.5 / (length_ + 4) : std::max(straying / 2, 0.01);
    trail.led_steps = random_() % 2 == 0 ? trail.most_steps
                                         : 1 + static_cast<std::size_t>(2 * length_ * share_from(random_));
  }
  trail.straying = static_cast<float>(straying);
}

void Practice::keep_if_best(const Trail& trail, double score) {
  // A later thread that does as well may have needed less luck.
  const bool may_tie =
      trail.steps.size() < book_steps_ || (trail.leader == Leader::player && random_() % 64 == 0);
  if (trail.is_cut ||
      !(score > book_score_ || (score == book_score_ && trail.steps.size() <= book_steps_ && may_tie)))
    return;
  // The last choice at each sight leaves out the rounds.
  Book book;
  for (const Step& step : trail.steps) book[step.key] = step.place;
  party_.book = std::make_shared<Book>(std::move(book));
  book_score_ = score;
  book_steps_ = trail.steps.size();
}

// A prospect is worth the best at the next sight, and a share of the surprise that came after that. Each
// choice also risks that the thread is a loopybooby, so that getting on beats marking time.
void Practice::add_lessons(const Trail& trail, std::size_t first, std::size_t end, float worth, double risk) {
  constexpr float carried_past_stray = 0.3F;
  // Carrying more adds noise, but where threads stall, news of the way on must travel far.
  const auto carried = static_cast<float>(0.65 + 8 * impatience_);
  const float stalled = stalled_worth();
  // While the book does better than the player, it is copied.
  const bool is_model = trail.leader == Leader::book && is_book_better();
  for (std::size_t at = end; at-- > first;) {
    const auto [best, taken] = trail.steps[at].player;
    lessons_.push_back({trail.inputs_of(at), trail.steps[at].point, worth});
    if (!is_model) worth = best + (taken < best ? carried_past_stray : carried) * (worth - taken);
    worth += static_cast<float>(risk) * (stalled - worth);
  }
}

void Practice::add_player_lessons(const Trail& trail, double score, bool has_stalled) {
  constexpr double stalled_risk = 0.05;
  const double risk = std::max(0.01 / (length_ + 4), impatience_);
  const std::size_t steps = trail.steps.size(), part = static_cast<std::size_t>(length_) + 20;
  const float worth = trail.is_cut  ? trail.steps.back().player.taken
                      : has_stalled ? stalled_worth()
                                    : worth_of(score);
  if (!has_stalled || steps < 3 * part) return add_lessons(trail, 0, steps, worth, risk);
  // Its middle would only say the same many times over.
  add_lessons(trail, 0, part, trail.steps[part].player.best, risk);
  add_lessons(trail, steps - 2 * part, steps, worth, stalled_risk);
}

// To the scout a prospect is worth the greatest novelty that is to come, and less if that is far off.
void Practice::add_scout_lessons(const Trail& trail, std::uint32_t outcome) {
  constexpr float carried = 0.5F, patience = 0.97F;
  const std::size_t steps = std::min(trail.steps.size(), static_cast<std::size_t>(4 * length_) + 100);
  float worth = steps < trail.steps.size() ? trail.steps[steps].leader.best
                                           : 1 / std::sqrt(4 + steps_by_outcome_[outcome]);
  for (std::size_t at = steps; at-- > 0;) {
    const Step& step = trail.steps[at];
    scout_lessons_.push_back({trail.inputs_of(at), step.point, worth});
    worth = patience * (step.leader.best + carried * (std::max(worth, step.novelty) - step.leader.taken));
  }
}

// To the survivor it is worth the chance of lasting until a time that comes at random.
void Practice::add_survivor_lessons(const Trail& trail) {
  constexpr float carried = 0.5F;
  const auto hazard = static_cast<float>(1 / (std::min(length_, 50.0) + 4));
  float worth = trail.is_cut ? trail.steps.back().leader.taken : 0;
  for (std::size_t at = trail.steps.size(); at-- > 0;) {
    const Step& step = trail.steps[at];
    survivor_lessons_.push_back({trail.inputs_of(at), step.point, worth});
    worth = step.leader.best + carried * (worth - step.leader.taken);
    worth += hazard * (1 - worth);
  }
}

void Practice::review(std::span<const double> scores) {
  double stalls = 0, ends = 0, steps_to_ends = 0;  // of the patient threads
  for (std::size_t thread = 0; thread < trails_.size(); ++thread) {
    const Trail& trail = trails_[thread];
    const std::uint32_t outcome = ground_.outcomes()[thread];
    const bool has_stalled = trail.is_cut ? trail.is_patient : outcome == ground_.loopybooby();
    add_player_lessons(trail, scores[thread], has_stalled);
    if (trail.leader == Leader::scout) {
      add_scout_lessons(trail, outcome);
    } else if (trail.leader == Leader::survivor) {
      add_survivor_lessons(trail);
      survivor_stalls_ += has_stalled ? 1 : 0;
    } else {
      (trail.leader == Leader::book ? by_book_ : by_player_).add(ground_.counted(scores[thread]));
    }
    keep_if_best(trail, scores[thread]);
    steps_by_outcome_[outcome] += static_cast<float>(trail.steps.size());
    if (!trail.is_patient) continue;
    stalls += has_stalled && !trail.is_scouted() ? 1 : 0;
    ends += has_stalled ? 0 : 1;
    steps_to_ends += has_stalled ? 0 : static_cast<double>(trail.steps.size() + 1);
  }
  length_ += (steps_to_ends - ends * length_) / (8 * ends + 20);
  if (stalls + ends > 0)
    impatience_ = std::clamp(impatience_ * (stalls > ends / 100 ? 1.3 : 0.99), 1e-4, 0.03);
}

void Practice::teach(Network& network, std::vector<Lesson>& lessons, float pace) {
  if (lessons.empty()) return;
  for (std::size_t left = lessons.size(); left > 1; --left)
    std::swap(lessons[left - 1], lessons[(random_() >> 32) * left >> 32]);
  network.learn(lessons, pace);
  ground_.charge(3 * static_cast<double>(network.row_count()) +
                 static_cast<double>(lessons.size()) * (100 + 3 * ground_.work_of_sight));
  lessons.clear();
}

void Practice::play_round(std::size_t threads, float pace, double scouting) {
  constexpr float leaders_pace = 0.1F;
  trails_.resize(threads);
  for (Trail& trail : trails_) plan(trail, scouting);
  const parallel::Range range = ground_.fresh(threads);
  const Rule walk(Walker(party_, is_aimless(), trails_, range.begin));
  const std::vector<double> scores = ground_.play(&walk, range);

  std::size_t steps = 0, inputs = 0, scouted_steps = 0;
  for (const Trail& trail : trails_) {
    steps += trail.steps.size();
    inputs += trail.inputs.size();
    scouted_steps += trail.is_scouted() ? trail.steps.size() : 0;
  }
  ground_.work_of_sight = 7 * static_cast<double>(inputs) / static_cast<double>(steps + 1);
  ground_.charge(static_cast<double>(steps + 4 * scouted_steps) * (50 + ground_.work_of_sight));

  fit_unit(scores);
  review(scores);
  for (const Lesson& lesson : lessons_) party_.curiosity.count(lesson.point, lesson.inputs);
  // Where threads stall, the way on is only a little better than the way round, and long steps would hide
  // that.
  teach(*party_.player, lessons_, pace / static_cast<float>(1 + 150 * impatience_));
  teach(party_.scout, scout_lessons_, leaders_pace);
  teach(party_.survivor, survivor_lessons_, leaders_pace);
}

void Practice::run(Work work, float pace, double scouting) {
  constexpr double fewest_threads = 8, most_threads = 20'000;
  const Work work_of_round = std::min(work / 100, 6e6);
  const Work end = ground_.work() + work;
  while (ground_.work() < end) {
    const Work begun = ground_.work();
    const double threads =
        std::floor(std::clamp(work_of_round / work_of_thread_, fewest_threads, most_threads));
    const auto left = static_cast<float>((end - begun) / work);
    play_round(static_cast<std::size_t>(threads), pace * (0.005F + left * std::sqrt(left)),
               is_aimless() ? 0.8 : scouting);
    work_of_thread_ += ((ground_.work() - begun) / threads - work_of_thread_) / 2;
  }
}

}  // namespace oddsmith::players::learned
