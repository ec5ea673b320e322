#include "tests/support/program.h"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "oddsmith/os/files.h"
#include "oddsmith/os/process.h"

namespace oddsmith::test {

Finished run_program(const std::vector<std::string>& arguments, std::string_view input) {
  auto [status, out, err] = os::run_process(arguments, {input});
  return {status, std::move(out), std::move(err)};
}

Finished run_oddsmith(std::vector<std::string> arguments, std::string_view input) {
  arguments.insert(arguments.begin(), oddsmith_path());
  return run_program(arguments, input);
}

std::string oddsmith_path() { return ODDSMITH_PROGRAM; }

std::string source_path(std::string_view relative) {
  return fmt::format("{}/{}", ODDSMITH_SOURCE_DIR, relative);
}

std::optional<std::string> shared_data_path(std::string_view relative) {
  std::string path = source_path(fmt::format("../shared/data/{}", relative));
  if (!std::filesystem::exists(path)) return std::nullopt;
  return path;
}

ScratchFolder::ScratchFolder() : root_(std::filesystem::temp_directory_path() / "oddsmith-XXXXXX") {
  if (mkdtemp(root_.data()) == nullptr) throw std::system_error(errno, std::generic_category(), root_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string ScratchFolder::path(std::string_view name) const { return fmt::format("{}/{}", root_, name); }

std::string ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  std::ofstream(path(name), std::ios::binary) << bytes;
  return path(name);
}

std::string ScratchFolder::read(std::string_view name) const { return os::read_file(path(name), 1U << 30); }

}  // namespace oddsmith::test
