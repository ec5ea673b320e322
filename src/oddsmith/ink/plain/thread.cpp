#include "oddsmith/ink/plain/thread.h"

#include "oddsmith/ink/start.h"

namespace oddsmith::ink {

std::unique_ptr<threads::Thread> Story::thread(std::uint64_t seed) const {
  return std::make_unique<plain::Thread>(*this, seed);
}

namespace plain {

Thread::Thread(const Story& story, std::uint64_t seed)
    : story_(story),
      seed_(seed),
      reads_turns_(story.script().has(Op::turns) || story.script().has(Op::turns_since)),
      player_(story.script(), story.start()),
      draws_(seed, 0),
      guide_(story.guide()) {
  for (int id = 0; const fast::Program::Container& container : story.program().containers) {
    if (container.visits != fast::Program::no_slot) counted_.push_back(id);
    ++id;
  }
}

void Thread::begin(std::uint64_t number) {
  player_ = Player(story_.script(), story_.start());
  draws_ = Draws(seed_, number);
  if (guide_) guide_->begin(number);
  play_turn({threads::start_verb});
}

void Thread::step() {
  draws_.end_turn();
  answer(choice_, answer_);
  play_turn(*turn_.next);
}

void Thread::answer(const Question& question, std::uint32_t number) {
  if (guide_) guide_->hear(question, number);
  player_.answer(number);
}

void Thread::play_turn(threads::Event event) {
  turn_ = {event};
  Question question = player_.run();
  for (; question.kind != Question::Kind::none && question.kind != Question::Kind::choice;
       question = player_.run()) {
    answer(question, fate ? fate(question, draws_.answer(question)) : draws_.answer(question));
    turn_.involved_chance = true;
  }
  for (const Line& line : player_.take_lines()) {
    turn_.text += line.text;
    turn_.tags.insert(turn_.tags.end(), line.tags.begin(), line.tags.end());
  }
  list_choices();
  if (question.kind == Question::Kind::choice) {
    turn_.involved_chance = turn_.involved_chance || question.count > 1;
    turn_.fingerprint = player_.fingerprint(counted_, reads_turns_);
    choice_ = question;
    std::size_t offer = 0;
    for (std::uint32_t passed = guide_ ? guide_->choose(question.count, draws_.luck())
                                       : draws_.answer(question);
         turn_.choices[offer].state != threads::Choice::State::open || passed-- > 0;)
      ++offer;
    choose(offer);
  } else if (const Stop& stop = player_.stop(); stop.kind != threads::Outcome::Kind::ending) {
    turn_.error = {story_.script().location_of(stop.spot),
                   stop.kind == threads::Outcome::Kind::threadkiller
                       ? player_.error()
                       : fmt::format("no choice is offered within {} steps", story_.setup().max_steps)};
  }
}

std::string Thread::name_read_at(Address address) const {
  const Script& script = story_.script();
  const Instruction& read = script.code[address];
  if (read.op == Op::get_global) return script.variables[read.a].name;
  if (read.op == Op::get_temp) return script.temps[read.a];
  const Script::Container& counted = script.containers[read.a];
  return counted.is_place        ? script.places[counted.place].name
         : counted.label.empty() ? counted.name
                                 : counted.label;
}

void Thread::list_choices() {
  const Script& script = story_.script();
  listed_.clear();
  for (const Player::Offer& offer : player_.offers()) {
    const Script::Choice& choice = script.choices[offer.choice];
    if (offer.state == threads::Choice::State::open && !player_.is_shown(offer)) continue;
    listed_.push_back(offer.choice);
    threads::Choice& listed = turn_.choices.emplace_back(
        threads::Choice{script.location_of(script.code[choice.address].spot), offer.text, offer.state});
    for (const auto& [address, value] : offer.reads) {
      const std::string name = name_read_at(address);
      if (std::ranges::count(listed.readings, name, &threads::Reading::term) == 0)
        listed.readings.push_back(reading_of(name, value, script, player_.heap()));
    }
  }
}

void Thread::choose(std::size_t offer) {
  if (turn_.choices.at(offer).state != threads::Choice::State::open)
    throw std::logic_error("that choice is not open");
  for (threads::Choice& choice : turn_.choices) choice.is_chosen = false;
  turn_.choices[offer].is_chosen = true;
  turn_.next = story_.event_of(listed_[offer]);
  answer_ = std::ranges::count(std::span(turn_.choices).first(offer), threads::Choice::State::open,
                               &threads::Choice::state);
}

std::unique_ptr<threads::Thread> Thread::fork(std::uint64_t number) const {
  auto copy = std::make_unique<Thread>(*this);
  copy->draws_.follow(number);
  return copy;
}

threads::Outcome Thread::outcome() const {
  const Stop& stop = player_.stop();
  return {stop.kind, stop.kind == threads::Outcome::Kind::loopybooby ? threads::start_verb : stop.place};
}

std::vector<threads::Reading> Thread::values() const {
  std::vector<threads::Reading> readings;
  for (std::size_t id = 0; const Script::Variable& variable : story_.script().variables) {
    if (variable.kind == Script::Variable::Kind::global)
      readings.push_back(reading_of(variable.name, player_.variables()[id], story_.script(), player_.heap()));
    ++id;
  }
  return readings;
}

std::vector<threads::Reading> Thread::measures() {
  std::vector<threads::Reading> readings;
  Draws draws = draws_;
  for (const int container : story_.script().measures) {
    Player aside = player_;
    aside.evaluate(container);
    Question question = aside.run();
    for (; question.kind != Question::Kind::none && question.kind != Question::Kind::choice;
         question = aside.run())
      aside.answer(draws.answer(question));
    const Value result = question.kind == Question::Kind::none ? aside.result() : Value();
    readings.push_back(
        reading_of(story_.setup().measures[readings.size()], result, story_.script(), aside.heap()));
  }
  return readings;
}

}  // namespace plain
}  // namespace oddsmith::ink
