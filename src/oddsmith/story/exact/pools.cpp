#include "oddsmith/story/exact/pools.h"

#include <algorithm>

namespace oddsmith::story::exact {
namespace {

using formula::Precision;
using SiteUses = std::map<std::uint32_t, int>;

SiteUses site_uses(const Expr& tree) {
  SiteUses uses;
  formula::visit(tree, [&](const Expr& node) {
    if (formula::is_random(node.kind)) ++uses[node.site];
  });
  return uses;
}

// Arithmetic on one draw has as many results as the draw.
bool has_fewer_results(const Expr& node) {
  const auto drawn = std::ranges::count_if(node.args, [](const Expr& arg) { return rough_ways(arg) > 1; });
  const bool is_arithmetic = node.kind >= Kind::add && node.kind <= Kind::negate;
  return rough_ways(node) > 2 && drawn >= (is_arithmetic ? 2 : 1);
}

// Whether its value is all that the rest of the formula learns from it.
bool stands_alone(const Expr& tree, const SiteUses& in_formula) {
  const auto reaches_out = [](const Expr& node) {
    const bool draws_an_index = formula::is_term(node.kind) && formula::involves_chance(node);
    return node.kind == Kind::uniform || node.kind == Kind::normal || node.kind == Kind::draw ||
           node.precision.snap == Precision::Snap::check || draws_an_index;
  };
  return !has_node(tree, reaches_out) && std::ranges::all_of(site_uses(tree), [&](const auto& uses) {
    return in_formula.at(uses.first) == uses.second;
  });
}

void add_terms(const Expr& node, std::vector<Expr>& terms) {
  for (const Expr& arg : node.args) add_terms(arg, terms);
  if (formula::is_term(node.kind) && std::ranges::find(terms, node) == terms.end()) terms.push_back(node);
}

void extract_within(Expr& node, const SiteUses& in_formula, std::vector<Pool>& pools) {
  if (rough_ways(node) <= 2) return;
  const bool is_pool = has_fewer_results(node) && stands_alone(node, in_formula);
  std::vector<Expr> terms;
  if (is_pool) add_terms(node, terms);
  for (Expr& arg : node.args) extract_within(arg, in_formula, pools);
  if (!is_pool) return;
  // Being wide, the stand-in keeps any tail.
  Expr stand_in = {
      .kind = Kind::constant, .id = static_cast<int>(pools.size()), .precision = {Precision::Width::wide}};
  pools.push_back({std::exchange(node, std::move(stand_in)), std::move(terms)});
}

}  // namespace

double rough_ways(const Expr& tree) {
  constexpr double of_dice = 8, most = 1e6;
  double ways = tree.kind == Kind::roll || tree.kind == Kind::draw ? of_dice
                : tree.kind == Kind::chance                        ? 2
                                                                   : 1;
  for (const Expr& arg : tree.args) ways = std::min(ways * rough_ways(arg), most);
  return ways;
}

void extract_pools(Expr& tree, std::vector<Pool>& pools) { extract_within(tree, site_uses(tree), pools); }

}  // namespace oddsmith::story::exact
