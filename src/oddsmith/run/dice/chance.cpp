#include "oddsmith/run/dice/chance.h"

#include "oddsmith/base/error.h"

namespace oddsmith::run {
namespace {

Options count_options(ChanceRequest::Count& asked, const std::string& prefix, const std::string& subject) {
  return {value(prefix + "at-least", "K", asked.at_least, parse_count, subject + " is K or more"),
          value(prefix + "at-most", "K", asked.at_most, parse_count, subject + " is K or less"),
          value(prefix + "exactly", "K", asked.exactly, parse_count, subject + " is K"),
          value(prefix + "p", "P", asked.chance, parse_probability,
                "Its chance in each trial, such as 1/6 or 5%")};
}

dice::CountRange count_range(const ChanceRequest::Count& asked, std::string_view prefix) {
  const auto& [at_least, at_most, exactly, chance] = asked;
  if (!chance || exactly.has_value() == (at_least || at_most))
    throw Error("give {0}p and either {0}exactly, or {0}at-least, {0}at-most or both", prefix);
  if (exactly) return {*chance, *exactly, *exactly};
  if (at_least && at_most && *at_least > *at_most) {
    throw Error(
        "{0}at-least {1} is above {0}at-most {2}; a second count takes --and-at-least or --and-at-most",
        prefix, *at_least, *at_most);
  }
  return {*chance, at_least.value_or(0), at_most.value_or(UINT64_MAX)};
}

}  // namespace

Options ChanceRequest::options() {
  return {value("--of", "N", trials, parse_count, "The number of trials").required(),
          count_options(first, "--", "The count"),
          count_options(second, "--and-", "A second count of the same trials"),
          value("--both", "P", both, parse_probability, "The chance that one trial counts for both")
              .by_default("0")};
}

ChanceResult perform(const ChanceRequest& request, const Host& /*host*/) {
  dice::ChanceQuestion question{
      .trials = request.trials, .first = count_range(request.first, "--"), .both = request.both.value_or(0)};
  const auto& [at_least, at_most, exactly, chance] = request.second;
  if (at_least || at_most || exactly || chance || request.both)
    question.second = count_range(request.second, "--and-");
  return {question, dice::chance(question)};
}

}  // namespace oddsmith::run
