// Reads SweepWeave's script trees, and those of the dialects in public files, as formula trees.
#pragma once

#include "oddsmith/io/sweepweave/import.h"
#include "oddsmith/io/sweepweave/pointers.h"

namespace oddsmith::io::sweepweave {

inline constexpr int max_script_depth = 400;  // each term of a sum counts as a level
inline constexpr std::size_t max_repeated_elements = 1'000'000;

class Scripts {
 public:
  Scripts(Pointers& pointers, Journal& journal, Nudge nudge)
      : pointers_(pointers), journal_(journal), nudge_(nudge) {}

  // The script at `key`. One that is absent is `if_absent`, and one that cannot be read is 0, or false.
  Expr read(const Json& owner, const char* key, float if_absent);
  // A slot and its new value; nothing for an effect that cannot be read.
  std::optional<std::pair<int, Expr>> read_effect(const Json& effect);

 private:
  // These give nothing, and note a repair, for an element that SweepWeave would drop.
  std::optional<Expr> element(const Json& json, int depth);
  std::optional<Expr> pointer(const Json& json, const std::string& type);
  std::optional<Expr> operation(const Json& json, const std::string& type, int depth);
  std::nullopt_t dropped(const std::string& what);

  Expr constant(double value);
  Kind comparison(const Json& json);
  Expr all_equal(std::vector<Expr> operands);

  Pointers& pointers_;
  Journal& journal_;
  Nudge nudge_;
  bool compares_text_ = false;  // within Equals, where each different text stands as a number
  Names texts_;
  std::size_t repeated_elements_ = 0;
};

}  // namespace oddsmith::io::sweepweave
