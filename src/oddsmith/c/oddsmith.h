// The samplers for C and for every language that can call it. A seed gives the draws, and a save the text,
// of the C++ headers, whose comments define each sampler. C99; link with -loddsmith_c.
//
//   OddsmithGenerator* random = oddsmith_xoshiro256ss(seed);
//   OddsmithSampler* strength = oddsmith_dice("4d6kh3");
//   if (!strength) complain(oddsmith_error());
//   const int64_t score = oddsmith_draw(strength, random);
//
// A call that fails returns NULL, ODDSMITH_NO_DRAW, NaN or -1, by its type, and changes nothing. No call
// throws or keeps a pointer that it is given. One thread at a time may use a handle.
#pragma once

#include <stddef.h>
#include <stdint.h>

#if !defined(_WIN32)
#define ODDSMITH_API __attribute__((visibility("default")))
#elif defined(ODDSMITH_C_EXPORTS)
#define ODDSMITH_API __declspec(dllexport)
#else
#define ODDSMITH_API __declspec(dllimport)
#endif

#define ODDSMITH_NO_DRAW INT64_MIN

#ifdef __cplusplus
extern "C" {
#endif

typedef struct OddsmithGenerator OddsmithGenerator;  // NOLINT(modernize-use-using)
typedef struct OddsmithSampler OddsmithSampler;      // NOLINT(modernize-use-using)

// Such as "0.1.0". The library owns the text.
ODDSMITH_API const char* oddsmith_version(void);
// Why this thread's last failed call failed. The library owns the text, and the next failure replaces it.
ODDSMITH_API const char* oddsmith_error(void);

// Generators. Freeing NULL does nothing.
ODDSMITH_API OddsmithGenerator* oddsmith_xoshiro256ss(uint64_t seed);
ODDSMITH_API OddsmithGenerator* oddsmith_pcg32(uint64_t seed);
ODDSMITH_API OddsmithGenerator* oddsmith_philox(uint64_t seed, uint64_t stream);
ODDSMITH_API void oddsmith_free_generator(OddsmithGenerator* generator);

// From `low` to `high`, both included; `low` is above ODDSMITH_NO_DRAW.
ODDSMITH_API int64_t oddsmith_uniform_between(OddsmithGenerator* generator, int64_t low, int64_t high);
// In [0, 1).
ODDSMITH_API double oddsmith_unit_double(OddsmithGenerator* generator);

// Samplers that draw an index. A temperature of 1 leaves the weights as they are.
ODDSMITH_API OddsmithSampler* oddsmith_weighted(const double* weights, size_t items, double temperature);
ODDSMITH_API OddsmithSampler* oddsmith_dynamic_weighted(const double* weights, size_t items);
ODDSMITH_API OddsmithSampler* oddsmith_urn(const double* weights, size_t items);
ODDSMITH_API OddsmithSampler* oddsmith_bag(const uint32_t* counts, size_t items, int no_repeat);
ODDSMITH_API OddsmithSampler* oddsmith_reroll(const double* weights, size_t items, uint32_t history,
                                              uint32_t tries, double temperature);

// Samplers that draw 1 for a hit and 0 for a miss. A `soft` or `hard` of 0 is none.
ODDSMITH_API OddsmithSampler* oddsmith_prd(double rate);
ODDSMITH_API OddsmithSampler* oddsmith_pity(double base, uint64_t soft, double ramp, uint64_t hard);
ODDSMITH_API OddsmithSampler* oddsmith_accumulator(double chance);
ODDSMITH_API OddsmithSampler* oddsmith_mean_of_rolls(double shown_chance, uint32_t rolls);

// Samplers that draw a total.
ODDSMITH_API OddsmithSampler* oddsmith_dice(const char* notation);
ODDSMITH_API OddsmithSampler* oddsmith_tempered_dice(const char* notation, double temperature);

// A sampler of real numbers. A `least` of -INFINITY or a `most` of INFINITY is no bound.
ODDSMITH_API OddsmithSampler* oddsmith_normal(double mean, double sd, double least, double most,
                                              double temperature);

// Samplers of points in the unit square. R2 takes its start from `shift` or, if that is NULL, the usual one.
ODDSMITH_API OddsmithSampler* oddsmith_jittered_points(uint32_t columns, uint32_t rows);
ODDSMITH_API OddsmithSampler* oddsmith_r2_points(OddsmithGenerator* shift);

ODDSMITH_API void oddsmith_free_sampler(OddsmithSampler* sampler);

// One index, hit or total.
ODDSMITH_API int64_t oddsmith_draw(OddsmithSampler* sampler, OddsmithGenerator* generator);
// These return 0 when they have made `count` draws. `xy` takes two numbers for each point.
ODDSMITH_API int oddsmith_draw_integers(OddsmithSampler* sampler, OddsmithGenerator* generator,
                                        int64_t* draws, size_t count);
ODDSMITH_API int oddsmith_draw_reals(OddsmithSampler* sampler, OddsmithGenerator* generator, double* draws,
                                     size_t count);
ODDSMITH_API int oddsmith_draw_points(OddsmithSampler* sampler, OddsmithGenerator* generator, double* xy,
                                      size_t count);
// Exactly `count` points in a rectangle, at about the greatest spacing that fits so many.
ODDSMITH_API int oddsmith_poisson_disk_of(OddsmithGenerator* generator, double width, double height,
                                          double* xy, size_t count);

// For a dynamic weighted sampler. Returns 0.
ODDSMITH_API int oddsmith_set_weight(OddsmithSampler* sampler, size_t item, double weight);
// Puts everything back in a bag or an urn, or restarts an accumulator. Returns 0.
ODDSMITH_API int oddsmith_refill(OddsmithSampler* sampler);
// The chance that the next draw of a pity or PRD sampler hits.
ODDSMITH_API double oddsmith_next_chance(const OddsmithSampler* sampler);

// Saves a generator, unless it is NULL, and then the samplers, as one line of ASCII. Returns the bytes that
// the line takes with its final '\0', and writes it only if `capacity` is as many.
ODDSMITH_API int64_t oddsmith_save(const OddsmithGenerator* generator, OddsmithSampler* const* samplers,
                                   size_t count, char* text, size_t capacity);
// Takes handles with the settings and the order of those that were saved. Returns 0.
ODDSMITH_API int oddsmith_restore(OddsmithGenerator* generator, OddsmithSampler* const* samplers,
                                  size_t count, const char* text);

#ifdef __cplusplus
}
#endif
