#include "oddsmith/base/input.h"

#include <fmt/format.h>

#include <array>
#include <stdexcept>

namespace oddsmith {

std::string Input::read_all(std::size_t max_bytes) const {
  std::string bytes;
  std::array<char, 1 << 16> buffer{};
  for (std::size_t got = buffer.size(); got == buffer.size();) {
    got = read(buffer.data(), buffer.size());
    bytes.append(buffer.data(), got);
    if (bytes.size() > max_bytes)
      throw std::runtime_error(fmt::format("{} is larger than the limit of {} bytes", name, max_bytes));
  }
  return bytes;
}

}  // namespace oddsmith
