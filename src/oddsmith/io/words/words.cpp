#include "oddsmith/io/words/words.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "oddsmith/base/error.h"
#include "oddsmith/battery/battery.h"
#include "oddsmith/battery/disguise.h"
#include "oddsmith/io/words/coding.h"

namespace oddsmith::io {
namespace {
namespace word_stream {

using battery::Disguise;
using battery::Shape;

constexpr std::size_t fewest_words = 64, numbers_for_inference = 1 << 18;

Shape raw_shape(const WordOptions& options) {
  const unsigned word = options.word.value_or(32), shift = options.shift.value_or(0);
  if (shift >= word) throw Error("--shift {} leaves no bit of a word of {} bits", shift, word);
  const unsigned bits = options.bits.value_or(word - shift);
  if (shift + bits > word)
    throw Error("a word of {} bits has 1 to {} live bits{}, not {}", word, word - shift,
                shift > 0 ? " after that --shift" : "", bits);
  return {word, bits};
}

WordFormat format_of(Lookahead& bytes, const WordOptions& options) {
  if (options.format.value_or(WordFormat::automatic) != WordFormat::automatic) return *options.format;
  const Location file{bytes.name()};
  // A header may be text above raw words. One too long to look past is taken to be like the rest.
  const std::size_t header = options.skip.value_or(0) <= 1 << 20 ? options.skip.value_or(0) : 0;
  const std::string_view all = bytes.peek(header + battery::disguise_bytes);
  if (header == 0 &&
      (all.starts_with("\177ELF\2\1") || all.starts_with("#!/bin/") || all.starts_with("#!/usr/")))
    throw Error(file, "no verdict. This is a program: to test its output, give it to --command");
  const std::string_view start = all.substr(header < all.size() ? header : 0, battery::disguise_bytes);
  const unsigned word = options.word.value_or(32);
  const auto disguise =
      battery::disguise_of(std::as_bytes(std::span(start)), {word, options.bits.value_or(word)});
  if (!disguise) return WordFormat::raw;
  if (disguise->kind == Disguise::Kind::text) return WordFormat::text;
  if (disguise->kind == Disguise::Kind::floats) return parse_word_format(disguise->float_format());
  if (options.range || options.shift) return WordFormat::raw;
  throw Error(file, "no verdict. {}", disguise->advice());
}

// Eight bytes at a time, whatever the size of a word.
void shift_down(std::span<std::byte> words, Shape shape, unsigned shift) {
  const std::uint64_t live = battery::low_mask(shape.bits) * (~0ULL / battery::low_mask(shape.word));
  const auto shift_lane = [&](std::size_t at, std::size_t size) {
    std::uint64_t lane = 0;
    std::memcpy(&lane, &words[at], size);
    lane = lane >> shift & live;
    std::memcpy(&words[at], &lane, size);
  };
  std::size_t at = 0;
  for (; at + 8 <= words.size(); at += 8) shift_lane(at, 8);
  if (at < words.size()) shift_lane(at, words.size() - at);
}

Words raw_words(Lookahead bytes, const WordOptions& options) {
  const Shape shape = raw_shape(options);
  const unsigned shift = options.shift.value_or(0);
  const std::size_t least = fewest_words * shape.word / 8, held = bytes.peek(least).size();
  if (held == 0)
    throw Error(Location{bytes.name()}, "the input is empty: the first test needs {} bytes", least);
  if (held < least)
    throw Error(Location{bytes.name()}, "the input has only {} bytes: the first test needs {}", held, least);
  const auto read = [input = std::make_shared<Lookahead>(std::move(bytes)), shape,
                     shift](std::span<std::byte> words) {
    words = words.first(input->read(words.data(), words.size()));
    if (shift > 0) shift_down(words, shape, shift);
    return words.size();
  };
  return {{shape, read}, {.are_words_as_given = shift == 0}};
}

// The first numbers are kept, to be coded once they have shown how.
class CodedNumbers {
 public:
  CodedNumbers(std::string file, NumberStream numbers) : file_(std::move(file)), rest_(std::move(numbers)) {
    for (PlacedNumber placed; first_.size() < numbers_for_inference && rest_(placed);)
      first_.push_back(placed);
    if (first_.size() < fewest_words)
      throw Error(Location{file_}, "the input has only {} numbers: the first test needs {}{}", first_.size(),
                  fewest_words, first_.empty() ? ". Lines that start with # are passed over" : "");
  }

