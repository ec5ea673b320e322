// Where a user wrote something.
#pragma once

#include <cstdint>
#include <string>

namespace oddsmith {

struct Location {
  std::string file = {};     // or a flag, such as --given; empty if there is nowhere to point
  std::uint64_t line = 0;    // from 1; 0 for the file as a whole
  std::uint64_t column = 0;  // likewise

  // "tavern.toml:12:7", or as much of it as is known.
  std::string text() const;
  bool operator==(const Location&) const = default;
};

}  // namespace oddsmith
