// Runs a threadtest and the battery from a program of your own. Link oddsmith::io and oddsmith::battery.
//
//   engines examples/tavern.toml randu
#include <cstdio>
#include <exception>

#include "oddsmith/battery/battery.h"
#include "oddsmith/battery/generators.h"
#include "oddsmith/io/world_file.h"
#include "oddsmith/story/threadtest.h"

using namespace oddsmith;

int main(int argc, char** argv) try {
  if (argc != 3) return std::fputs("usage: engines WORLD GENERATOR\n", stderr), 2;

  const story::Story tale(io::read_world(argv[1]), story::Setup{});
  const story::ThreadTally tally = story::threadtest(tale, /*seed=*/1, /*threads=*/{0, 10'000});
  for (const auto& [outcome, sighting] : tally.outcomes(tale.world)) {
    std::printf("%s %llu\n", story::outcome_name(tale.world, outcome).c_str(),
                static_cast<unsigned long long>(sighting.count));
  }

  const battery::Source source = battery::find_generator(argv[2]).open(/*seed=*/1);
  const battery::Result result = battery::run_battery(source, {.max_bytes = 1 << 20});
  std::printf("%s %s\n", argv[2], result.verdict == battery::Verdict::fail ? "fails" : "does not fail");
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "engines: %s\n", error.what());
  return 2;
}
