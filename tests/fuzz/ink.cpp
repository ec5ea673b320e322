// The readers of ink source and of compiled ink. What they accept is played by both players.
#include "oddsmith/io/ink/ink_file.h"
#include "tests/fuzz/targets.h"
#include "tests/ink/plain_tally.h"

namespace oddsmith::fuzz {

void try_ink(std::string_view bytes) {
  const bool is_compiled = io::is_ink(bytes, "");
  const auto no_files = [](const std::string&) -> Input { throw std::runtime_error("no such file"); };
  const ink::Story read(io::parse_ink(bytes, is_compiled ? "fuzz.json" : "fuzz.ink", no_files));
  for (const bool is_shipped : {false, true}) {
    const ink::Story story = read.with_setup({.max_choices = 8, .max_steps = 200, .is_shipped = is_shipped});
    const threads::ThreadTally fast = story.play(1, {0, 4}, {.jobs = 1});
    const threads::ThreadTally plain = ink::plain_tally(story, 1, {0, 4});
    // JSON can hold code that no compiler writes, which need only be safe to play.
    require(is_compiled || fast == plain, "the players play the same threads");
  }
}

}  // namespace oddsmith::fuzz
