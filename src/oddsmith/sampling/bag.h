// A shuffle bag: tokens are drawn at random until none is left, and then all go back in. Each draw is one
// step of the Fisher-Yates shuffle, so it is O(1) even at a refill, and never allocates.
//
//   auto critical = *Bag::make({4, 1});  // four tokens of item 0, one of item 1
//   auto pieces = *TokenBag<char>::make({'I', 'O', 'T', 'S', 'Z', 'J', 'L'}, Refill::no_repeat);
//   const char piece = pieces.draw(random);
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "oddsmith/random/uniform.h"
#include "oddsmith/sampling/weights.h"

namespace oddsmith::sampling {

enum class Refill {
  any,
  no_repeat,  // a refilled bag never starts with the item that ended the last one
};

class Bag {
 public:
  using State = std::vector<std::uint64_t>;  // how many tokens remain, then every token in its place

  static constexpr std::size_t max_tokens = 16'777'216;

  // counts[i] tokens of item i.
  static Result<Bag> make(const Weights& counts, Refill refill = Refill::any) {
    const std::vector<double>& values = counts.values;
    if (auto error = check_weights(values)) return *error;
    for (std::size_t item = 0; item < values.size(); ++item) {
      if (values[item] == std::floor(values[item])) continue;
      return Error{bad_value("count", values[item], "is not a whole number").cause, item};
    }
    const double total = std::accumulate(values.begin(), values.end(), 0.0);
    if (total > max_tokens) return bad_value("number of tokens", total, "is over the limit of 16,777,216");
    if (refill == Refill::no_repeat && total == *std::max_element(values.begin(), values.end())) {
      return Error{"a bag of one item cannot avoid a repeat"};
    }
    std::vector<std::uint32_t> tokens;
    tokens.reserve(static_cast<std::size_t>(total));
    for (std::uint32_t item = 0; item < values.size(); ++item) {
      tokens.insert(tokens.end(), static_cast<std::size_t>(values[item]), item);
    }
    return Bag(std::move(tokens), refill);
  }

  std::size_t size() const { return tokens_.size(); }
  std::size_t remaining() const { return remaining_; }

  template <class Generator>
  std::size_t draw(Generator& generator) {
    const bool is_refilled = remaining_ == 0;
    const std::uint32_t count = is_refilled ? static_cast<std::uint32_t>(size()) : remaining_;
    auto place = static_cast<std::size_t>(uniform_below(generator, count));
    if (refill_ == Refill::no_repeat && is_refilled) {
      // The last token drawn lies in front. This takes under `size()` redraws on average, once a bag.
      while (tokens_[place] == tokens_[0]) place = static_cast<std::size_t>(uniform_below(generator, count));
    }
    const std::uint32_t token = tokens_[place];
    tokens_[place] = std::exchange(tokens_[count - 1], token);
    remaining_ = count - 1;
    return token;
  }

  // Puts every token back now, with no memory of the last draw.
  void refill() { remaining_ = static_cast<std::uint32_t>(size()); }

  State state() const {
    State words(size() + 1, remaining_);
    std::copy(tokens_.begin(), tokens_.end(), words.begin() + 1);
    return words;
  }

  // Refuses the state of a bag that holds other tokens.
  [[nodiscard]] bool set_state(const State& words) {
    if (words.size() != size() + 1 || words[0] > size()) return false;
    if (sorted_tokens(words) != sorted_tokens(state())) return false;
    for (std::size_t i = 0; i < size(); ++i) tokens_[i] = static_cast<std::uint32_t>(words[i + 1]);
    remaining_ = static_cast<std::uint32_t>(words[0]);
    return true;
  }

 private:
  Bag(std::vector<std::uint32_t> tokens, Refill rule)
      : tokens_(std::move(tokens)), remaining_(static_cast<std::uint32_t>(tokens_.size())), refill_(rule) {}

  static State sorted_tokens(State words) {
    words.erase(words.begin());
    std::sort(words.begin(), words.end());
    return words;
  }

  std::vector<std::uint32_t> tokens_;  // those still in the bag come first
  std::uint32_t remaining_;
  Refill refill_;
};

// A bag made from a list of tokens of any type that has ==. Equal tokens are one item.
template <class Token>
class TokenBag : private Bag {
 public:
  using Bag::refill;
  using Bag::remaining;
  using Bag::set_state;
  using Bag::size;
  using Bag::State;
  using Bag::state;

  // O(tokens × distinct tokens).
  static Result<TokenBag> make(const std::vector<Token>& tokens, Refill rule = Refill::any) {
    std::vector<Token> items;
    std::vector<std::size_t> counts;
    for (const Token& token : tokens) {
      const auto item =
          static_cast<std::size_t>(std::find(items.begin(), items.end(), token) - items.begin());
      if (item == items.size()) {
        items.push_back(token);
        counts.push_back(0);
      }
      ++counts[item];
    }
    auto bag = Bag::make(counts, rule);
    if (!bag) return bag.error();
    return TokenBag(*std::move(bag), std::move(items));
  }

  template <class Generator>
  typename std::vector<Token>::const_reference draw(Generator& generator) {
    return std::as_const(items_)[Bag::draw(generator)];
  }

 private:
  TokenBag(Bag bag, std::vector<Token> items) : Bag(std::move(bag)), items_(std::move(items)) {}

  std::vector<Token> items_;
};

}  // namespace oddsmith::sampling
