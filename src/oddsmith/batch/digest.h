// XXH3's 128 bits as 32 hex digits, as `xxh128sum` prints them. They guard against accidents, not forgery.
#pragma once

#include <memory>
#include <string>
#include <string_view>

struct XXH3_state_s;

namespace oddsmith::batch {

// Of bytes that come in parts.
class Digest {
 public:
  Digest();
  void add(std::string_view bytes);
  std::string text() const;

 private:
  std::shared_ptr<XXH3_state_s> state_;
};

std::string digest(std::string_view bytes);
std::string digest_of_file(const std::string& path);

}  // namespace oddsmith::batch
