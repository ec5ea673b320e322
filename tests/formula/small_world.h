#pragma once

#include "oddsmith/formula/evaluate.h"
#include "oddsmith/formula/parser.h"
#include "oddsmith/formula/pick.h"
#include "oddsmith/random/splitmix64.h"

namespace oddsmith::formula {

inline Vocabulary small_vocabulary() {
  Vocabulary names;
  for (const char* name : {"tension", "temper", "affection", "怒り"}) names.variables.add(name);
  names.arities = {0, 1, 2, 0};
  names.actors.add("fred");
  names.verbs.add("punch");
  names.verbs.add("walk away");
  names.tags.add("male");
  names.bags.add("crit");
  return names;
}

// Every name is 0.25, and each random call gets a new word.
class QuarterWorld : public Environment<float> {
 public:
  Evaluation<float> evaluation(std::string_view text) {
    return evaluate(parse_formula(text, names_, {}), *this);
  }
  float operator()(std::string_view text) { return evaluation(text).value.head; }

  Number<float> look_up(const Expr& /*term*/) override { return 0.25F; }
  float random_pick(std::uint32_t site, std::span<const float> weights) override {
    return static_cast<float>(pick(weights, random_word(site, 0), [&] { return random_word(site, 0); }));
  }
  std::uint32_t random_word(std::uint32_t /*site*/, std::uint32_t /*round*/) override {
    return static_cast<std::uint32_t>(random_());
  }

 private:
  Vocabulary names_ = small_vocabulary();
  SplitMix64 random_{1};
};

}  // namespace oddsmith::formula
