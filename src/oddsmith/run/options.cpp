#include "oddsmith/run/options.h"

#include "oddsmith/base/error.h"

namespace oddsmith::run {

Option&& Option::then(std::function<void()> next) && {
  take = [first = take, next = std::move(next)](const std::string& given) { first(given), next(); };
  return std::move(*this);
}

std::string Option::full_help() const {
  return help + (default_text.empty() ? "" : " (default " + default_text + ")") +
         (is_repeatable && name.starts_with('-') ? ". Repeatable" : "");
}

bool Option::prints() const {
  return writes == Writes::standard_output || (writes == Writes::file && *output == "-");
}

Options::Options(std::initializer_list<Options> parts) {
  for (const Options& part : parts) insert(end(), part.begin(), part.end());
}

Option text(std::string name, std::string value_name, std::string& field, std::string help) {
  return value(std::move(name), std::move(value_name), field, std::identity(), std::move(help));
}

Option texts(std::string name, std::string value_name, std::vector<std::string>& field, std::string help) {
  return values(std::move(name), std::move(value_name), field, std::identity(), std::move(help));
}

Option input(std::string name, std::string value_name, std::string& field, std::string help) {
  Option row = text(std::move(name), std::move(value_name), field, std::move(help));
  row.is_input = true;
  return row;
}

Option output(std::string name, std::string value_name, std::string& field, std::string help,
              Option::Writes writes) {
  const auto parse = [](const std::string& given) {
    if (given.empty() || given.starts_with("--")) throw Error("needs a name to write to");
    return given;
  };
  Option row = value(std::move(name), std::move(value_name), field, parse, std::move(help));
  row.writes = writes;
  row.output = &field;
  return row;
}

std::uint64_t parse_count_within(std::string_view given, std::uint64_t least, std::uint64_t most) {
  const std::uint64_t number = parse_count(given);
  if (most <= UINT8_MAX && (number < least || number > most))
    throw Error("{} is not from {} to {}", given, least, most);
  if (number < least) throw Error("{} is less than {}", given, least);
  if (number > most) throw Error("{} is over the limit of {}", given, most);
  return number;
}

Option seed_option(std::uint64_t& seed) {
  return count("--seed", seed, "The same seed gives the same result anywhere");
}

}  // namespace oddsmith::run
