#include "tools/cli/flags.h"

#include <fmt/format.h>

#include <stdexcept>

#include "oddsmith/io/numbers.h"

namespace oddsmith::cli {

Flag& Flags::add(std::string name, std::string value_name, std::string help,
                 std::function<void(const std::string&)> take) {
  flags_.push_back({std::move(name), std::move(value_name), std::move(help), std::move(take)});
  return flags_.back();
}

Flag& Flags::on(std::string name, bool& value, std::string help) {
  return add(std::move(name), "", std::move(help), [&value](const std::string&) { value = true; });
}

Flag& Flags::text(std::string name, std::string value_name, std::string& value, std::string help) {
  return add(std::move(name), std::move(value_name), std::move(help),
             [&value](const std::string& given) { value = given; });
}

Flag& Flags::list(std::string name, std::string value_name, std::vector<std::string>& values,
                  std::string help) {
  return add(std::move(name), std::move(value_name), std::move(help),
             [&values](const std::string& given) { values.push_back(given); })
      .repeatable();
}

Flag& Flags::count(std::string name, std::uint64_t& value, const std::string& help, std::uint64_t least,
                   std::uint64_t most) {
  return add(std::move(name), "N", fmt::format("{} (default {})", help, value),
             [&value, least, most](const std::string& given) {
               value = io::parse_count(given);
               if (value < least)
                 throw std::invalid_argument(fmt::format("{} is less than {}", given, least));
               if (value > most)
                 throw std::invalid_argument(fmt::format("{} is over the limit of {}", given, most));
             });
}

}  // namespace oddsmith::cli
