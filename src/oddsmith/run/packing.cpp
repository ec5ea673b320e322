#include "oddsmith/run/packing.h"

#include "oddsmith/base/error.h"
#include "oddsmith/base/varint.h"

namespace oddsmith::run {

void Packer::put_number(std::uint64_t number) { put_varint(bytes, number); }

void Unpacker::expect(bool holds) {
  if (!holds) throw Error("its contents do not fit the job");
}

std::uint64_t Unpacker::get_number() {
  std::uint64_t number = 0;
  for (std::size_t used = 0;; ++used) {
    expect(used < rest_.size() && 7 * used < 64);
    const auto byte = static_cast<unsigned char>(rest_[used]);
    number |= std::uint64_t{byte & 0x7fU} << 7 * used;
    if (byte < 0x80) {
      rest_.remove_prefix(used + 1);
      return number;
    }
  }
}

// An item takes a byte at least.
std::size_t Unpacker::get_size() {
  const std::uint64_t size = get_number();
  expect(size <= rest_.size());
  return size;
}

void Unpacker::get(std::string& text) {
  const std::size_t size = get_size();
  text = rest_.substr(0, size);
  rest_.remove_prefix(size);
}

}  // namespace oddsmith::run
