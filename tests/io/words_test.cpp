#include "oddsmith/io/words/words.h"

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <random>

#include "oddsmith/battery/battery.h"
#include "oddsmith/io/words/coding.h"
#include "oddsmith/stats/tails.h"
#include "tests/support/memory_host.h"

namespace oddsmith::io {
namespace {
namespace words_test {

using testing::HasSubstr;
using Print = std::string (*)(std::uint64_t);
using Values = std::vector<std::uint64_t>;

Values random_values(std::size_t count) {
  std::mt19937_64 random(1);
  Values values(count);
  std::ranges::generate(values, std::ref(random));
  return values;
}

std::string printed(const Values& values, Print print) {
  std::string text;
  for (const std::uint64_t value : values) text += print(value);
  return text;
}

Values top_bits(Values values, unsigned bits) {
  for (std::uint64_t& value : values) value >>= 64 - bits;
  return values;
}

Words words_of(const std::string& bytes, const WordOptions& options = {}) {
  return read_words(test::memory_input("in", bytes), options);
}

Values all_of(const Words& words) {
  Values values;
  const std::size_t size = words.source.shape.word / 8;
  for (std::uint64_t word = 0; words.source.read({reinterpret_cast<std::byte*>(&word), size}) == size;
       word = 0)
    values.push_back(word);
  return values;
}

std::string complaint(const std::string& bytes, const WordOptions& options = {}) {
  return test::error_of([&] { all_of(words_of(bytes, options)); }).what();
}

template <class Value>
std::string raw(Value value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::string die(std::uint64_t w) { return fmt::format("{}\n", 1 + w % 6); }
std::string decimal(std::uint64_t w) { return fmt::format("{}\n", w >> 32); }
double unit(std::uint64_t w, int bits) { return std::ldexp(static_cast<double>(w >> (64 - bits)), -bits); }

TEST(Words, PrintedInFullAreTheWordsThemselves) {
  const Values values = random_values(3000);
  const std::vector<std::pair<unsigned, Print>> forms = {
      {32, decimal},
      {64, [](auto w) { return fmt::format("{} ", w); }},
      {31, [](auto w) { return fmt::format("{};", w >> 33); }},
      {63, [](auto w) { return fmt::format("{}\r\n", w >> 1); }},
      {32, [](auto w) { return fmt::format("{:+}, ", static_cast<std::int32_t>(w >> 32)); }},
      {64, [](auto w) { return fmt::format("{}L\t", static_cast<std::int64_t>(w)); }},
      {32, [](auto w) { return fmt::format("{:x}\r", w >> 32); }},
      {64, [](auto w) { return fmt::format("{:#018X}ULL,", w); }},
      {8, [](auto w) { return fmt::format("{:02x} ", w >> 56); }},
      {8, [](auto w) { return fmt::format("{:08b}\n", w >> 56); }},
      {16, [](auto w) { return fmt::format(" {:06o}", w >> 48); }},
      {1, [](auto w) { return fmt::format("{}", w >> 63); }},
      {1, [](auto w) { return fmt::format("{}\n", w >> 63 == 1 ? 1 : -1); }},
      {32, [](auto w) { return fmt::format("{:.18e}\n", static_cast<double>(w >> 32)); }},
      {15, [](auto w) { return fmt::format("next value: {}\n", w >> 49); }},
      {32, [](auto w) { return fmt::format("{{\"a\": {}}}, ", w >> 32); }},
      {53, [](auto w) { return fmt::format("{}\n", unit(w, 53)); }},
      {52, [](auto w) { return fmt::format("{:.17g}\n", unit(w, 52)); }},
      {32, [](auto w) { return fmt::format("{:.10f}\n", unit(w, 32)); }},
      {32, [](auto w) { return fmt::format("{:.15g}\n", unit(w, 32) + 0x1p-33); }},
      {31, [](auto w) { return fmt::format("{:.12e}\n", static_cast<double>(w >> 33) / 2147483647); }},
      {24, [](auto w) { return fmt::format("{}\n", static_cast<float>(unit(w, 24))); }},
      {24, [](auto w) { return fmt::format("{}\n", unit(w, 24)); }},
      {15, [](auto w) { return fmt::format("{:f}\n", static_cast<float>(w >> 49) / 32767); }},
      {15, [](auto w) { return fmt::format("{:g}\n", unit(w, 15)); }},
      {32, [](auto w) { return fmt::format("{}\n", 2 * unit(w, 32) - 1); }},
      {53, [](auto w) { return fmt::format("0,{};", fmt::format("{:.20f}", unit(w, 53)).substr(2)); }},
      {24, [](auto w) { return raw(static_cast<float>(unit(w, 24))); }},
      {53, [](auto w) { return raw(unit(w, 53)); }},
      {15, [](auto w) { return raw(unit(w, 15)); }},
      {21, [](auto w) { return fmt::format("{}\n", 1 + unit(w, 23)); }},
      {53, [](auto w) { return raw(__builtin_bswap64(std::bit_cast<std::uint64_t>(unit(w, 53)))); }}};
  for (const auto& [bits, print] : forms) {
    SCOPED_TRACE(print(values[0]));
    const Words words = words_of(printed(values, print));
    EXPECT_EQ(words.source.shape, (battery::Shape{std::max(8U, std::bit_ceil(bits)), bits}));
    EXPECT_TRUE(all_of(words) == top_bits(values, bits)) << words.reading.text;
  }
}

TEST(Words, TitlesListsAndEncodingsChangeNothing) {
  const Values values = random_values(1000);
  const std::string lines = printed(values, decimal),
                    list = fmt::format("{}", fmt::join(top_bits(values, 32), ", "));
  std::string little = "\xFF\xFE", big;
  for (const char c : "value\r\n" + lines) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  for (const std::string& text :
       {"\xEF\xBB\xBF" + lines, "Seed 42, run 3\n\nface\n" + lines + "\n\n",
        "# a\ntype: d\nnumbit: 32\n" + lines + "# end", "[" + list + "]",
        R"({"seed": 7, "values": [)" + list + "]}", lines.substr(0, lines.size() - 1), little, big})
    EXPECT_TRUE(all_of(words_of(text)) == top_bits(values, 32)) << text.substr(0, 40);
  EXPECT_TRUE(all_of(words_of("1000\r\n7\r\n" + lines, {.skip = 2})) == top_bits(values, 32));
}

TEST(Words, RawWordsAreSkippedToAndShifted) {
  const Values values = random_values(1001);
  const std::string bytes = printed(values, [](auto w) { return raw(static_cast<std::uint32_t>(w >> 32)); });
  EXPECT_TRUE(all_of(words_of(std::string(5001, 'x') + bytes, {.skip = 5001})) == top_bits(values, 32));
  EXPECT_TRUE(all_of(words_of(bytes, {.shift = 8})) == top_bits(values, 24));
  EXPECT_TRUE(all_of(words_of(printed(values, decimal), {.shift = 8})) == top_bits(values, 24));
  std::string dump;
  for (std::size_t i = 0; i < 3990; ++i)
    dump += fmt::format("{:02x}{}", static_cast<unsigned char>(bytes[i]), i % 30 == 29 ? "\n" : "");
  EXPECT_TRUE(all_of(words_of(dump)) == all_of(words_of(bytes.substr(0, 3990))));
}

TEST(Words, ANumberThatWasCutOffIsLeftOut) {
  const Values values = random_values(1000);
  for (const char* rest : {"0", "-", "12e", "99999999999"})
    EXPECT_TRUE(all_of(words_of(printed(values, decimal) + rest)) == top_bits(values, 32)) << rest;
}

double p_of_even_counts(const Values& words, unsigned bits) {
  std::vector<double> counts(std::size_t{1} << bits);
  for (const std::uint64_t word : words) ++counts.at(word);
  const double expected = static_cast<double>(words.size()) / counts.size();
  double statistic = 0;
  for (const double count : counts) statistic += (count - expected) * (count - expected) / expected;
  return stats::chi_square_at_least(statistic, counts.size() - 1);
}

TEST(Spreader, GivesEveryWordItsShareAndKeepsEvenBits) {
  for (const std::uint64_t count : {3, 6, 7, 20, 100, 255, 1000}) {
    Spreader spread(count - 1);
    Values words;
    for (std::uint64_t i = 0; i < 420'000 / count * count; ++i) words.push_back(spread(i % count));
    EXPECT_GT(p_of_even_counts(words, spread.bits()), 0.001) << count;
    if (count % 4 == 0) {
      EXPECT_EQ(spread(count - 2) % 4, 2);
    }
  }
  EXPECT_EQ(Spreader(UINT64_MAX)(UINT64_MAX), UINT64_MAX);
  EXPECT_GE(Spreader(UINT64_MAX - 1)(UINT64_MAX - 1), UINT64_MAX - 1);
}

battery::Verdict verdict_of(const Values& values, Print print, const WordOptions& options = {}) {
  const Words words = words_of(printed(values, print), options);
  const battery::Result result = battery::run_battery(words.source, {}, {.jobs = 1});
  words.check_result(result);
  return result.verdict;
}

TEST(Words, FacesAndRoundedFractionsPassOrFailWithTheirGenerator) {
  Values good(60'000), weak(good.size());
  std::ranges::generate(good, Sfc64(1));
  std::ranges::generate(weak, [state = 1U]() mutable { return (state = 69069 * state + 1) * 0x100000001; });
  const std::vector<Print> forms = {
      die,
      [](auto w) { return fmt::format("{}", w % 10); },
      [](auto w) { return fmt::format("{} ", 1 + w % 100); },
      [](auto w) { return fmt::format("{}\n", w % 1'000'000); },
      [](auto w) { return fmt::format("{}\n", (w >> 1) / 9); },
      [](auto w) { return fmt::format("{}\n", static_cast<int>(w % 2000) - 1000); },
      [](auto w) { return fmt::format("{:f}\n", unit(w, 24)); },
      [](auto w) { return fmt::format("{:g}\n", unit(w, 53)); },
      [](auto w) { return fmt::format("{:.9f}\n", unit(w, 31)); },
      [](auto w) { return fmt::format("{}\n", static_cast<double>(w) * 0x1p-64); },
      [](auto w) { return fmt::format("{}\n", static_cast<double>(w >> 33) / 2147483563 * 0.9999999); },
      [](auto w) { return fmt::format("{}\n", 1 + unit(w, 53)); },
      [](auto w) { return fmt::format("{}\n", 1 - static_cast<double>(w) * 0x1p-64); },
      [](auto w) { return fmt::format("{}\n", 1 - static_cast<float>(unit(w, 32))); },
      [](auto w) { return fmt::format("{:.9g}\n", static_cast<float>(unit(w, 31)) * 2 - 1); },
      [](auto w) { return raw(static_cast<float>(unit(w, 32))); }};
  for (const Print print : forms) {
    EXPECT_EQ(verdict_of(good, print), battery::Verdict::pass) << print(good[0]);
    EXPECT_EQ(verdict_of(weak, print), battery::Verdict::fail) << print(good[0]);
  }
  EXPECT_EQ(
      verdict_of(good,
                 [](auto w) { return fmt::format("{}\n", std::min<std::uint64_t>(6, 1 + w % 62 / 10)); }),
      battery::Verdict::fail);
}

TEST(Words, FractionsMayIncludeBothEnds) {
  Values good(60'000);
  std::ranges::generate(good, Sfc64(1));
  for (const Print print : std::vector<Print>{[](auto w) { return fmt::format("{}\n", w % 101 / 100.0); },
                                              [](auto w) { return fmt::format("{}\n", w % 11 / 10.0); },
                                              [](auto w) { return fmt::format("{}\n", w % 17 / 16.0); }})
    EXPECT_EQ(verdict_of(good, print), battery::Verdict::pass) << print(good[0]);
  const Print damage = [](auto w) { return fmt::format("{}\n", (85 + w % 16) / 100.0); };
  EXPECT_EQ(verdict_of(good, damage, {.range = parse_number_range("0.85..1")}), battery::Verdict::pass);
  EXPECT_THAT(complaint(printed(good, damage)), HasSubstr("run only from 0.85 to 1"));
}

TEST(Words, AnEndThatWasOnlyGuessedAtFailsNoGenerator) {
  Values good(3'000'000);
  std::ranges::generate(good, Sfc64(1));
  const Print short_by_one = [](auto w) { return fmt::format("{}\n", w % 32767); };
  EXPECT_THAT(test::error_of([&] { verdict_of(good, short_by_one); }).what(),
              HasSubstr("only 0 to 32766 came"));
  EXPECT_EQ(verdict_of(good, short_by_one, {.range = parse_number_range("0..32767")}),
            battery::Verdict::fail);
}

TEST(Words, AFlawInTheTopBitSurvivesScaling) {
  Values linear(2000);
  std::ranges::generate(linear,
                        [x = std::uint64_t{1}]() mutable { return x ^= x << 13, x ^= x >> 7, x ^= x << 17; });
  EXPECT_EQ(
      verdict_of(linear, [](auto w) { return fmt::format("{}\n", 1 + static_cast<int>(6 * unit(w, 53))); }),
      battery::Verdict::fail);
}

TEST(Words, FewDigitsGiveEvenWords) {
  const Values values = random_values(200'000);
  for (const Print print : std::vector<Print>{[](auto w) { return fmt::format("{:.1f}\n", unit(w, 53)); },
                                              [](auto w) { return fmt::format("{:.2f}\n", unit(w, 15)); },
                                              [](auto w) { return fmt::format("{:.2g}\n", unit(w, 53)); },
                                              [](auto w) { return fmt::format("0.{:02}\n", w % 100); },
                                              [](auto w) { return fmt::format("{:f}\n", w % 7 / 7.0); }}) {
    const Words words = words_of(printed(values, print));
    EXPECT_GE(words.source.shape.bits, 3);
    EXPECT_GT(p_of_even_counts(all_of(words), words.source.shape.bits), 0.001) << words.reading.text;
  }
}

TEST(Words, ARangeMayNameTheLastFractionThatComes) {
  const std::string text =
      printed(random_values(200'000), [](auto w) { return fmt::format("0.{:02}\n", w % 100); });
  const Words words = words_of(text, {.range = parse_number_range("0..0.99")});
  EXPECT_GT(p_of_even_counts(all_of(words), words.source.shape.bits), 0.001);
}

TEST(Words, SayWhatWasInferred) {
  const std::string rolls =
      printed(random_values(1000), [](auto w) { return fmt::format("{}\n", 1 + w % 5); });
  const WordReading inferred = words_of(rolls).reading;
  EXPECT_EQ(inferred.range, "1..5");
  EXPECT_TRUE(inferred.is_inferred);
  EXPECT_THAT(inferred.text, testing::AllOf(HasSubstr("from 1 to 5"), HasSubstr("--range")));
  const Words stated = words_of(rolls, {.range = parse_number_range("1-6")});
  EXPECT_FALSE(stated.reading.is_inferred);
  EXPECT_EQ(battery::run_battery(stated.source).verdict, battery::Verdict::fail);
}

TEST(Words, WhatDoesNotFitIsAnErrorAtItsLine) {
  const Values values = random_values(1000);
  const std::string rolls = printed(values, die);
  EXPECT_THAT(complaint(printed(random_values(270'000), die) + "7\n1\n"),
              testing::ContainsRegex("in:270001: .*7 is outside 1..6.*--range"));
  EXPECT_THAT(complaint(rolls + "7\n" + rolls), testing::ContainsRegex("in:1001: .*7 stands alone"));
  EXPECT_THAT(complaint("1000\n" + rolls), testing::ContainsRegex("in:1: .*--skip"));
  EXPECT_THAT(complaint(rolls + "oops\n" + rolls),
              HasSubstr("in:1001: no verdict. 'oops' is not a number in decimal"));
  EXPECT_THAT(complaint(rolls + "NaN\n" + rolls), HasSubstr("in:1001: "));
  EXPECT_THAT(complaint(rolls + "2.5\n" + rolls),
              HasSubstr("in:1001: no verdict. 2.5 is not a whole number"));
  EXPECT_THAT(complaint(rolls, {.range = parse_number_range("0..5")}), HasSubstr("6 is outside 0..5"));
  EXPECT_THAT(complaint("0\n" + fmt::format("{}\n", fmt::join(values, "\n"))), HasSubstr("may be a heading"));
  EXPECT_THAT(complaint("0,1\n" + printed(values, decimal)), HasSubstr("may be a heading"));
  EXPECT_THAT(complaint(printed(values, [](auto w) { return fmt::format("{}\n", 5 + w % 20 * 5); })),
              HasSubstr("steps of 5"));
  EXPECT_THAT(complaint(rolls, {.bits = 3}), HasSubstr("--range 1..6"));
  EXPECT_THAT(complaint(rolls.substr(0, 100)), HasSubstr("only 50 numbers"));
  EXPECT_THAT(complaint(printed(values, [](auto w) { return fmt::format("{}\n", -std::log(unit(w, 53))); })),
              HasSubstr("pass --range"));
  EXPECT_THAT(
      complaint(printed(values, [](auto w) { return fmt::format("{:g}\n", static_cast<double>(w >> 32)); })),
      HasSubstr("rounded"));
}

TEST(Words, ATableIsReadOnlyIfItsColumnsAreAlike) {
  const Values values = top_bits(random_values(1000), 32);
  std::string indexed = "n,value\n", pairs, objects;
  for (std::size_t i = 0; i < values.size(); ++i) {
    indexed += fmt::format("{},{}\n", i, values[i]);
    objects += fmt::format("[{},{}],", values[i], i);
    pairs += fmt::format("{}{}", values[i], i % 2 == 0 ? ',' : '\n');
  }
  EXPECT_THAT(complaint(indexed), HasSubstr("column 1 is unlike the others"));
  EXPECT_THAT(complaint(objects), HasSubstr("column 2 is unlike the others"));
  EXPECT_TRUE(all_of(words_of(pairs)) == values);
}

}  // namespace words_test
}  // namespace
}  // namespace oddsmith::io
