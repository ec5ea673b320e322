// A route: the answer to each question that a thread asks of its player or of chance, in order.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace oddsmith::routes {

using Answer = std::uint64_t;

// It has two or more answers, from 0 up, and a thread can give any of them.
struct Question {
  // Of a chance, 0 is the likelier side.
  enum class Kind { pick, chance, amount, continuous };
  // A continuous draw is answered with a place on this scale, above 0.
  static constexpr Answer scale = 1U << 24;

  Answer count = 0;
  Kind kind = Kind::pick;
  double low = 0, step = 1;  // of the last two: an answer stands for about low + step * answer

  std::span<const Answer> hints = {};  // of a pick among many: those most worth a try

  static Question continuous(double low, double high) {
    return {scale, Kind::continuous, low, (high - low) / scale};
  }
  bool is_number() const { return kind >= Kind::amount; }
  bool is_continuous() const { return kind == Kind::continuous; }
  // The one that a route writes as 0.
  Answer plainest() const { return is_continuous() ? scale / 2 : 0; }
  // As a route holds it. The rounder a place on the scale, the smaller its code.
  Answer code_of(Answer answer) const;
  Answer answer_of(Answer code) const;
};

class Answerer {
 public:
  virtual ~Answerer() = default;

  virtual Answer answer(const Question& question) = 0;
  // A walk tells it where the questions of each event begin, the pick of that event among them.
  virtual void begin_event() {}
};

struct Route {
  std::uint32_t events = 0;
  std::vector<Answer> codes = {};  // those that are left off the end are 0
  std::uint32_t check = 0;         // of the events that it plays

  // "9-ba3Dc-k7f": the events, the codes with how often each repeats, and the check.
  std::string text() const;
  // Throws Error.
  static Route parse(std::string_view text);
  // Of a thread whose events have these names.
  static std::uint32_t check_of(std::span<const std::string> events);
};

}  // namespace oddsmith::routes
