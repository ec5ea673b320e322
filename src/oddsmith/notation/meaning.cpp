#include "oddsmith/notation/meaning.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "oddsmith/notation/read/reader.h"
#include "oddsmith/notation/totals.h"
#include "oddsmith/notation/words.h"
#include "oddsmith/sampling/dice.h"

namespace oddsmith::notation {
namespace {

// Enough for the dice of any game, and little enough to pass unnoticed.
constexpr std::uint64_t steps_for_a_look = 5'000'000;

// What some dialects make of the text.
struct Sense {
  std::vector<std::string_view> dialects;
  std::optional<Node> tree = std::nullopt;
  std::string flaw = {};                        // why it cannot be rolled
  std::optional<Totals> totals = std::nullopt;  // if they are quickly found

  bool is_of(std::string_view dialect) const { return std::ranges::count(dialects, dialect) > 0; }

  std::string offer() const {
    const std::string flag = fmt::format("--dialect {}", fmt::join(dialects, " or "));
    if (!tree) return fmt::format("{} for a meaning that is refused ({})", flag, flaw);
    return fmt::format("{} for {}{}", flag, in_words(*tree), flaw.empty() ? "" : ", but " + flaw);
  }
};

void check_dice(const Node& node) {
  for (const Node& part : node.parts) check_dice(part);
  if (node.kind == Node::Kind::dice && std::ranges::all_of(node.parts, &Node::is_number))
    checked_die(node, node.parts[0].number, node.parts[1].number);
}

bool has_dice(const Node& node) {
  return node.kind == Node::Kind::dice || std::ranges::any_of(node.parts, has_dice);
}

bool has_set_of_numbers(const Node& node) {
  return (node.kind == Node::Kind::group && node.rules.empty() && !has_dice(node)) ||
         std::ranges::any_of(node.parts, has_set_of_numbers);
}

// The totals show a division by zero before any roll meets it.
void look_at(Sense& sense) {
  if (!sense.tree) return;
  try {
    check_dice(*sense.tree);
    sense.totals = exact_totals(*sense.tree, steps_for_a_look);
  } catch (const TooMuchWork&) {
    sense.totals.reset();
  } catch (const Error& error) {
    sense.flaw = error.message();
  }
}

bool have_same_odds(const Sense& a, const Sense& b) {
  if (!a.totals || !b.totals) return !a.flaw.empty() && a.flaw == b.flaw;
  const auto are_close = [](double p, double q) { return std::abs(p - q) <= 1e-10 * p + 1e-18; };
  return a.totals->values == b.totals->values &&
         std::ranges::equal(a.totals->chances, b.totals->chances, are_close);
}

void merge_alike(std::vector<Sense>& senses, const auto& are_alike) {
  std::vector<Sense> merged;
  for (Sense& sense : senses) {
    const auto same =
        std::ranges::find_if(merged, [&](const Sense& other) { return are_alike(other, sense); });
    if (same == merged.end()) {
      merged.push_back(std::move(sense));
    } else {
      same->dialects.insert(same->dialects.end(), sense.dialects.begin(), sense.dialects.end());
    }
  }
  senses = std::move(merged);
}

// Only those of `wanted`, if that is given. Where none takes the text, the one that got furthest says why.
std::vector<Sense> senses_of(std::string_view text, std::optional<Dialect> wanted) {
  std::vector<Sense> senses;
  std::vector<std::string_view> others;
  std::optional<Misread> furthest;
  for (const Dialect dialect : dialects) {
    const bool is_wanted = dialect == wanted.value_or(dialect);
    Sense sense{{dialect_name(dialect)}};
    try {
      sense.tree = read_tree(text, dialect);
    } catch (const Misread& misread) {
      if (is_wanted && (!furthest || misread.place > furthest->place)) furthest = misread;
      continue;
    } catch (const Error& error) {
      sense.flaw = error.message();
    }
    if (!wanted && dialect == Dialect::d20 && sense.tree && has_set_of_numbers(*sense.tree)) {
      throw Error(
          "dice '{}': write decimals with a point, or pass --dialect d20 if the brackets are a set with no "
          "dice",
          text);
    }
    if (!is_wanted && sense.tree) others.push_back(dialect_name(dialect));
    if (is_wanted) senses.push_back(std::move(sense));
  }
  if (senses.empty() && furthest) {
    if (others.empty()) throw Error(furthest->message());
    throw Error("{}. It can be read with --dialect {}", furthest->message(), fmt::join(others, " or "));
  }
  merge_alike(senses, [](const Sense& a, const Sense& b) { return a.tree == b.tree && a.flaw == b.flaw; });
  return senses;
}

std::string offers(std::span<const Sense> senses) {
  std::string text;
  for (const Sense& sense : senses) text += (text.empty() ? "" : "; or ") + sense.offer();
  return text;
}

}  // namespace

Meaning read_dice(std::string_view text, std::string_view dialect, std::string_view usual_dialect) {
  const std::optional<Dialect> wanted =
      dialect.empty() ? std::nullopt : std::optional(parse_dialect(dialect));
  const std::string bare = bare_dice(text);
  const bool looks_short = static_cast<bool>(sampling::Dice::make(bare)), is_short = looks_short && !wanted;
  if (is_short) usual_dialect = dialect_name(Dialect::books);
  std::vector<Sense> senses = senses_of(text, wanted);
  if (!is_short) {
    for (Sense& sense : senses) look_at(sense);
    merge_alike(senses, have_same_odds);
  }
  const auto usual =
      std::ranges::find_if(senses, [&](const Sense& sense) { return sense.is_of(usual_dialect); });
  if (usual != senses.end()) {
    std::rotate(senses.begin(), usual, usual + 1);
  } else if (senses.size() > 1) {
    throw Error("the dice '{}' have {} meanings. Pass {}", text, senses.size() == 2 ? "two" : "several",
                offers(senses));
  }
  Sense& taken = senses.front();
  if (!taken.tree || !taken.flaw.empty()) throw Error("dice '{}': {}", text, taken.flaw);

  Meaning meaning{*std::move(taken.tree), "", ""};
  meaning.short_notation = is_short ? bare : in_short_notation(meaning.tree);
  if (!sampling::Dice::make(meaning.short_notation)) meaning.short_notation.clear();
  if (!looks_short || meaning.short_notation.empty() || senses.size() > 1)
    meaning.reading = fmt::format("The dice are read as {}.", in_words(meaning.tree));
  if (senses.size() > 1) meaning.reading += fmt::format(" Pass {}.", offers(std::span(senses).subspan(1)));
  return meaning;
}

}  // namespace oddsmith::notation
