#include "oddsmith/base/error.h"

#include "oddsmith/base/printable.h"

namespace oddsmith {
namespace {

std::string lead_in(const Location& location, std::string_view part) {
  return (location.file.empty() ? "" : location.text() + ": ") +
         (part.empty() ? "" : fmt::format("in {}: ", part));
}

}  // namespace

std::string Location::text() const {
  std::string name = printable(file);
  if (line == 0) return name;
  return column == 0 ? fmt::format("{}:{}", name, line) : fmt::format("{}:{}:{}", name, line, column);
}

Error::Error(Location location, std::string message)
    : std::invalid_argument(message), location_(std::move(location)), message_(std::move(message)) {
  write_text();
}

void Error::add_context(Location location, std::string_view part) {
  if (location_.file.empty()) {
    // A reader of rows may know its line but not its file.
    location_ = location_.line == 0 ? std::move(location) : Location{location.file, location_.line};
    message_.insert(0, lead_in({}, part));
  } else if (location.file != location_.file || location.line != 0 || !part.empty()) {
    trail_.insert(trail_.begin(), {std::move(location), std::string(part)});
  }
  write_text();
}

void Error::write_text() {
  text_.clear();
  for (const auto& [location, part] : trail_) text_ += lead_in(location, part);
  text_ += lead_in(location_, "") + message_;
}

}  // namespace oddsmith
