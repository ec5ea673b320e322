// Runs programs as a user would, and finds the files that tests read.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace oddsmith::test {

struct Finished {
  int status = 0;  // 128 + the signal, if one ended it
  std::string out;
  std::string err;
};

// No shell is involved; arguments[0] is looked up on PATH.
Finished run_program(const std::vector<std::string>& arguments, std::string_view input = "");
Finished run_oddsmith(std::vector<std::string> arguments, std::string_view input = "");

std::string oddsmith_path();
std::string source_path(std::string_view relative);
// A file under ../shared/data, which holds public data that is not ours to distribute. Skip without it.
std::optional<std::string> shared_data_path(std::string_view relative);

// A new folder that is removed with the object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  std::string path(std::string_view name) const;
  // Returns the path.
  std::string write(std::string_view name, std::string_view bytes) const;
  std::string read(std::string_view name) const;

 private:
  std::string root_;
};

}  // namespace oddsmith::test
