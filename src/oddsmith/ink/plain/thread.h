// One thread of a story on the plain player, a choice at a time.
#pragma once

#include "oddsmith/ink/draws.h"
#include "oddsmith/ink/plain/player.h"
#include "oddsmith/ink/story.h"

namespace oddsmith::ink::plain {

class Thread final : public threads::Thread {
 public:
  Thread(const Story& story, std::uint64_t seed);

  void begin(std::uint64_t number) override;
  void step() override;
  void choose(std::size_t offer) override;
  std::unique_ptr<threads::Thread> fork(std::uint64_t number) const override;

  threads::Outcome outcome() const override;
  std::vector<threads::Reading> values() const override;
  std::vector<threads::Event> history() const override { return {}; }
  std::vector<threads::Reading> measures() override;

  const Player& player() const { return player_; }

  // If it is set, it answers in place of chance. It is given what chance would have said.
  std::function<std::uint32_t(const Question&, std::uint32_t)> fate;

 private:
  // A fork has a guide of its own.
  struct OwnGuide : std::unique_ptr<Guide> {
    explicit OwnGuide(std::unique_ptr<Guide> guide) : unique_ptr(std::move(guide)) {}
    OwnGuide(const OwnGuide& other) : unique_ptr(other ? other->copy() : nullptr) {}
  };

  void answer(const Question& question, std::uint32_t number);
  void play_turn(threads::Event event);
  void list_choices();
  std::string name_read_at(Address address) const;

  const Story& story_;
  std::uint64_t seed_;
  std::vector<int> counted_;  // the containers whose counts the story reads
  bool reads_turns_;
  Player player_;
  Draws draws_;
  OwnGuide guide_;
  std::vector<int> listed_;  // the script's number for each of the turn's choices
  Question choice_;
  std::uint32_t answer_ = 0;
};

}  // namespace oddsmith::ink::plain
