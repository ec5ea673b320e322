#include "oddsmith/routes/script/terrain.h"

#include <fmt/format.h>

#include "oddsmith/ink/plain/thread.h"
#include "oddsmith/routes/script/proof.h"
#include "oddsmith/routes/script/space.h"

namespace oddsmith::routes::script {
namespace {

class ScriptTerrain final : public Terrain {
 public:
  explicit ScriptTerrain(const ink::Story& story) : story_(story), script_(story.script()) {}

  std::optional<Target> target_at(const Location& line) const override {
    const auto is_there = [&](std::uint32_t spot) {
      const Location& at = script_.sources[spot].location;
      return at.line == line.line && at.file == line.file;
    };
    for (const ink::Instruction& instruction : script_.code) {
      if (instruction.op == ink::Op::line && is_there(instruction.spot))
        return Target{"", Target::Kind::line, static_cast<int>(instruction.spot)};
    }
    for (int id = 1; id < std::ssize(script_.places); ++id) {
      if (!script_.places[id].is_function && is_there(script_.places[id].spot))
        return Target{"", Target::Kind::place, id};
    }
    return std::nullopt;
  }

  std::vector<std::optional<Proof>> disprove(std::span<const Target> targets) const override {
    return script::disprove(story_, targets);
  }

  std::unique_ptr<Space> space(std::span<const Target> targets) const override {
    return space_of(story_, targets);
  }

  Walk walk(Answerer& answerer, std::uint32_t events, bool explains) const override {
    Walk walk;
    threads::Transcript& transcript = walk.transcript;
    std::size_t turn = 0;
    const Answer seed = story_.start().is_shipped ? answerer.answer({ink::shipped_seeds}) : 0;
    if (story_.start().is_shipped) walk.luck.push_back({0, fmt::format("the engine's seed is {}", seed)});
    ink::plain::Thread thread(story_, 0);
    thread.explains = explains;
    thread.fate = [&](const ink::Question& asked, std::uint32_t by_chance) {
      if (asked.kind == ink::Question::Kind::seed) return static_cast<std::uint32_t>(seed);
      const bool is_shuffle = asked.kind == ink::Question::Kind::shuffle;
      // The fast player leaves out a shuffle that only varies words.
      if (is_shuffle && story_.program().dealt[asked.subject] == ink::fast::Program::no_slot)
        return by_chance;
      const Answer answer = answerer.answer({asked.count, Question::Kind::amount});
      if (explains) {
        walk.luck.push_back({turn, fmt::format("a {} gives number {} of its {}",
                                               is_shuffle ? "shuffle" : "draw", answer + 1, asked.count)});
      }
      return static_cast<std::uint32_t>(answer);
    };
    thread.begin(0);
    transcript.start = thread.start();
    while (true) {
      const bool goes_on = thread.turn().next && turn < events;
      if (goes_on) choose(thread, answerer);
      walk.work += 300 + 4 * thread.turn().text.size();
      (turn == 0 ? transcript.opening : transcript.turns.emplace_back()) = thread.turn();
      if (!goes_on) break;
      ++turn;
      thread.step();
    }
    walk.has_ended = !thread.turn().next;
    if (walk.has_ended) transcript.outcome = thread.outcome();
    for (threads::Choice& choice : (turn == 0 ? transcript.opening : transcript.turns.back()).choices)
      choice.is_chosen = false;
    transcript.measures = thread.measures();
    walk.work += 2 * thread.player().work() + script_.containers.size();
    walk.places = thread.player().seen().places;
    walk.lines = thread.player().seen().spots;
    return walk;
  }

 private:
  static void choose(threads::Thread& thread, Answerer& answerer) {
    answerer.begin_event();
    std::vector<std::size_t> open;
    for (std::size_t offer = 0; const threads::Choice& choice : thread.turn().choices) {
      if (choice.state == threads::Choice::State::open) open.push_back(offer);
      ++offer;
    }
    thread.choose(open[open.size() > 1 ? answerer.answer({open.size()}) : 0]);
  }

  const ink::Story& story_;
  const ink::Script& script_;
};

}  // namespace

std::unique_ptr<Terrain> terrain_of(const ink::Story& story) {
  return std::make_unique<ScriptTerrain>(story);
}

}  // namespace oddsmith::routes::script