  // The last may have been cut short.
  FirstNumbers first() const {
    return {file_, std::span(first_).first(first_.size() - 1), first_.size() < numbers_for_inference};
  }

  std::size_t read(std::span<std::byte> words, std::size_t word_bytes) {
    std::size_t at = 0;
    for (PlacedNumber placed; at + word_bytes <= words.size(); at += word_bytes, ++count_) {
      if (count_ < first_.size()) {
        placed = first_[count_];
      } else if (!rest_(placed)) {
        break;
      }
      std::uint64_t word = 0;
      if (!coding.code(placed.number, word)) {
        if (placed.may_be_cut) break;
        refuse(placed, count_);
      }
      least_ = std::min(least_, placed.number.whole);
      most_ = std::max(most_, placed.number.whole);
      std::memcpy(&words[at], &word, word_bytes);
    }
    return at;
  }

  // The first numbers cannot tell 0..32766 from 0..32767, but the tests can. Chance leaves out so many
  // numbers at the ends once in e^missing, so a result that is not far rarer than that may be due to them
  // alone.
  void refuse_if_unseen_ends_explain(const battery::Result& result) const {
    if (!coding.is_inferred || !coding.are_words_as_given || result.verdict == battery::Verdict::pass) return;
    const Whole low = coding.range->low.whole, high = coding.range->high.whole;
    const double missing = static_cast<double>(count_) * static_cast<double>(least_ - low + high - most_) /
                           static_cast<double>(high - low + 1);
    if (least_ == most_ || result.p < std::exp(-1.5 * missing)) return;
    throw Error(
        Location{file_},
        "no verdict. The numbers were taken to run from {0} to {1}, but only {2} to {3} came. Pass --range "
        "with the generator's true range, or --range {0}..{1} if all those should come",
        low, high, least_, most_);
  }

  [[noreturn]] void refuse(const PlacedNumber& placed, std::uint64_t index) const {
    const Location place{file_, placed.line};
    const std::string number =
        placed.number.text() + (placed.line == 0 ? fmt::format(", value {} of the input,", index + 1) : "");
    if (are_whole && !placed.number.is_whole)
      throw Error(
          place,
          "no verdict. {} is not a whole number of up to 64 bits. For fractions, pass --format fraction",
          number);
    if (!coding.range)
      throw Error(place, "no verdict. {} does not fit in a word; pass a larger --word", number);
    throw Error(
        place, "no verdict. {} is outside {}, the range {}. Pass --range with the generator's true range",
        number, coding.range->text(), is_range_stated ? "that was given" : "that the input's start showed");
  }

  Coding coding;
  bool are_whole = true, is_range_stated = false;

