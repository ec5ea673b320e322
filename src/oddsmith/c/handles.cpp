// Makes, changes and frees the handles.
#include "oddsmith/c/handles.h"

#include <cmath>
#include <cstdio>
#include <vector>

namespace oddsmith::c {
namespace {

// Not a std::string: its destructor would keep an editor from unloading the library.
thread_local char last_error[512];

template <class Generator>
OddsmithGenerator* new_generator(Generator generator) {
  return guarded<OddsmithGenerator*>(nullptr, [&] { return new OddsmithGenerator{generator}; });
}

template <class Make>
OddsmithSampler* new_sampler(Make make) {
  return guarded<OddsmithSampler*>(nullptr, [&] { return new OddsmithSampler{value_of(make())}; });
}

template <class Number>
std::vector<double> list_of(const Number* numbers, std::size_t items) {
  if (items > sampling::max_items) throw std::invalid_argument("there are more than 2,147,483,647 items");
  present(numbers, "the list of items", items);
  return std::vector<double>(numbers, numbers + items);
}

std::optional<double> bound_unless(double none, double bound) {
  return bound == none ? std::nullopt : std::optional(bound);
}

}  // namespace

void set_error(const char* message) noexcept { std::snprintf(last_error, sizeof last_error, "%s", message); }

}  // namespace oddsmith::c

using namespace oddsmith;
using namespace oddsmith::c;
using namespace oddsmith::sampling;

const char* oddsmith_version(void) { return ODDSMITH_VERSION; }
const char* oddsmith_error(void) { return last_error; }

OddsmithGenerator* oddsmith_xoshiro256ss(uint64_t seed) { return new_generator(Xoshiro256StarStar(seed)); }
OddsmithGenerator* oddsmith_pcg32(uint64_t seed) { return new_generator(Pcg32(seed)); }
OddsmithGenerator* oddsmith_philox(uint64_t seed, uint64_t stream) {
  return new_generator(PhiloxGenerator(seed, stream));
}

void oddsmith_free_generator(OddsmithGenerator* generator) { delete generator; }
void oddsmith_free_sampler(OddsmithSampler* sampler) { delete sampler; }

OddsmithSampler* oddsmith_weighted(const double* weights, size_t items, double temperature) {
  return new_sampler([&] { return Weighted::make(list_of(weights, items), temperature); });
}

OddsmithSampler* oddsmith_dynamic_weighted(const double* weights, size_t items) {
  return new_sampler([&] { return DynamicWeighted::make(list_of(weights, items)); });
}

OddsmithSampler* oddsmith_urn(const double* weights, size_t items) {
  return new_sampler([&] { return Urn::make(list_of(weights, items)); });
}

OddsmithSampler* oddsmith_bag(const uint32_t* counts, size_t items, int no_repeat) {
  const Refill refill = no_repeat != 0 ? Refill::no_repeat : Refill::any;
  return new_sampler([&] { return Bag::make(list_of(counts, items), refill); });
}

OddsmithSampler* oddsmith_reroll(const double* weights, size_t items, uint32_t history, uint32_t tries,
                                 double temperature) {
  return new_sampler([&] { return Reroll::make(list_of(weights, items), {history, tries}, temperature); });
}

OddsmithSampler* oddsmith_prd(double rate) {
  return new_sampler([&] { return Prd::make(rate); });
}

OddsmithSampler* oddsmith_pity(double base, uint64_t soft, double ramp, uint64_t hard) {
  return new_sampler([&] { return Pity::make({base, soft, ramp, hard}); });
}

OddsmithSampler* oddsmith_accumulator(double chance) {
  return new_sampler([&] { return Accumulator::make(chance); });
}

OddsmithSampler* oddsmith_mean_of_rolls(double shown_chance, uint32_t rolls) {
  return new_sampler([&] { return MeanOfRolls::make(shown_chance, rolls); });
}

OddsmithSampler* oddsmith_dice(const char* notation) {
  return new_sampler([&] { return Dice::make(present(notation, "the notation")); });
}

OddsmithSampler* oddsmith_tempered_dice(const char* notation, double temperature) {
  return new_sampler([&] { return TemperedDice::make(present(notation, "the notation"), temperature); });
}

OddsmithSampler* oddsmith_normal(double mean, double sd, double least, double most, double temperature) {
  const NormalRules rules = {mean, sd, bound_unless(-HUGE_VAL, least), bound_unless(HUGE_VAL, most)};
  return new_sampler([&] { return Normal::make(rules, temperature); });
}

OddsmithSampler* oddsmith_jittered_points(uint32_t columns, uint32_t rows) {
  return new_sampler([&] { return JitteredPoints::make(columns, rows); });
}

OddsmithSampler* oddsmith_r2_points(OddsmithGenerator* shift) {
  return new_sampler([&]() -> Result<R2Points> {
    if (shift == nullptr) return R2Points();
    return std::visit([](auto& generator) { return R2Points::shifted(generator); }, shift->held);
  });
}

int oddsmith_set_weight(OddsmithSampler* sampler, size_t item, double weight) {
  return status_of([&] {
    auto* const dynamic = std::get_if<DynamicWeighted>(&present(sampler, "the sampler")->held);
    if (dynamic == nullptr)
      throw std::invalid_argument("only a dynamic weighted sampler changes its weights");
    throw_if(dynamic->set_weight(item, weight));
  });
}

int oddsmith_refill(OddsmithSampler* sampler) {
  return status_of([&] {
    auto* const held = &present(sampler, "the sampler")->held;
    if (auto* const bag = std::get_if<Bag>(held)) return bag->refill();
    if (auto* const urn = std::get_if<Urn>(held)) return urn->refill();
    if (auto* const accumulator = std::get_if<Accumulator>(held)) return accumulator->restart();
    throw std::invalid_argument("only a bag, an urn or an accumulator can be refilled");
  });
}

double oddsmith_next_chance(const OddsmithSampler* sampler) {
  return guarded(std::nan(""), [&] {
    const auto* const pity = std::get_if<Pity>(&present(sampler, "the sampler")->held);
    if (pity == nullptr) throw std::invalid_argument("only a pity or PRD sampler has a next chance");
    return pity->chance();
  });
}
