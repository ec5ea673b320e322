// The readers of formulas, worlds and SweepWeave projects. What they accept is played by both engines.
#include <fmt/format.h>

#include "oddsmith/io/world_file.h"
#include "oddsmith/story/quicktest.h"
#include "oddsmith/story/scalar/player.h"
#include "oddsmith/story/scalar/tallies.h"
#include "oddsmith/story/threadtest.h"
#include "tests/fuzz/targets.h"

namespace oddsmith::fuzz {
namespace {

constexpr std::uint64_t story_seed = 1;
constexpr parallel::Range few_threads = {0, 5};

void compare_threads(const story::Story& story) {
  // Starting from the last few draws, a context that nobody can meet is refused at once.
  story::scalar::Player(story, story_seed).meet_context(0, story::max_attempts - 16);
  require(story::threadtest(story, story_seed, few_threads, {.jobs = 1}) ==
              story::scalar::threadtest(story, story_seed, few_threads),
          "the engines play the same threads");
}

void compare_first_pies(const story::Story& story) {
  const std::vector<story::RoleRef> roles = story::roles_to_test(story, {});
  if (roles.empty()) return;
  const story::RoleRef role = roles.front();
  const std::vector<story::Pin> pins = story::pins_of(story, role);
  require(story::quicktest(story, {role}, true, story_seed, few_threads, {.jobs = 1}).at(0) ==
              story::scalar::quicktest(story, role, pins, story_seed, few_threads),
          "the engines give the same pies");
}

void compare_engines(story::World world, const std::vector<std::string>& measures = {}) {
  const story::Story theory(std::move(world), {.measures = measures, .max_events = 8, .theoretical = true});
  compare_first_pies(theory);
  compare_threads(theory.as_played());
}

std::string world_around(std::string_view effect, std::string_view value) {
  return fmt::format(R"toml(
constants = {{ k = 0.5 }}
bags = {{ crit = [1, 0, 0] }}
actors = {{ ann = {{ tags = ["rich"] }}, bob = {{}}, cy = {{}} }}
contexts.start.verb = "ask"
[variables]
x = {{}}
n = {{ type = "integer", range = [0, 9] }}
wide = {{ range = [-inf, inf], start = 1e30 }}
mood = {{ per = "actor" }}
trust = {{ per = "pair" }}
victim = {{ type = "actor" }}
rival = {{ per = "actor", type = "actor" }}
sky = {{ values = ["calm", "storm"] }}
sea = {{ values = ["rough", "calm"] }}
[define]
total = "sum(a: mood[a])"
"twice(a)" = "a + a"
"likes(a, b)" = "trust[a, b] > 0"
[verbs.ask]
effects = ['''{}''']
[[verbs.ask.roles]]
choose = "softmax"
options = [{{ verb = "ask", inclination = '''{}''' }}, {{ verb = "walk away", inclination = "x - 1" }}]
[verbs."walk away"]
ending = true
)toml",
                     effect, value);
}

bool is_assignment(std::string_view text, formula::Vocabulary names) {
  try {
    formula::parse_effect(text, names, {});
    return true;
  } catch (const std::invalid_argument&) {
    return false;
  }
}

}  // namespace

void try_formula(std::string_view bytes) {
  static const formula::Vocabulary known = io::parse_world(world_around("x = 0", "0"), "fuzz").names;
  if (is_assignment(bytes, known))
    return compare_engines(io::parse_world(world_around(bytes, "x"), "fuzz"), {"x + n", "wide"});
  formula::Vocabulary names = known;
  formula::parse_formula(bytes, names, {});
  const std::string text(bytes);
  compare_engines(io::parse_world(world_around("wide = " + text, text), "fuzz"), {text});
}

void try_world(std::string_view bytes) { compare_engines(io::parse_world(bytes, "fuzz")); }

void try_import(std::string_view bytes) {
  using io::sweepweave::Nudge;
  const Nudge nudge = bytes.size() % 2 == 0 ? Nudge::official : Nudge::additive;
  const std::string text = io::sweepweave::import_project(bytes, "fuzz", nudge).world;
  story::World world;
  try {
    world = io::parse_imported_world(text, "fuzz");
  } catch (const std::invalid_argument& error) {
    throw std::logic_error(fmt::format("the import wrote a world that is refused: {}", error.what()));
  }
  compare_engines(std::move(world));
}

}  // namespace oddsmith::fuzz
