#include "oddsmith/report/dice/chance.h"

#include <fmt/format.h>

#include <algorithm>

#include "oddsmith/report/text/text.h"

namespace oddsmith::report {
namespace {

std::string count_range_words(std::uint64_t trials, const dice::CountRange& range) {
  const std::string count = range.at_least == range.at_most ? "Exactly " + grouped(range.at_most)
                            : range.at_least == 0     ? "At most " + grouped(std::min(range.at_most, trials))
                            : range.at_most >= trials ? "At least " + grouped(range.at_least)
                                                      : fmt::format("From {} to {}", grouped(range.at_least),
                                                                    grouped(range.at_most));
  return fmt::format("{} of {} at {} each (about {:.6g} expected)", count, grouped(trials),
                     percent(range.chance), range.chance * static_cast<double>(trials));
}

std::string chance_words(double chance) {
  if (chance < 1e-300) return "0, or under 1e-300";
  return fmt::format("{:.7g}, or {}", chance, chance > 0.5 ? percent(chance) : one_in(chance));
}

Json count_range_json(std::uint64_t trials, const dice::CountRange& range, double chance) {
  return {{"p", range.chance},
          {"at_least", range.at_least},
          {"at_most", std::min(range.at_most, trials)},
          {"probability", ten_digits(chance)}};
}

}  // namespace

std::string chance_text(const run::ChanceResult& run) {
  const auto& [question, answer] = run;
  std::string text =
      fmt::format("{}: {}\n", count_range_words(question.trials, question.first), chance_words(answer.first));
  if (!question.second) return text;
  text += fmt::format("{}: {}\n", count_range_words(question.trials, *question.second),
                      chance_words(answer.second));
  const std::string overlap =
      question.both == 0 ? "no trial counts" : fmt::format("{} of trials count", percent(question.both));
  return text + fmt::format("Both, if {} for both: {}\n", overlap, chance_words(answer.probability)) +
         "Counts picked after seeing the rolls look rarer than they are; `oddsmith audit` allows for that.\n";
}

Json chance_json(const run::ChanceResult& run) {
  const auto& [question, answer] = run;
  Json json = json_document("chance");
  json["probability"] = ten_digits(answer.probability);
  json["of"] = question.trials;
  json["counts"].push_back(count_range_json(question.trials, question.first, answer.first));
  if (question.second) {
    json["counts"].push_back(count_range_json(question.trials, *question.second, answer.second));
    json["both"] = question.both;
  }
  return json;
}

}  // namespace oddsmith::report
