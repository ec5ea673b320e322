#include "tests/support/program.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "oddsmith/io/files.h"

namespace oddsmith::test {

Finished run_program(const std::vector<std::string>& arguments, std::string_view input) {
  const ScratchFolder folder;
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, folder.write("in", input).c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, folder.path("out").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, folder.path("err").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  std::vector<char*> argv(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) argv[i] = const_cast<char*>(arguments[i].c_str());

  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments.at(0).c_str(), &files, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::system_error(error, std::generic_category(), arguments[0]);
  int status = 0;
  waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), folder.read("out"),
          folder.read("err")};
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

std::string ScratchFolder::read(std::string_view name) const { return io::read_file(path(name), 1U << 30); }

}  // namespace oddsmith::test
