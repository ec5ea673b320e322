// What the page asks for, as the words of a command. They fill a request through its table of options, and
// they are the command that the author can copy, so the two cannot disagree.
#pragma once

#include "oddsmith/run/options.h"
#include "workbench/engine/files.h"

namespace oddsmith::workbench {

class Words {
 public:
  // From {"story": path, "flags": [[name, value], ...]}.
  explicit Words(const Json& call);

  const std::string& story() const { return story_; }
  Words without(const std::string& flag) const;
  // In place of any value that the flag has.
  Words with(const std::string& flag, const std::string& value) const;

  template <class Request>
  Request request() const {
    Request filled;
    fill(filled.options());
    return filled;
  }
  // "oddsmith threadtest tavern.toml --set tiring=0.25"
  std::string command(const std::string& name) const;

  bool operator==(const Words&) const = default;

 private:
  void fill(const run::Options& options) const;

  std::string story_;
  std::vector<std::pair<std::string, std::string>> flags_;
};

}  // namespace oddsmith::workbench
