#include "oddsmith/battery/generators.h"

#include <fmt/ranges.h>

#include <cctype>
#include <string>
#include <vector>

#include "oddsmith/base/error.h"
#include "oddsmith/battery/pcg64.h"
#include "oddsmith/battery/weak_generators.h"
#include "oddsmith/random/pcg32.h"
#include "oddsmith/random/philox_generator.h"
#include "oddsmith/random/sfc64.h"
#include "oddsmith/random/xoshiro256.h"
#include "oddsmith/simd/streams.h"

namespace oddsmith::battery {
namespace {

template <unsigned Bits, class Kind>
Source constructed(std::uint64_t seed) {
  return source_of_bits<Bits>(Kind(seed));
}

template <unsigned Bits, auto Seeded>
Source made_by(std::uint64_t seed) {
  return source_of_bits<Bits>(Seeded(seed));
}

using StreamBlock = std::array<std::uint32_t, simd::stream_block>;

// Block after block of a quicktest, each with the words of eight sites.
void quicktest_block(std::uint64_t seed, std::uint64_t index, StreamBlock& words) {
  simd::fill_lane_stream(seed, index / 8, {.site = static_cast<std::uint32_t>(index % 8)}, words);
}

// Batch after batch of threads, each with the words of eight sites at each of four steps.
void thread_block(std::uint64_t seed, std::uint64_t index, StreamBlock& words) {
  const auto draw = static_cast<std::uint32_t>(index % 32);
  simd::fill_keyed_words(seed, index / 32 * words.size(), {.site = draw % 8, .moment = draw / 8}, words);
}

template <auto Fill>
Source engine_stream(std::uint64_t seed) {
  return {{32, 32},
          [seed, block = StreamBlock{}, given = std::uint64_t{0}](std::span<std::byte> out) mutable {
            for (auto rest = out; !rest.empty();) {
              const std::size_t at = given % sizeof block;
              if (at == 0) Fill(seed, given / sizeof block, block);
              const std::size_t size = std::min(rest.size(), sizeof block - at);
              std::memcpy(rest.data(), &std::as_bytes(std::span(block))[at], size);
              rest = rest.subspan(size);
              given += size;
            }
            return out.size();
          }};
}

constexpr auto good = Quality::good;
constexpr auto weak = Quality::weak;

constexpr Generator built_in[] = {
    {"xoshiro256**", "Oddsmith; Lua 5.4; 64-bit .NET 6 without a seed", good, 32,
     constructed<64, Xoshiro256StarStar>},
    {"pcg32", "Oddsmith; Godot", good, 16, constructed<32, Pcg32>},
    {"philox", "Oddsmith; TensorFlow; an option in cuRAND", good, 24, constructed<32, PhiloxGenerator>},
    {"splitmix64", "Oddsmith; java.util.SplittableRandom", good, 8, constructed<64, SplitMix64>},
    {"sfc64", "Oddsmith; an option in NumPy", good, 32, constructed<64, Sfc64>},
    {"pcg64", "NumPy's default_rng()", good, 32, constructed<64, Pcg64>},
    {"quicktest-lanes", "oddsmith quicktest: 16 lanes of xoshiro128++", good, 256,
     engine_stream<quicktest_block>},
    {"thread-draws", "oddsmith threadtest: Philox by thread and site", good, 24, engine_stream<thread_block>},
    {"randu", "IBM's RANDU, 1960s", weak, 4, made_by<31, randu>},
    {"msvc", "rand() in Microsoft's C library", weak, 4, made_by<15, msvc_rand>},
    {"glibc", "rand() and random() in GNU's C library", weak, 124, constructed<31, GlibcRand>},
    {"minstd", "std::minstd_rand", weak, 4, constructed<31, std::minstd_rand>},
    {"java", "java.util.Random.nextInt(); parts of Minecraft: Java Edition", weak, 6,
     made_by<32, java_random>},
    {"dotnet", "System.Random(seed).Next() in .NET and Mono", weak, 220, constructed<31, DotNetRandom>},
    {"xorshift32", "Shaders; inside Unity.Mathematics.Random", weak, 4, constructed<32, Xorshift32>},
    {"xorshift64", "Hand-written game code", weak, 8, constructed<64, Xorshift64>},
    {"xorshift128", "Inside UnityEngine.Random", weak, 16, made_by<32, unity_random>},
    {"xorshift128+", "Inside V8; Node 20's Math.random() shows other bits", weak, 16,
     constructed<64, Xorshift128Plus>},
    {"xoroshiro128+", "Pokémon Sword and Shield", weak, 16, made_by<64, xoroshiro128_plus>},
    {"mt19937", "std::mt19937; inside Python, Ruby and PHP's mt_rand()", weak, 2496,
     constructed<32, std::mt19937>},
    {"mt19937_64", "std::mt19937_64", weak, 2496, constructed<64, std::mt19937_64>},
    {"lcg64", "The top half of a 64-bit LCG with a multiplier from Knuth's book", weak, 8,
     made_by<32, lcg64>},
    {"mulberry32", "JavaScript games that need a seed", weak, 4, constructed<32, Mulberry32>},
    {"doom", "A table of 256 bytes like Doom's, with other values", weak, 1, constructed<8, ByteTable>},
};

std::string plain_name(std::string_view name) {
  std::string plain;
  for (const unsigned char c : name) {
    if (c == '+') plain += "plus";
    if (c == '*') plain += "star";
    if (std::isalnum(c) != 0) plain += static_cast<char>(std::tolower(c));
  }
  // The names that papers and other tools use.
  if (plain == "xoshiro256ss") return "xoshiro256starstar";
  if (plain == "philox4x32" || plain == "philox4x3210") return "philox";
  return plain;
}

}  // namespace

Source Generator::open(std::uint64_t seed) const {
  Source source = make(seed);
  source.with_seed = make;
  return source;
}

std::span<const Generator> generators() { return built_in; }

const Generator& find_generator(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Generator& generator : built_in) {
    if (plain_name(generator.name) == plain_name(name)) return generator;
    names.push_back(generator.name);
  }
  throw Error("there is no generator '{}'; there are {}", name, fmt::join(names, ", "));
}

}  // namespace oddsmith::battery
