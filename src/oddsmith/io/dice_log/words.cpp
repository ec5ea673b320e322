#include "oddsmith/io/dice_log/words.h"

#include <bitset>
#include <cctype>
#include <charconv>
#include <vector>

namespace oddsmith::io::logs {
namespace {

constexpr std::string_view roll_words =
    "d die dice roll rolls rolled throw face result outcome value natural nat raw coin flip toss";
constexpr std::string_view count_words = "count counts freq frequency observed occurrences times tally";
constexpr std::string_view other_words =
    "no nr id index idx row rownames turn round move trial game match session episode seed player user seat "
    "team when date day week month year time timestamp modifier mod bonus dc ac sides double doubles "
    "expected "
    "percent probability quantity qty amount level hp xp price cost age weight mass kg grams lb lbs oz mm";
constexpr std::string_view headings = "game session match round set part day night week note notes source";
constexpr std::string_view summaries = "total totals subtotal sum average avg median stdev stddev variance";
constexpr std::string_view summary_hints =
    "mean count number min max minimum maximum highest lowest best worst mode sd dev deviation crits fumbles "
    "common";
constexpr std::string_view summary_fillers =
    "s grand sub overall std standard most of all the for per throws crit";
constexpr std::string_view critical_words = "crit critical fumble fumbled botch botched";
constexpr std::string_view months =
    "jan january feb february mar march apr april may jun june jul july aug august sep sept september oct "
    "october nov november dec december";
constexpr std::string_view small_numbers =
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty";

// The runs of letters and the runs of digits, in lower case.
std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  bool is_open = false;
  for (const char c : lower_case(text)) {
    const bool is_part = is_digit(c) || (c >= 'a' && c <= 'z') || (c & 0x80) != 0;
    if (is_part && (!is_open || is_digit(c) != is_digit(words.back().back()))) words.emplace_back();
    if (is_part) words.back() += c;
    is_open = is_part;
  }
  return words;
}

// From 1; 0 if the word is not listed.
std::int64_t place_in(std::string_view list, std::string_view word) {
  for (std::size_t at = list.find(word); at != list.npos && !word.empty(); at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' '))
      return 1 + std::ranges::count(list.substr(0, at), ' ');
  }
  return 0;
}

// A test of whether a word is in one of the lists.
auto in(auto... lists) {
  return [=](std::string_view word) { return ((place_in(lists, word) > 0) || ...); };
}

bool is_numeral(std::string_view word) { return is_digit(word.front()); }

std::optional<std::int64_t> number_spelt(std::string_view word) {
  std::int64_t number = place_in(small_numbers, word);
  if (number == 0 && std::from_chars(word.begin(), word.end(), number).ec != std::errc{}) return std::nullopt;
  return number;
}

// Whether `is_so` of the hash of some run of letters.
bool any_hash(std::string_view text, const auto& is_so) {
  std::uint32_t hash = 0;
  for (const char c : text) {
    const bool is_letter = (c | 32) >= 'a' && (c | 32) <= 'z';
    if (!is_letter && hash != 0 && is_so(hash)) return true;
    hash = is_letter ? 37 * hash + (c | 32) : 0;
  }
  return hash != 0 && is_so(hash);
}

}  // namespace

bool may_label_an_aside(std::string_view text) {
  static const auto hashes = [] {
    std::bitset<1 << 16> set;
    for (const std::string_view list :
         {summaries, summary_hints, headings, months, std::string_view("s nat natural")})
      any_hash(list, [&](std::uint16_t hash) { return !set.set(hash)[hash]; });
    return set;
  }();
  return any_hash(text, [](std::uint16_t hash) { return hashes[hash]; });
}

bool is_among(std::string_view word, std::string_view words) {
  return word.find(' ') == word.npos && in(words)(lower_case(word));
}

bool holds_word(std::string_view text, std::string_view word) { return any_of(words_of(text), in(word)); }

std::string plain_name(std::string_view name) {
  std::string plain;
  for (const unsigned char c : name) {
    const bool is_gap = c == '_' || c == '.' || std::isspace(c) != 0;
    if (!is_gap || !plain.ends_with(' ')) plain += is_gap ? ' ' : static_cast<char>(std::tolower(c));
  }
  return std::string(trim(plain));
}

