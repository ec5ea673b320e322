// The flags that mean the same in every command.
#pragma once

#include <cstdint>
#include <string_view>

#include "oddsmith/parallel/driver.h"
#include "tools/cli/flags.h"

namespace oddsmith::cli {

inline constexpr std::uint64_t default_seed = 1;

void add_seed_flag(Flags& flags, std::uint64_t& seed);
void add_json_flag(Flags& flags, bool& json);

// --jobs and --simd.
class MachineFlags {
 public:
  void declare(Flags& flags);

  // From this call on, a first Ctrl-C or SIGTERM cancels the work instead of ending the program.
  // Progress shows on standard error if that is a terminal.
  parallel::Control control() const;

 private:
  std::uint64_t jobs_ = 0;
};

// Writes to standard output, after wiping any progress line. Throws if the write fails.
void print(std::string_view text);

}  // namespace oddsmith::cli
