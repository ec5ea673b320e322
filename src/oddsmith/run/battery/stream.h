// What `rng test` and `rng compare` can test: a built-in generator, a file, or the output of a command.
#pragma once

#include "oddsmith/battery/battery.h"
#include "oddsmith/io/words/word_options.h"
#include "oddsmith/run/host.h"
#include "oddsmith/run/options.h"

namespace oddsmith::run {

inline constexpr std::string_view seed_placeholder = "{seed}";

inline constexpr std::uint64_t rehearsal_bytes = 1024;  // enough for one test
inline constexpr const char* instead_of_a_command =
    "a job keeps a copy of all that it reads; save the output and give `file`";

struct OpenStream {
  std::string name;
  battery::Source source;
  std::optional<io::WordReading> reading = {};  // none for a built-in generator
  std::function<void(const battery::Result&)> check_result = [](const battery::Result&) {};

  // Throws for a command that fails, whatever its words were like, and for a verdict that rests on a guess.
  battery::Result test(const battery::Request& budget, const parallel::Control& control) const;
  // What a shard stored of a test. Throws Error if it cannot be this stream's.
  battery::Result unpacked(std::string_view bytes) const;
};

struct Stream {
  enum class Kind { built_in, file, command };

  Kind kind = Kind::built_in;
  std::string text;  // its name, its path or its command
  io::WordOptions options = {};
  bool may_be_misspelt = false;  // a bare word, which is a file only if there is one

  // A built-in generator, or else a file.
  static Stream named(const std::string& name);

  // Whether each seed gives another stream.
  bool is_seeded() const { return kind == Kind::built_in || text.find(seed_placeholder) != text.npos; }
  // Reads its start, or throws Error. A command runs until the last copy of the result is gone.
  OpenStream open(std::uint64_t seed, const Host& host) const;
};

Options battery_options(battery::Request& budget);
// Each row fills what `chosen` returns at the time.
Options word_options(const std::function<io::WordOptions&()>& chosen);
// Throws Error if any of those was given.
void refuse_for_built_in(const io::WordOptions& options);

}  // namespace oddsmith::run