std::string dice_called(std::string_view text) {
  const std::size_t d = text.find_first_not_of("0123456789");
  if (d == text.npos || (text[d] != 'd' && text[d] != 'D')) return "";
  const std::string sides = lower_case(text.substr(d + 1), ":");
  if (!(all_of(sides, is_digit) && number_spelt(sides) > 1) && !in("f %")(sides)) return "";
  return std::string(text.substr(0, d) == "1" ? "" : text.substr(0, d)) + "d" + sides;
}

Role role_of(std::string_view name) {
  if (!dice_called(name).empty()) return Role::roll;
  if (name.ends_with('#') || name.ends_with('%') || name.ends_with("(g)")) return Role::other;
  const auto words = words_of(name);
  if (words.empty()) return Role::own;
  const std::string_view first = words.front(), last = words.back();
  if (in(count_words)(last) || in("times frequency")(first) || plain_name(name).starts_with("number of "))
    return Role::count;
  if (in("total sum")(last) || in("total sum")(first)) return Role::total;
  if (in(other_words)(last) || first == "unnamed" || (in("roll throw")(first) && last == "number"))
    return Role::other;
  if (in(roll_words)(last) || in(roll_words)(first)) return Role::roll;
  return in("damage dmg score")(last) ? Role::result : Role::own;
}

bool is_numbered(std::string_view name) {
  const auto words = words_of(name);
  const auto tells_which = [](const std::string& word) {
    return (word.size() == 1 && !in("d s")(word)) || (number_spelt(word) && number_spelt(word) < 10) ||
           in("first second third fourth fifth left middle right high low")(word);
  };
  return words.empty() || (!in(other_words, headings)(words[0]) && any_of(words, tells_which));
}

bool names_a_colour(std::string_view name) {
  return any_of(words_of(name), in("red white blue green yellow black orange purple pink grey"));
}

Summary summary_in(std::string_view label) {
  auto words = words_of(label);
  const bool counts_a_face = words.size() > 1 && words.back() == "s";  // "nat 20s"
  std::erase_if(words, is_numeral);
  if (words.empty()) return Summary::no;
  if (!all_of(words, in(summaries, summary_hints, summary_fillers, roll_words, headings)))
    return in(summaries)(words.front()) || in(summaries)(words.back()) ? Summary::claimed : Summary::no;
  if (any_of(words, in(summaries, "mean"))) return Summary::plain;
  return counts_a_face || any_of(words, in(summary_hints)) ? Summary::hinted : Summary::no;
}

bool opens_a_heading(std::string_view text) {
  return is_among(text.substr(0, text.find_first_of(" :")), headings);
}

bool is_date(std::string_view text) {
  const auto words = words_of(text);
  const auto numerals = count_if(words, is_numeral);
  if (any_of(words, in(months))) return numerals > 0 && std::ssize(words) <= numerals + 3;
  return numerals >= 3 && is_numeral(text) && text.find(' ') >= 8 &&
         (words[0].size() == 4 || words[2].size() == 4);
}

std::optional<std::int64_t> spoken_roll_in(std::string_view text) {
  if (text.size() > 24 || text.find_first_of("+-?") != text.npos) return std::nullopt;
  auto words = words_of(text);
  const bool is_marked = std::erase_if(words, in("nat natural", critical_words)) > 0 || text.ends_with('!');
  std::erase_if(words, in("a hit miss fail success"));
  return is_marked && words.size() == 1 ? number_spelt(words.front()) : std::nullopt;
}

bool speaks_of_a_roll(std::string_view text) {
  const auto words = words_of(text);
  const auto tell_one = [&](const std::string& word, const std::string& next) {
    return in("a an nat natural rolled threw")(word) && number_spelt(next) &&
           (word != "a" || text.find(" " + next) != text.npos);
  };
  return any_of(words, in(critical_words)) || is_among(text, small_numbers) ||
         std::ranges::adjacent_find(words, tell_one) != words.end();
}

}  // namespace oddsmith::io::logs
