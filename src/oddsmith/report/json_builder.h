// Takes the pieces that a JsonWriter takes and makes a tree of them, so that one function can give either.
#pragma once

#include "oddsmith/report/json.h"

namespace oddsmith::report {

class JsonBuilder {
 public:
  explicit JsonBuilder(Json& root) : next_(&root) {}

  void open(char bracket) {
    constexpr std::size_t usual_members = 4;  // An object that grows copies all that it holds.
    *next_ = bracket == '{' ? Json::object() : Json::array();
    if (bracket == '{') next_->get_ref<Json::object_t&>().reserve(usual_members);
    open_.push_back(next_);
  }
  void close(char /*bracket*/) { open_.pop_back(); }
  JsonBuilder& key(std::string_view name) {
    next_ = &open_.back()->get_ref<Json::object_t&>().emplace_back(name, nullptr).second;
    return *this;
  }
  JsonBuilder& item() {
    next_ = &open_.back()->emplace_back();
    return *this;
  }

  void string(std::string_view value) { *next_ = value; }
  void count(std::uint64_t value) { *next_ = value; }
  void number(double value) { *next_ = value; }

 private:
  Json* next_;
  std::vector<Json*> open_;
};

}  // namespace oddsmith::report
