// The plain player's call stack. Each choice has a copy, so copies share all but their last frame.
#pragma once

#include <memory>

#include "oddsmith/ink/play.h"

namespace oddsmith::ink::plain {

class Calls {
 public:
  struct Call {
    Frame frame = Frame::story;
    Address return_to = nowhere;
    std::vector<std::pair<int, Value>> temps = {};  // by name
  };
  // Maps each shared part to its copy, so that it is renumbered once.
  using Renumbered = std::map<std::shared_ptr<Calls>, std::shared_ptr<Calls>>;

  Calls() = default;
  Calls(const Calls&) = default;
  Calls(Calls&&) = default;
  Calls& operator=(const Calls&) = default;
  Calls& operator=(Calls&&) = default;
  ~Calls();

  Call last;

  std::size_t depth() const { return depth_; }
  // Null at depth 0.
  const Calls* outer() const { return outer_.get(); }
  void push(Frame frame, Address return_to);
  void pop() { *this = Calls(*outer_); }
  // No longer shared, so that it can be changed.
  Call& own_call_at(std::size_t depth);
  void renumber(const std::function<void(Value&)>& keep, Renumbered& done);

 private:
  std::size_t depth_ = 0;
  std::shared_ptr<Calls> outer_;
};

}  // namespace oddsmith::ink::plain
