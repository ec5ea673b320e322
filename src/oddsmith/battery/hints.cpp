#include "oddsmith/battery/hints.h"

#include <fmt/format.h>

#include <bit>

namespace oddsmith::battery {
namespace {

bool is_text(std::span<const std::byte> bytes) {
  const auto printable = std::ranges::count_if(bytes, [](std::byte byte) {
    const int c = std::to_integer<int>(byte);
    return (c >= ' ' && c <= '~') || c == '\n' || c == '\r' || c == '\t';
  });
  return static_cast<std::size_t>(printable) * 10 >= bytes.size() * 9;
}

}  // namespace

std::vector<std::string> input_hints(const Sample& sample) {
  std::vector<std::uint64_t> words(std::min<std::size_t>(sample.words(), 4096));
  sample.read_words(0, 1, words);
  std::uint64_t changing = 0;
  for (const std::uint64_t word : words) changing |= word ^ words.front();

  if (changing == 0 && words.size() > 1) {
    return {fmt::format(
        "The input starts with one word, {:#x}, over and over. Is the generator seeded, and its state kept?",
        words.front())};
  }
  if (sample.bytes() >= 8 && is_text(std::as_bytes(sample.first_bytes(4096).lanes()))) {
    return {
        "The input looks like text. The battery reads raw binary words; for a log of dice, use `oddsmith "
        "audit`."};
  }
  if (words.size() < 32) return {};
  std::vector<std::string> hints;
  if (const auto live = static_cast<unsigned>(std::bit_width(changing)); live < sample.bits()) {
    hints.push_back(fmt::format(
        "No bit above bit {} ever changes. If the generator gives {} bits a word, pass --bits {}.", live - 1,
        live, live));
  }
  if (const int dead = std::countr_zero(changing); dead > 0) {
    hints.push_back(fmt::format(
        "No bit below bit {} ever changes. If that is by design, shift the words down and pass --bits.",
        dead));
  }
  return hints;
}

}  // namespace oddsmith::battery
