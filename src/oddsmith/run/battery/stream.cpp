#include "oddsmith/run/battery/stream.h"

#include <algorithm>

#include "oddsmith/base/error.h"
#include "oddsmith/battery/generators.h"
#include "oddsmith/io/words/words.h"
#include "oddsmith/run/battery/command_words.h"
#include "oddsmith/run/packed_tallies.h"

namespace oddsmith::run {
namespace {

std::string with_seed_put_in(std::string text, std::uint64_t seed) {
  for (std::size_t at = text.find(seed_placeholder); at != text.npos; at = text.find(seed_placeholder))
    text.replace(at, seed_placeholder.size(), std::to_string(seed));
  return text;
}

Input open_stream_file(const Stream& stream, const std::string& path, const Host& host) {
  try {
    return host.open(path);
  } catch (const std::exception&) {
    if (stream.may_be_misspelt) battery::find_generator(stream.text);  // It throws, with their names.
    throw;
  }
}

}  // namespace

battery::Result OpenStream::test(const battery::Request& budget, const parallel::Control& control) const {
  battery::Result result = battery::run_battery(source, budget, control);
  check_result(result);
  // Flags that suit the words as tested would not suit what they were made from.
  if (reading && !reading->are_words_as_given)
    std::erase_if(result.hints, [](const std::string& hint) { return hint.find("--") != hint.npos; });
  return result;
}

Stream Stream::named(const std::string& name) {
  if (name == "-" || name.find('/') != name.npos) return {Kind::file, name};
  try {
    return {Kind::built_in, std::string(battery::find_generator(name).name)};
  } catch (const Error&) {
    return {Kind::file, name, {}, name.find('.') == name.npos};
  }
}

battery::Result OpenStream::unpacked(std::string_view bytes) const {
  auto read = unpack<battery::Result>(bytes);
  Unpacker::expect(read.shape == source.shape && !read.tests.empty() &&
                   static_cast<unsigned>(read.verdict) <= static_cast<unsigned>(battery::Verdict::fail) &&
                   static_cast<unsigned>(read.ending) < static_cast<unsigned>(battery::Ending::cancelled));
  return read;
}

OpenStream Stream::open(std::uint64_t seed, const Host& host) const {
  if (kind == Kind::built_in) return {text, battery::find_generator(text).open(seed)};
  if (kind == Kind::command && !host.start) throw Error("no command can be run here");
  const std::string seeded = with_seed_put_in(text, seed);
  const Program program = kind == Kind::command ? host.start(command_words(seeded), seeded)
                                                : Program{open_stream_file(*this, seeded, host)};
  try {
    io::Words words = io::read_words(program.output, options);
    return {program.output.name, std::move(words.source), std::move(words.reading),
            [check_end = program.check_end, check_words = words.check_result](const battery::Result& result) {
              check_end();
              check_words(result);
            }};
  } catch (const Error&) {
    program.check_end();  // Its failure is the cause, if it has failed.
    throw;
  }
}

Options battery_options(battery::Request& budget) {
  return {value("--max-bytes", "N", budget.max_bytes, parse_bytes,
                "Stop after so many bytes of words, such as 1M or 16G")
              .by_default(fmt::format("{}M", budget.max_bytes >> 20)),
          seed_option(budget.seed)};
}

Options word_options(const std::function<io::WordOptions&()>& chosen) {
  const auto bit_count = [](unsigned least, unsigned most) {
    return [=](const std::string& given) {
      return static_cast<unsigned>(parse_count_within(given, least, most));
    };
  };
  const auto row = [&](const char* name, const char* value_name, auto field, auto parse, const char* help) {
    return Option{name, value_name, help, [=](const std::string& given) { chosen().*field = parse(given); }};
  };
  using io::WordOptions;
  return {
      row("--word", "N", &WordOptions::word, bit_count(8, 64),
          "Bits in each word of the input: 8, 16, 32 or 64")
          .by_default("32 if it is raw"),
      row("--bits", "N", &WordOptions::bits, bit_count(1, 64), "How many of a word's lowest bits are random")
          .by_default("all"),
      row("--shift", "N", &WordOptions::shift, bit_count(0, 63), "How many dead bits lie below those")
          .by_default("0"),
      row("--format", "FORMAT", &WordOptions::format, io::parse_word_format,
          "raw words; text, or more exactly decimal, hex, octal, binary or fraction; raw float32, float64, "
          "float32be or float64be")
          .by_default("auto"),
      row("--range", "LOW..HIGH", &WordOptions::range, io::parse_number_range,
          "The numbers that can come, such as 1..6")
          .by_default("inferred"),
      row("--skip", "N", &WordOptions::skip, parse_bytes,
          "Pass over a header: so many bytes, or lines of text")};
}

void refuse_for_built_in(const io::WordOptions& options) {
  if (options.is_empty()) return;
  throw Error(
      "--word, --bits, --shift, --format, --range and --skip describe a file or a command; a built-in "
      "generator has its own");
}

}  // namespace oddsmith::run
