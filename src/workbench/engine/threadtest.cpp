#include "workbench/engine/threadtest.h"

namespace oddsmith::workbench {

Threadtest::Threadtest(Words words, run::StoryFile file, const run::Host& host)
    : words_(std::move(words)),
      request_(words_.request<run::ThreadtestRequest>()),
      loaded_(request_.load(std::move(file), host)),
      planned_(request_.samples ? *request_.samples : loaded_.story->usual_threads()) {
  for (const run::PlayerRequest& wanted : loaded_.players) {
    found_->emplace(std::pair(wanted.style.text, 0), wanted.find(loaded_.story, seed(), {}).value());
    if (wanted.has_aim() && !request_.samples) planned_ = std::min(planned_, story().usual_threads());
  }
}

const threads::Playable& Threadtest::story() const {
  return *(found_->empty() ? loaded_.story : found_->begin()->second.story);
}

std::unique_ptr<run::StoryWork> Threadtest::work(std::uint64_t threads, Detail detail) const {
  run::StoryWork::Plan plan = request_.plan();
  plan.samples = threads;
  plan.with_details = detail != Detail::figures;
  if (detail != Detail::all) plan.watching = {0, false};
  return run::threadtest_work(loaded_, plan, found_);
}

}  // namespace oddsmith::workbench
