// What a script's pointers lead to: characters' numbers, spools and past events.
#pragma once

#include "oddsmith/io/sweepweave/journal.h"
#include "oddsmith/io/sweepweave/project.h"

namespace oddsmith::io::sweepweave {

class Pointers {
 public:
  Pointers(Project& project, Journal& journal) : project_(project), journal_(journal) {}

  // The slot of a character's number, which is made when it is first mentioned.
  std::optional<int> number_slot(const Json& pointer);
  std::optional<int> spool_slot(const std::string& id);
  // Whether an Event Pointer's event has happened.
  Expr event(const Json& pointer);

  // By id. Files often use an option's id again in another encounter, so these two are also listed by owner.
  std::map<std::string, const Json*> characters;
  std::map<std::string, std::size_t> spools;
  std::map<std::string, int> encounters;
  std::map<std::pair<int, std::string>, int> options, reactions;  // by the owner's verb or who::any, and id

  // The verb of the option whose reaction is being chosen, which SweepWeave has not yet put in the history.
  std::optional<int> pending_option;

 private:
  int add_slot(std::string name, const Slot& slot);
  Expr happened(int verb) const;

  Project& project_;
  Journal& journal_;
  std::map<std::vector<std::string>, int> slots_;  // by character and keyring
};

}  // namespace oddsmith::io::sweepweave