 private:
  std::string file_;
  NumberStream rest_;
  std::vector<PlacedNumber> first_;
  std::uint64_t count_ = 0;
  Whole least_ = Whole{1} << 64, most_ = -least_;
};

bool fail_at_once(const FirstNumbers& first, Shape shape, Coding::Code code) {
  const auto read = [&, rest = first.numbers](std::span<std::byte> words) mutable {
    const std::size_t size = shape.word / 8;
    std::size_t at = 0;
    for (std::uint64_t word = 0; at + size <= words.size() && !rest.empty();
         at += size, rest = rest.subspan(1)) {
      code(rest[0].number, word);
      std::memcpy(&words[at], &word, size);
    }
    return at;
  };
  return first.numbers.size() >= fewest_words &&
         battery::run_battery({shape, read}, {}, {.jobs = 1}).verdict == battery::Verdict::fail;
}

// A good generator all but never fails, so choosing by failure adds no false alarms to speak of.
void choose_the_sharper_code(Coding& coding, const FirstNumbers& first, Shape shape) {
  if (!coding.top_bit_lowest || !fail_at_once(first, shape, coding.top_bit_lowest) ||
      fail_at_once(first, shape, coding.code))
    return;
  coding.code = coding.top_bit_lowest;
  coding.text += ", with the top bit put lowest";
}

// pandas heads its columns 0, 1, 2, and chance all but never starts wide words so.
void refuse_numbered_headings(const FirstNumbers& first, unsigned bits) {
  const std::uint64_t line = first.numbers[0].line;
  std::size_t at = 0;
  while (at < first.numbers.size() && first.numbers[at].line == line &&
         first.numbers[at].number.real == static_cast<double>(at))
    ++at;
  if (at * bits <= 20 || at == first.numbers.size() || first.numbers[at].line == line ||
      first.numbers[at].number.real == 0)
    return;
  throw Error(Location{first.file, line},
              "no verdict. This line may be a heading. If so pass --skip {}, and if the generator gave it "
              "pass --skip 0",
              line);
}

// `what` is the subject of the reading's sentence.
Words coded_words(const std::string& file, NumberStream stream, WordFormat format, std::string what,
                  const WordOptions& options) {
  const auto numbers = std::make_shared<CodedNumbers>(file, std::move(stream));
  numbers->is_range_stated = options.range.has_value();
  const FirstNumbers first = numbers->first();
  const auto is_whole = [](const PlacedNumber& placed) { return placed.number.is_whole; };
  const bool has_whole_range =
      !options.range || (options.range->low.is_whole && options.range->high.is_whole);
  const auto wholes = static_cast<std::size_t>(std::ranges::count_if(first.numbers, is_whole));
  const bool must_be_whole =
      format == WordFormat::raw || (format >= WordFormat::decimal && format <= WordFormat::binary);
  if (must_be_whole && !has_whole_range)
    throw Error("the range {} does not suit whole numbers", options.range->text());
  // A few fractions among whole numbers are mistakes.
  numbers->are_whole = must_be_whole || (format != WordFormat::fraction && has_whole_range &&
                                         wholes * 100 > first.numbers.size() * 99);
  if (const auto stray = std::ranges::find_if_not(first.numbers, is_whole);
      numbers->are_whole && stray != first.numbers.end())
    numbers->refuse(*stray, stray - first.numbers.begin());
  Coding& coding = numbers->coding =
      numbers->are_whole ? whole_number_coding(first, options) : fraction_coding(first, options);
  const unsigned word = options.word.value_or(std::max(8U, std::bit_ceil(coding.bits)));
  if (coding.bits > word)
    throw Error(Location{file}, "the numbers need {} bits, and --word is {}; leave it out", coding.bits,
                word);
  if (!options.skip) refuse_numbered_headings(first, coding.bits);
  choose_the_sharper_code(coding, first, {word, coding.bits});

  if (format == WordFormat::text) format = numbers->are_whole ? WordFormat::decimal : WordFormat::fraction;
  if (what.empty()) what = numbers->are_whole ? "decimal numbers" : "fractions";
  WordReading reading{format, coding.range ? coding.range->text() : "", coding.is_inferred,
                      fmt::format("Read as {} {}.", what, coding.text)};
  reading.are_words_as_given = coding.are_words_as_given;
  if (coding.is_inferred) {
    reading.text +=
        fmt::format(" {} inferred from {} numbers{}.", options.range ? "The bits were" : "That was",
                    first.are_all ? "the" : fmt::format("the first {}", numbers_for_inference),
                    numbers->are_whole ? "; if others should come too, pass --range" : "");
  }
  return {{{word, coding.bits},
           [numbers, word](std::span<std::byte> words) { return numbers->read(words, word / 8); }},
          reading,
          [numbers](const battery::Result& result) { numbers->refuse_if_unseen_ends_explain(result); }};
}

Words hex_dump_words(const std::string& file, NumberStream pairs, const WordOptions& options) {
  if (options.range)
    throw Error(Location{file}, "--range does not suit unbroken hex, which is read as raw words");
  const auto read = [next = std::move(pairs)](void* buffer, std::size_t size) {
    std::size_t got = 0;
    for (PlacedNumber placed; got < size && next(placed);)
      static_cast<unsigned char*>(buffer)[got++] = static_cast<unsigned char>(placed.number.whole);
    return got;
  };
  Words words = raw_words(Lookahead({file, read}), options);
  words.reading.format = WordFormat::hex;
  words.reading.text = "Read as the bytes of raw words, each written as two hex digits.";
  return words;
}

Words printed_words(Lookahead bytes, WordFormat format, const WordOptions& options) {
  Tokens tokens(narrow_text(std::move(bytes)));
  const std::string file = tokens.name();
  tokens.skip_lines(options.skip.value_or(0));
  const std::string_view start = tokens.peek(text_layout_bytes);
  const TextLayout layout = text_layout_of(start, format, {file, tokens.line()});
  tokens.pass(layout.header_bytes);
  const std::uint64_t first_line = tokens.line();
  NumberStream numbers = printed_numbers(std::move(tokens), layout);
  if (layout.base != 10) format = layout.format();
  const std::string what = layout.is_run       ? "single digits"
                           : layout.base != 10 ? fmt::format("{} numbers", name_of(format))
                                               : "";
  Words words = layout.is_run && layout.base == 16
                    ? hex_dump_words(file, std::move(numbers), options)
                    : coded_words(file, std::move(numbers), format, what, options);
  std::string& text = words.reading.text;
  if (layout.comma == TextLayout::Comma::decimal_point) text += " A comma is a decimal point.";
  if (layout.comma == TextLayout::Comma::thousands) text += " Commas group the digits.";
  if (first_line > 1) text += fmt::format(" The numbers start on line {}.", first_line);
  if (!layout.labels.empty()) text += fmt::format(" '{}' is passed over.", fmt::join(layout.labels, "', '"));
  return words;
}

Words stored_words(Lookahead bytes, WordFormat format, const WordOptions& options) {
  const std::string file = bytes.name();
  if (!bytes.skip(options.skip.value_or(0)))
    throw Error(Location{file}, "the input is shorter than the {} bytes of --skip", *options.skip);
  // Here --word is the size of what is stored, not of the words that are made of it.
  WordOptions of_numbers = options;
  of_numbers.word.reset();
  Words words;
  if (format != WordFormat::raw) {
    const unsigned word = format == WordFormat::float32 || format == WordFormat::float32be ? 32 : 64;
    const bool is_big_endian = format == WordFormat::float32be || format == WordFormat::float64be;
    words =
        coded_words(file, raw_floats(std::move(bytes), word, is_big_endian), format,
                    fmt::format("raw {}{}-bit floats", is_big_endian ? "big-endian " : "", word), of_numbers);
  } else if (options.range) {
    const unsigned word = options.word.value_or(32);
    words = coded_words(file, raw_whole_numbers(std::move(bytes), word, options.range->low.real < 0), format,
                        fmt::format("raw {}-bit numbers", word), of_numbers);
  } else {
    words = raw_words(std::move(bytes), options);
    if (const unsigned shift = options.shift.value_or(0); shift > 0) {
      words.reading.text =
          fmt::format("Read as raw words, of which bits {} to {} are tested; the tests count them from 0.",
                      shift, shift + words.source.shape.bits - 1);
    }
  }
  if (options.skip.value_or(0) > 0)
    words.reading.text += fmt::format("{}The first {} bytes were skipped.",
                                      words.reading.text.empty() ? "" : " ", *options.skip);
  return words;
}

}  // namespace word_stream
}  // namespace

Words read_words(Input input, const WordOptions& options) {
  using namespace word_stream;
  if (const unsigned word = options.word.value_or(32); word < 8 || word > 64 || !std::has_single_bit(word))
    throw Error("a word has 8, 16, 32 or 64 bits, not {}", word);
  Lookahead bytes(std::move(input));
  const WordFormat format = format_of(bytes, options);
  const bool is_text = format >= WordFormat::text && format <= WordFormat::fraction;
  return is_text ? printed_words(std::move(bytes), format, options)
                 : stored_words(std::move(bytes), format, options);
}

}  // namespace oddsmith::io
