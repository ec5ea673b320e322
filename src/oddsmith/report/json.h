// The pieces that every command's JSON shares.
#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace oddsmith::report {

using Json = nlohmann::ordered_json;

struct JsonMember {
  std::string_view key;
  mutable Json value;  // so that it can be moved out of a list
};

// For many objects, or large ones: Json's own braces make an array of each member first, and an object that
// grows copies all that it holds. The keys must differ.
Json json_object(std::initializer_list<JsonMember> members);

// {"format": 1, "command": ...}, for the caller to add to.
Json json_document(std::string_view command);

double rounded_to_digits(double value, int significant);

// Rounds to 10 significant digits, which hides the last bits in which maths libraries differ.
double ten_digits(double value);

// {"name", "count", "share", "ci": [low, high]}, with a 95% interval.
Json share_json(std::string_view name, std::uint64_t count, std::uint64_t total);

// With a final newline.
std::string json_text(const Json& json);

}  // namespace oddsmith::report
