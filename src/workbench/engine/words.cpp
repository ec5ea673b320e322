#include "workbench/engine/words.h"

#include "oddsmith/base/error.h"
#include "oddsmith/batch/shell.h"

namespace oddsmith::workbench {

Words::Words(const Json& call) : story_(call.at("story")) {
  if (story_.starts_with('-')) story_.insert(0, "./");
  for (const Json& flag : call.at("flags")) flags_.emplace_back(flag.at(0), flag.at(1));
}

Words Words::without(const std::string& flag) const {
  Words changed = *this;
  std::erase_if(changed.flags_, [&flag](const auto& given) { return given.first == flag; });
  return changed;
}

Words Words::with(const std::string& flag, const std::string& value) const {
  Words changed = without(flag);
  changed.flags_.emplace_back(flag, value);
  return changed;
}

void Words::fill(const run::Options& options) const {
  const auto take = [&options](const std::string& name, const std::string& value) {
    const auto row = std::ranges::find(options, name, &run::Option::name);
    if (row == options.end()) throw std::logic_error("this command has no " + name);
    within(Location{name}, "", [&] { row->take(value); });
  };
  take("WORLD", story_);
  for (const auto& [name, value] : flags_) take(name, value);
}

std::string Words::command(const std::string& name) const {
  std::vector<std::string> words = {"oddsmith", name, story_};
  for (const auto& [flag, value] : flags_) {
    if (value.starts_with('-')) {
      words.push_back(fmt::format("{}={}", flag, value));
    } else {
      words.insert(words.end(), {flag, value});
    }
  }
  return batch::shell_words(words);
}

}  // namespace oddsmith::workbench
