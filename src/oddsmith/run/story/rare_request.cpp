#include "oddsmith/run/story/rare_request.h"

#include "oddsmith/base/error.h"
#include "oddsmith/threads/claims.h"
#include "oddsmith/threads/terrain.h"

namespace oddsmith::run {

Options RareRequest::options() {
  return {value("--rare", "OUTCOME", outcome, std::identity(),
                "Also estimate the chance of this outcome, however small"),
          value("--progress", "FORMULA", progress, std::identity(),
                "A hint for --rare: a number that shows how near a thread has come")
              .by_default("found from the story")};
}

std::optional<rare::Question> RareRequest::question(const threads::Playable& story) const {
  if (progress && !outcome) throw Error("--progress has no effect without --rare");
  if (!outcome) return std::nullopt;
  if (progress && progress->empty()) throw Error("--progress needs a formula");
  std::vector<std::string> measures;
  rare::Question question = {
      within({}, "--rare", [&] { return threads::parse_subject(*outcome, story.outline(), measures); }),
      progress.value_or("")};
  if (question.goal.measure)
    throw Error("--rare takes an outcome, such as an ending's name or threadkiller, and not '{}'", *outcome);
  // So that a mistake in the formula shows before any thread is played.
  if (progress) story.terrain(0, question.goal, question.progress);
  return question;
}

}  // namespace oddsmith::run
