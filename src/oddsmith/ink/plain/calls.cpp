#include "oddsmith/ink/plain/calls.h"

namespace oddsmith::ink::plain {

// One at a time, as the depth may be too much for recursion.
Calls::~Calls() {
  while (outer_.use_count() == 1) outer_ = std::shared_ptr<Calls>(std::move(outer_->outer_));
}

void Calls::push(Frame frame, Address return_to) {
  auto outer = std::make_shared<Calls>(std::move(*this));
  last = {frame, return_to};
  depth_ = outer->depth_ + 1;
  outer_ = std::move(outer);
}

Calls::Call& Calls::own_call_at(std::size_t depth) {
  Calls* calls = this;
  for (; calls->depth_ > depth; calls = calls->outer_.get()) {
    if (calls->outer_.use_count() > 1) calls->outer_ = std::make_shared<Calls>(*calls->outer_);
  }
  return calls->last;
}

void Calls::renumber(const std::function<void(Value&)>& keep, Renumbered& done) {
  for (Calls* calls = this;; calls = calls->outer_.get()) {
    for (auto& [name, value] : calls->last.temps) keep(value);
    if (!calls->outer_) return;
    const auto [copy, is_new] = done.try_emplace(calls->outer_);
    if (is_new) copy->second = std::make_shared<Calls>(*calls->outer_);
    calls->outer_ = copy->second;
    if (!is_new) return;
  }
}

}  // namespace oddsmith::ink::plain
