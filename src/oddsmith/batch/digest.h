// XXH3's 128 bits as 32 hex digits, as `xxh128sum` prints them. They guard against accidents, not forgery.
#pragma once

#include <string>
#include <string_view>

namespace oddsmith::batch {

std::string digest(std::string_view bytes);
std::string digest_of_file(const std::string& path);

}  // namespace oddsmith::batch
