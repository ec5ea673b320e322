// Bytes that a user gave, wherever they are kept. os::open_file makes one from a path.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace oddsmith {

struct Input {
  std::string name;  // what messages call it
  // Fills the buffer; fewer bytes than `size` means that the input has ended.
  std::function<std::size_t(void* buffer, std::size_t size)> read;

  // Throws std::runtime_error past `max_bytes`, without reading the rest.
  std::string read_all(std::size_t max_bytes) const;
};

}  // namespace oddsmith
