// The one check that a command can write what its table of options says it will, and lose nothing by it.
#pragma once

#include <filesystem>

#include "oddsmith/base/input.h"
#include "oddsmith/run/options.h"

namespace oddsmith::cli {

class Outputs {
 public:
  Outputs() = default;
  // `given` has the rows that were typed, and `batch_folder` is the command's own, if it has one. Throws if
  // an output cannot be written, or is another output or part of a batch folder.
  Outputs(const run::Options& given, const std::string& batch_folder);

  // Throws if it is an output. Every input is opened here before the work, whatever named it.
  Input open(const std::string& name) const;

 private:
  struct File {
    std::string name;  // as messages have it: "--html page.html"
    std::filesystem::path place;
  };

  void add(File file);

  std::vector<File> files_;
};

}  // namespace oddsmith::cli
