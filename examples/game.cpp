// Uses every sampler as a game would, and prints what each draws. The output is the same with any compiler.
//
//   c++ -std=c++17 -fno-exceptions -fno-rtti -I src examples/game.cpp && ./a.out
#include <cstdio>
#include <cstring>
#include <random>

#include "oddsmith/sampling/sampling.h"

using namespace oddsmith;
using namespace oddsmith::sampling;

namespace {

// Prints the first draws, and a hash of every bit of the first 2,000.
template <class Draw>
void show(const char* name, Draw draw) {
  std::printf("%s:", name);
  std::uint64_t hash = 0;
  for (int i = 0; i < 2000; ++i) {
    const auto value = static_cast<double>(draw());
    if (i < 8) std::printf(" %.4g", value);
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    hash = SplitMix64(hash ^ bits)();
  }
  std::printf(" #%016llx\n", static_cast<unsigned long long>(hash));
}

template <class Sampler, class Generator = Xoshiro256StarStar>
void show_draws(const char* name, Result<Sampler> sampler, Generator random = Generator(1)) {
  show(name, [&] { return sampler->draw(random); });
}

}  // namespace

int main() {
  show_draws("weighted", Weighted::make({70, 25, 5}, 2));
  show_draws("weighted, pcg32", Weighted::make({70, 25, 5}), Pcg32(1));
  show_draws("weighted, philox", Weighted::make({70, 25, 5}), PhiloxGenerator(1));
  show_draws("weighted, sfc64", Weighted::make({70, 25, 5}), Sfc64(1));
  show_draws("weighted, minstd", Weighted::make({70, 25, 5}), std::minstd_rand(1));
  show_draws("dynamic", DynamicWeighted::make({0.4, 0.8, 0.3}));
  show_draws("urn", Urn::make({0.4, 0.8, 0.3, 0.1}));
  show_draws("bag", Bag::make({5, 5}));
  show_draws("tokens", TokenBag<int>::make({10, 20, 20, 30}, Refill::no_repeat));
  show_draws("reroll", Reroll::make({1, 1, 1, 1, 1, 1, 1}, {4, 6}));
  show_draws("prd", Prd::make(0.25));
  show_draws("pity", Pity::make({0.006, 74, 0.06, 90}));
  show_draws("accumulator", Accumulator::make(0.3));
  show_draws("mean", MeanOfRolls::make(0.7));
  show_draws("dice", Dice::make("4d6kh3-d4+1"));
  show_draws("hot dice", TemperedDice::make("30d6kh20", 3));
  show_draws("normal", Normal::make({170, 8}, 2));
  show_draws("bounded normal", Normal::make({170, 8, 165, 180}, 3));

  Xoshiro256StarStar random(1);
  show("tempered chances", [&] { return probabilities({0.3, 7, 11}, 4 * unit_double(random))->front(); });
  show("prd constants",
       [&] { return Prd::make(static_cast<double>(uniform_between(random, 32, 63)) / 64)->constant(); });
  show("plain points", [&] { return PlainPoints::draw(random).y; });
  auto cells = *JitteredPoints::make(7, 9);
  show("jittered points", [&] { return cells.draw(random).x; });
  auto sequence = R2Points::shifted(random);
  show("r2 points", [&] { return sequence.next().y; });
  const std::vector<Point> trees = *poisson_disk_of(random, 2000, {30, 17});
  show("poisson points", [tree = trees.begin()]() mutable { return tree++->x; });

  auto bag = *Bag::make({2, 1});
  auto critical = *Prd::make(0.05);
  bag.draw(random);
  critical.draw(random);
  const std::string saved = save(random, bag, critical);
  std::printf("%s\n", saved.c_str());
  return restore(saved, random, bag, critical) ? 1 : 0;
}
