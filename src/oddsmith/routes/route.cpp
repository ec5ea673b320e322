#include "oddsmith/routes/route.h"

#include <algorithm>
#include <bit>

#include "oddsmith/base/error.h"
#include "oddsmith/threads/playable.h"

namespace oddsmith::routes {
namespace {

constexpr int scale_bits = std::countr_zero(Question::scale);
constexpr Answer letters = 26;
constexpr std::string_view check_digits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr std::size_t check_length = 4, most_codes = 20'000'000;

// In base 26, with a small letter last.
std::string letters_of(Answer code) {
  std::string text(1, static_cast<char>('a' + code % letters));
  while ((code /= letters) > 0) text.insert(text.begin(), static_cast<char>('A' + code % letters));
  return text;
}

class RouteScanner {
 public:
  explicit RouteScanner(std::string_view text) : whole_(text), rest_(text) {}

  bool is_at(char first, char last) const { return !rest_.empty() && rest_[0] >= first && rest_[0] <= last; }
  void require(bool is_well_formed) const {
    if (!is_well_formed)
      throw Error("'{:.60}' is not a route; copy a whole one from what reach prints", whole_);
  }
  // Its place in the range.
  std::uint64_t take(char first, char last) {
    require(is_at(first, last));
    const char taken = rest_[0];
    rest_.remove_prefix(1);
    return taken - first;
  }
  std::uint64_t number(std::uint64_t most) {
    std::uint64_t value = take('0', '9');
    while (value <= most && is_at('0', '9')) value = value * 10 + take('0', '9');
    require(value <= most);
    return value;
  }
  Answer code() {
    Answer value = 0;
    while (value < 1ULL << 54 && is_at('A', 'Z')) value = value * letters + take('A', 'Z');
    return value * letters + take('a', 'z');
  }
  bool is_done() const { return rest_.empty(); }

 private:
  std::string_view whole_, rest_;
};

}  // namespace

// The middle, the two ends, then the quarters, the eighths, and so on.
Answer Question::code_of(Answer answer) const {
  if (!is_continuous()) return answer;
  if (answer == plainest()) return 0;
  if (answer == 1 || answer == scale - 1) return answer == 1 ? 1 : 2;
  const int zeros = std::countr_zero(answer);
  return 1 + ((scale | answer) >> (zeros + 1));
}

Answer Question::answer_of(Answer code) const {
  if (!is_continuous()) return code;
  if (code > scale) return scale;
  if (code <= 2) return code == 0 ? plainest() : code == 1 ? 1 : scale - 1;
  return ((2 * (code - 1) + 1) << (scale_bits - std::bit_width(code - 1))) - scale;
}

std::string Route::text() const {
  std::string text = fmt::format("{}-", events);
  auto end = codes.end();
  while (end != codes.begin() && end[-1] == 0) --end;
  for (auto run = codes.begin(); run != end;) {
    const auto next = std::find_if(run, end, [&](Answer code) { return code != *run; });
    text += letters_of(*run) + (next - run > 1 ? std::to_string(next - run) : "");
    run = next;
  }
  text += '-';
  for (std::size_t rest = check, i = 0; i < check_length; ++i, rest /= check_digits.size())
    text += check_digits[rest % check_digits.size()];
  return text;
}

Route Route::parse(std::string_view text) {
  RouteScanner scanner(text);
  Route route = {static_cast<std::uint32_t>(scanner.number(threads::max_events_limit))};
  scanner.take('-', '-');
  while (!scanner.is_at('-', '-')) {
    const Answer code = scanner.code();
    const std::size_t times = scanner.is_at('0', '9') ? scanner.number(most_codes) : 1;
    scanner.require(route.codes.size() + times <= most_codes);
    route.codes.insert(route.codes.end(), times, code);
  }
  scanner.take('-', '-');
  for (std::size_t unit = 1, i = 0; i < check_length; ++i, unit *= check_digits.size())
    route.check += unit * (scanner.is_at('0', '9') ? scanner.take('0', '9') : 10 + scanner.take('a', 'z'));
  scanner.require(scanner.is_done());
  return route;
}

std::uint32_t Route::check_of(std::span<const std::string> events) {
  // FNV-1a, as routes are kept and std::hash differs between libraries.
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const std::string& name : events) {
    for (const char letter : name + '\n') hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  }
  std::uint64_t checks = 1;
  for (std::size_t i = 0; i < check_length; ++i) checks *= check_digits.size();
  return static_cast<std::uint32_t>((hash ^ hash >> 32) % checks);
}

}  // namespace oddsmith::routes
