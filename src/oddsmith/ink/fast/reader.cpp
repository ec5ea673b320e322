#include "oddsmith/ink/fast/reader.h"

#include <utility>

#include "oddsmith/ink/draws.h"

namespace oddsmith::ink::fast {
namespace {

constexpr int transition_bits = 12;

}  // namespace

Reader::Reader(const Program& program, const Start& start, const Numbering& numbering,
               std::uint32_t max_choices, std::unique_ptr<Guide> guide)
    : program_(program),
      numbering_(numbering),
      max_choices_(max_choices),
      machine_(program, start),
      guide_(std::move(guide)),
      tally_(*numbering.outline, program.script->measures.size()),
      offered_(program.choices.size()),
      chosen_(program.choices.size()),
      transitions_(1U << transition_bits),
      recent_counts_(machine_.passed.size()),
      counts_(program.mark_count),
      last_guessers_(start.variables.size()),
      measures_(tally_.measures.size()) {
  first_question_ = machine_.run();
  opening_ = machine_.state;
  opening_output_ = machine_.output;
  opening_stop_ = machine_.stop;
  machine_.pin_heap();
  opening_marks_ = machine_.passed;
}

void Reader::count_marks() {
  constexpr std::size_t block = Machine::mark_block;
  for (std::size_t first = 0; first < recent_counts_.size(); first += block) {
    // Copies of a fixed size compile to SIMD.
    std::array<char8_t, block> sums = {}, passed = {};
    std::memcpy(sums.data(), &recent_counts_[first], block);
    std::memcpy(passed.data(), &machine_.passed[first], block);
    for (std::size_t i = 0; i < block; ++i) sums[i] += passed[i];
    std::memcpy(&recent_counts_[first], sums.data(), block);
  }
  if (tally_.threads % UINT8_MAX == 0) empty_recent_counts();
}

void Reader::empty_recent_counts() {
  for (std::size_t mark = 0; mark < counts_.size(); ++mark)
    counts_[mark] += std::exchange(recent_counts_[mark], 0);
}

void Reader::note_guess(std::size_t variable) {
  if (std::exchange(last_guessers_[variable], tally_.threads + 1) <= tally_.threads)
    ++tally_.script.guesses[numbering_.externals[variable]];
  if (std::exchange(has_guessed_, true)) return;
  ++tally_.script.guessed;
  std::vector<std::uint64_t>& entered = tally_.script.entered_before_guess;
  for (std::size_t place = 1; place < entered.size(); ++place) entered[place] += machine_.passed[place];
}

void Reader::add_event(int place) {
  const std::uint32_t places =
      static_cast<std::uint32_t>(last_place_ + 1) << 16 | static_cast<std::uint32_t>(place);
  Transition& known = transitions_[places * 0x9E3779B1U >> (32 - transition_bits)];
  if (known.places != places) known = {places, &tally_.transitions[{last_place_, place}]};
  ++(*known.counts)[std::min<std::size_t>(events_, threads::ThreadTally::steps_apart + 1)];
  ++tally_.events[place];
  last_places_[events_++ % last_places_.size()] = static_cast<std::uint16_t>(place);
  last_place_ = place;
}

threads::Outcome Reader::add_stop(std::uint64_t thread) {
  using Kind = threads::Outcome::Kind;
  const auto [kind, place, spot] = machine_.stop;
  // So that the flow of threads leads to where they stop.
  if (place != last_place_) add_event(place);
  if (kind == Kind::loopybooby) {
    tally_.loops.add(thread);
    tally_.script.stalls[{place, spot}].add(thread);
    return {kind};
  }
  const std::size_t outcome = numbering_.number_of({kind, place});
  tally_.stopped[outcome].add(thread);
  if (has_guessed_) ++tally_.script.stopped_after_guess[outcome];
  if (kind == Kind::threadkiller) tally_.script.deaths[{place, spot}].add(thread);
  return {kind, place};
}

template <bool IsGuided>
threads::Outcome Reader::read(std::uint64_t seed, std::uint64_t thread) {
  machine_.restore(opening_, opening_output_);
  machine_.stop = opening_stop_;
  machine_.passed = opening_marks_;
  last_place_ = threads::start_verb;
  events_ = 0;
  has_guessed_ = false;
  const State& state = machine_.state;
  Draws draws(seed, thread);
  if constexpr (IsGuided) guide_->begin(thread);
  Question question = first_question_;
  for (; question.kind != Question::Kind::none; question = machine_.run()) {
    if (question.kind != Question::Kind::choice) {
      if (question.kind == Question::Kind::guess) note_guess(question.subject);
      const std::uint32_t answer = draws.answer(question);
      if constexpr (IsGuided) guide_->hear(question, answer);
      machine_.answer(question, answer);
      continue;
    }
    for (const Hold& offer : state.offers.items()) ++offered_[offer.number];
    if (events_ == max_choices_) break;
    const std::uint32_t offer =
        IsGuided ? guide_->choose(question.count, draws.luck()) : draws.choose(question.count);
    if constexpr (IsGuided) guide_->hear(question, offer);
    const std::int32_t choice = state.offers[offer].number;
    ++chosen_[choice];
    add_event(program_.choices[choice].place);
    draws.end_turn();
    machine_.choose(offer);
  }

  tally_.add_lengths(events_, 1);
  count_marks();
  threads::Outcome outcome = {threads::Outcome::Kind::loopybooby};
  if (question.kind == Question::Kind::none) {
    outcome = add_stop(thread);
  } else {
    tally_.add_loops(std::span(last_places_).first(std::min<std::size_t>(events_, last_places_.size())),
                     {1, thread});
  }
  for (std::size_t i = 0; i < measures_.size(); ++i) {
    measures_[i] = machine_.evaluate(program_.script->measures[i],
                                     [&draws](const Question& asked) { return draws.answer(asked); });
    tally_.measures[i].add(measures_[i]);
  }
  return outcome;
}

template threads::Outcome Reader::read<false>(std::uint64_t, std::uint64_t);
template threads::Outcome Reader::read<true>(std::uint64_t, std::uint64_t);

threads::ThreadTally Reader::tally() {
  empty_recent_counts();
  for (std::size_t place = 1; place < tally_.script.entered.size(); ++place)
    tally_.script.entered[place] = counts_[place];
  for (std::size_t spot = 0; spot < tally_.script.reached.size(); ++spot)
    tally_.script.reached[spot] = counts_[program_.spot_marks[spot]];
  for (std::size_t choice = 0; choice < offered_.size(); ++choice) {
    if (offered_[choice] == 0) continue;
    tally_.offered[numbering_.options[choice]] = offered_[choice];
    tally_.chosen[numbering_.options[choice]] = chosen_[choice];
  }
  return std::move(tally_);
}

}  // namespace oddsmith::ink::fast
