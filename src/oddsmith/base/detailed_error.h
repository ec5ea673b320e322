// An Error with lines below it. Any other line break in a message came with a user's text, so a front end
// shows only these as lines.
#pragma once

#include "oddsmith/base/error.h"

namespace oddsmith {

class DetailedError : public Error {
 public:
  DetailedError(const std::string& cause, std::string details, Location location = {})
      : Error(std::move(location), cause + "\n" + details), details_(std::move(details)) {}

  // what() is these two, with a line break between them.
  std::string_view first_line() const {
    const std::string_view whole = what();
    return whole.substr(0, whole.size() - details_.size() - 1);
  }
  const std::string& details() const { return details_; }

 private:
  std::string details_;
};

}  // namespace oddsmith
