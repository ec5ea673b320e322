// Every contender draws from the same xoshiro256**.
#include <absl/random/discrete_distribution.h>
#include <benchmark/benchmark.h>
#include <gsl/gsl_randist.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <random>

#include "oddsmith/sampling/sampling.h"

namespace oddsmith::sampling {
namespace {

using Random = Xoshiro256StarStar;

std::vector<double> uneven_weights(const benchmark::State& state) {
  Random random(7);
  std::vector<double> weights(state.range(0));
  for (double& weight : weights) weight = unit_double(random);
  return weights;
}

template <class Draw>
void time_draws(benchmark::State& state, Draw draw) {
  constexpr int batch = 1024;
  Random random(1);
  for ([[maybe_unused]] auto _ : state) {
    std::size_t sum = 0;
    for (int i = 0; i < batch; ++i) sum += draw(random);
    benchmark::DoNotOptimize(sum);
  }
  state.SetItemsProcessed(state.iterations() * batch);
}

template <class Sampler>
void weighted_oddsmith(benchmark::State& state) {
  auto sampler = *Sampler::make(uneven_weights(state));
  time_draws(state, [&](Random& random) { return sampler.draw(random); });
}

template <class Distribution>
void weighted_peer(benchmark::State& state) {
  const std::vector<double> weights = uneven_weights(state);
  Distribution distribution(weights.begin(), weights.end());
  time_draws(state, [&](Random& random) { return distribution(random); });
}

void weighted_gsl(benchmark::State& state) {
  const std::vector<double> weights = uneven_weights(state);
  const std::unique_ptr<gsl_ran_discrete_t, void (*)(gsl_ran_discrete_t*)> table(
      gsl_ran_discrete_preproc(weights.size(), weights.data()), gsl_ran_discrete_free);
  gsl_rng_type type{};
  type.get_double = [](void* random) { return unit_double(*static_cast<Random*>(random)); };
  time_draws(state, [&](Random& random) {
    const gsl_rng adapter{&type, &random};
    return gsl_ran_discrete(&adapter, table.get());
  });
}

void bag_oddsmith(benchmark::State& state) {
  auto bag = *Bag::make(std::vector<int>(state.range(0), 1));
  time_draws(state, [&](Random& random) { return bag.draw(random); });
}

// Reshuffles in place, which spares the usual copy.
void bag_shuffle_and_pop(benchmark::State& state) {
  std::vector<std::uint32_t> tokens(state.range(0));
  std::iota(tokens.begin(), tokens.end(), 0);
  std::size_t remaining = 0;
  time_draws(state, [&](Random& random) {
    if (remaining == 0) {
      std::shuffle(tokens.begin(), tokens.end(), random);
      remaining = tokens.size();
    }
    return tokens[--remaining];
  });
}

const std::vector<std::int64_t> sizes = {10, 1000, 1'000'000};

BENCHMARK(weighted_oddsmith<Weighted>)->ArgsProduct({sizes});
BENCHMARK(weighted_peer<absl::discrete_distribution<int>>)->ArgsProduct({sizes});
BENCHMARK(weighted_gsl)->ArgsProduct({sizes});
BENCHMARK(weighted_peer<std::discrete_distribution<int>>)->ArgsProduct({sizes});
BENCHMARK(weighted_oddsmith<DynamicWeighted>)->ArgsProduct({sizes});
BENCHMARK(bag_oddsmith)->ArgsProduct({sizes});
BENCHMARK(bag_shuffle_and_pop)->ArgsProduct({sizes});

}  // namespace
}  // namespace oddsmith::sampling
