// Runs the compilers and avrdude. No shell is involved.
#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace oddsmith::avr {

// A temporary folder that holds the embedded sources under their paths in the repository.
class Workshop {
 public:
  Workshop();
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  ~Workshop();

  std::string path(std::string_view name) const { return root_ / name; }
  void write(std::string_view name, std::string_view bytes) const;
  std::string read(std::string_view name) const;

  struct Outcome {
    bool succeeded;
    std::string messages;  // standard error, and standard output too if there is no reader
  };

  // Runs a program from the PATH in this folder. If it is missing, throws, saying what to install.
  Outcome run(const std::vector<std::string>& arguments,
              const std::function<void(std::FILE*)>& read_output = nullptr) const;
  // Returns the messages; throws them if the program fails.
  std::string must_run(const std::vector<std::string>& arguments) const;

 private:
  std::filesystem::path root_;
};

}  // namespace oddsmith::avr
