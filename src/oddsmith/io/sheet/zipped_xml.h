// The XML parts of a zip file that is in memory, as libzip and Expat read them. A part is never held whole.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

struct zip;

namespace oddsmith::io {

inline constexpr std::uint64_t max_zipped_part_bytes = std::uint64_t{1} << 30;  // unpacked

// Names have no namespace prefix.
struct XmlElement {
  std::string name;
  std::vector<std::pair<std::string, std::string>> attributes;
  std::string text;

  // Empty if there is no such attribute.
  std::string_view operator[](std::string_view attribute) const;
};

// Failures throw std::runtime_error.
class ZippedXml {
 public:
  using Visit = std::function<void(const XmlElement&, std::string_view parent)>;

  // The bytes must outlive it.
  explicit ZippedXml(std::string_view bytes);

  // Visits each element of a part when it ends.
  void walk(const std::string& part, const Visit& visit) const;

 private:
  std::shared_ptr<zip> zip_;
};

}  // namespace oddsmith::io
