#include "oddsmith/formula/tree.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

#include "oddsmith/base/error.h"
#include "oddsmith/simd/draws.h"

namespace oddsmith::formula {

std::span<const Function> functions() {
  static constexpr Function all[] = {
      {"if", Kind::if_else, 3, 3, "if(condition, a, b)"},
      {"is", Kind::is, 2, 2, "is(actor, tag)"},
      {"abs", Kind::abs, 1, 1, "abs(x)"},
      {"min", Kind::min, 1, SIZE_MAX, "min(a, b, ...)"},
      {"max", Kind::max, 1, SIZE_MAX, "max(a, b, ...)"},
      {"clamp", Kind::clamp, 3, 3, "clamp(x, low, high)"},
      {"floor", Kind::floor, 1, 1, "floor(x)"},
      {"sqrt", Kind::sqrt, 1, 1, "sqrt(x)"},
      {"exp", Kind::exp, 1, 1, "exp(x)"},
      {"log", Kind::log, 1, 1, "log(x)"},
      {"pow", Kind::pow, 2, 2, "pow(x, y)"},
      {"bsum", Kind::bsum, 2, 2, "bsum(a, b)"},
      {"bdiff", Kind::bdiff, 2, 2, "bdiff(a, b)"},
      {"bproduct", Kind::bproduct, 2, 2, "bproduct(a, b)"},
      {"blend", Kind::blend, 3, 3, "blend(x, y, weight)"},
      {"nudge", Kind::nudge, 2, 2, "nudge(x, by)"},
      {"compensatory", Kind::compensatory, 2, 3, "compensatory(a, b) or compensatory(a, b, weight)"},
      {"crucial", Kind::crucial, 2, 3, "crucial(a, b) or crucial(a, b, weight)"},
      {"uniform", Kind::uniform, 2, 2, "uniform(low, high)"},
      {"normal", Kind::normal, 2, 2, "normal(mean, deviation)"},
      {"chance", Kind::chance, 1, 1, "chance(p)"},
      {"roll", Kind::roll, 2, 2, "roll(dice, sides)"},
      {"draw", Kind::draw, 1, 1, "draw(bag)"},
      {"count", Kind::count, 1, 3, "count(verb) or count(verb, subject, object)"},
      {"happened", Kind::happened, 1, 3, "happened(verb) or happened(verb, subject, object)"},
      {"since", Kind::since, 1, 3, "since(verb) or since(verb, subject, object)"},
  };
  return all;
}

void check_site_count(std::uint32_t sites) {
  // A pair's start takes four sites for each of its own.
  static_assert(4 * max_sites < simd::DrawAddress::site_limit);
  if (sites > max_sites)
    throw Error("over the limit of {} variables, or random calls in one verb", max_sites);
}

void number_sites(Expr& tree, std::uint32_t& next_site) {
  std::map<std::uint32_t, std::uint32_t> sites;
  visit(tree, [&](Expr& node) {
    if (!is_random(node.kind)) return;
    const auto [entry, is_new] = sites.try_emplace(node.site, next_site);
    node.site = entry->second;
    if (is_new) next_site += node.kind == Kind::roll ? 4 : 1;  // Four dice share one call of the generator.
  });
  check_site_count(next_site);
}

Sort sort_of(const Expr& tree, const Vocabulary& names) {
  switch (tree.kind) {
    case Kind::number: return std::max(tree.id, amount_sort);
    case Kind::variable: return names.sort_of(tree.id);
    case Kind::actor:
    case Kind::best: return actor_sort;
    case Kind::if_else: {
      const Sort first = sort_of(tree.args[1], names);
      return first == sort_of(tree.args[2], names) ? first : amount_sort;
    }
    default: return amount_sort;
  }
}

std::string actor_text(int actor, const Vocabulary& names) {
  static constexpr std::array words = {"self", "subject", "object", "target", "other", "any", "…", "…"};
  if (actor < 0) return words.at(-1 - actor);
  return actor < names.actors.size() ? names.actors[actor] : "null";
}

std::string term_text(const Expr& term, const Vocabulary& names) {
  std::vector<std::string> actors;
  actors.reserve(term.args.size());
  for (const Expr& index : term.args) {
    actors.push_back(index.kind == Kind::actor      ? actor_text(index.id, names)
                     : index.kind == Kind::variable ? term_text(index, names)
                                                    : "…");
  }
  if (term.kind == Kind::events) return "events";
  if (term.kind == Kind::constant) return names.constants[term.id];
  if (term.kind == Kind::variable) {
    const std::string& name = names.variables[term.id];
    return actors.empty() ? name : fmt::format("{}[{}]", name, fmt::join(actors, ", "));
  }
  const std::string_view function = std::ranges::find(functions(), term.kind, &Function::kind)->name;
  if (term.kind == Kind::is) return fmt::format("is({}, {})", actors[0], names.tags[term.id]);
  const std::string verb = term.id == who::any ? "any" : names.verbs[term.id];
  if (term.args[0].id == who::any && term.args[1].id == who::any)
    return fmt::format("{}({})", function, verb);
  return fmt::format("{}({}, {})", function, verb, fmt::join(actors, ", "));
}

}  // namespace oddsmith::formula
