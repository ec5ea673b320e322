#include "oddsmith/io/loot/heading.h"

#include <algorithm>

#include "oddsmith/base/error.h"
#include "oddsmith/base/numbers.h"
#include "oddsmith/io/loot/amount.h"

namespace oddsmith::io::loot {
namespace {

// " drop rate 1 in n " for "dropRate (1 in N)".
std::string spaced_words(std::string_view text) {
  std::string words = " ";
  for (bool follows_small = false; const char c : text) {
    const bool is_capital = c >= 'A' && c <= 'Z', is_small = c >= 'a' && c <= 'z';
    const bool is_gap =
        !is_capital && !is_small && !is_digit(c) && (c & 0x80) == 0 && c != '%' && c != '/' && c != '#';
    if ((is_gap || (is_capital && follows_small)) && words.back() != ' ') words += ' ';
    if (!is_gap) words += is_capital ? static_cast<char>(c - 'A' + 'a') : c;
    follows_small = is_small;
  }
  words += ' ';
  return words;
}

// "about 20%" and "**1 in 50**" are cells that went wrong, not headings.
bool states_a_chance(std::string_view text) {
  const std::string packed = lower_case(text, " \t\n");
  const std::size_t sign = text.find('%', 1), one_in = packed.find("1in");
  return (sign != text.npos && is_digit(text[sign - 1])) ||
         (one_in != packed.npos && is_digit(packed[one_in + 3]));
}

// "2d6" in "Roll (2d6)", or "d8+d12".
std::string dice_named_in(std::string_view heading) {
  const std::string text = ' ' + lower_case(heading) + ' ';
  for (std::size_t at = 0, end = 0; (at = text.find_first_of(" ([_", end)) != text.npos;) {
    end = std::min(text.find_first_not_of("0123456789d%+", at + 1), text.size());
    const std::string word = text.substr(at + 1, end - at - 1);
    const std::size_t d = word.find('d');
    if (d != word.npos && (is_digit(word[d + 1]) || word[d + 1] == '%')) return word;
  }
  return "";
}

// 1000 in "drops per 1,000", or 0.
double whole_named_in(std::string_view heading) {
  const std::string text = lower_case(heading, " _,()[]");
  const std::size_t digits = text.find_last_not_of("0123456789") + 1;
  const std::string_view lead = std::string_view(text).substr(0, digits);
  const auto whole = amount_in(text.substr(digits));
  return whole && (lead.ends_with("per") || lead.ends_with("outof") || lead.ends_with('/')) ? whole->value
                                                                                            : 0;
}

}  // namespace

bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
  const std::string spaced = spaced_words(text);
  return std::ranges::any_of(words, [&](std::string_view word) { return spaced.find(word) != spaced.npos; });
}

Meaning meaning_of_heading(std::string_view heading) {
  using enum Meaning::Kind;
  const auto says = [&](std::initializer_list<std::string_view> words) { return mentions(heading, words); };
  if (says({" kg", " g ", " lb", " oz ", " gram", " kilo", " pounds ", " ounces ", " tons ", " tonnes ",
            " mass ", " carry", "cumul", "damage"}))
    return {other};
  if (states_a_chance(heading)) return {};
  // A table headed d66 is thrown with one d6 for the tens and one for the units.
  if (const std::string dice = dice_named_in(heading); !dice.empty() && !says({"weight"}))
    return {faces, 0, dice == "d66" || dice == "1d66" ? "d6*10+d6" : dice};
  if (says({" 1 in ", " one in ", " 1in", " 1/n ", " 1/x ", " 1/ ", " 1 n ", " 1 x ", "denominator",
            " per drop "}))
    return {one_in};
  if (says({"%", "percent", " pct ", "prozent", "pourcent", "porcent"})) return {chances, 100};
  if (says({"\u2030", " per mille ", " permille "})) return {chances, 1000};
  if (says({" ppm ", " per million "})) return {chances, 1e6};
  if (says({"weight",  " w ",    " wt ",     "freq",  "gewicht",    " poids ", " peso ",
            " waga ",  " vikt ", "ufigkeit", " wgt ", " relative ", " pond",   " vekt ",
            " paino ", "вес ",   "Вес ",     "重み",  "权重",       "權重",    "가중치"}))
    return {weights};
  if (const double whole = whole_named_in(heading); whole > 0) return {chances, whole};
  if (says({"chance", " prob", " p ", " rate ", " rates ", "droprate", " odds ", " rarity ", "likelihood",
            "wahrschein"}))
    return {chances};
  if (says({" count ", " counts ", "copies", "tokens", "tickets", " share", "occurrences", " entries ",
            " lots ", " cards ", " parts ", " ratio ", " proportion ", " priority ", "commonness",
            "abundance"}))
    return {counts};
  if (says({" roll ", " die ", " dice ", " face ", " faces "})) return {faces};
  if (says({"quantit", " qty ", " amount ", " stack"})) return {quantity};
  if (says({" id ",   " # ",     " no ",   " index ", " sku ",  " date ",  " year ",     " level ",
            " tier ", " price ", " cost ", " value ", " from ", " to ",    " low ",      " high ",
            " gold ", " gp ",    " xp ",   " min ",   " max ",  " bonus ", " discount ", " tax "}))
    return {other};
  return {};
}

Meaning meaning_called(const std::string& name) {
  using enum Meaning::Kind;
  const std::string plain = lower_case(name, " -_");
  if (plain == "weights") return {weights, 0, "", true};
  if (plain == "probabilities") return {chances, 1, "", true};
  if (plain == "percent") return {chances, 100, "", true};
  if (plain == "onein") return {one_in, 0, "", true};
  if (name.find_first_of("0123456789%") != name.npos) return {faces, 0, name, true};
  throw Error("--read-as takes weights, probabilities, percent, one-in, or dice such as 2d6, not '{}'", name);
}

}  // namespace oddsmith::io::loot
