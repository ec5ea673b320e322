#include "oddsmith/batch/shell.h"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <memory>
#include <system_error>

namespace oddsmith::batch {
namespace {

std::unique_ptr<std::FILE, int (*)(std::FILE*)> nameless_file(std::string_view bytes) {
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
      std::fseek(file.get(), 0, SEEK_SET) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write a temporary file");
  }
  return file;
}

}  // namespace

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-+=:,./").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string word = "'";
  for (const unsigned char c : text) {
    if (c == '\'') {
      word += "'\\''";
    } else if (std::iscntrl(c) != 0) {
      word += fmt::format("'$'\\x{:02x}''", c);
    } else {
      word += static_cast<char>(c);
    }
  }
  return word + "'";
}

std::string shell_words(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
  return line;
}

std::string program_output(const std::vector<std::string>& arguments, std::string_view input) {
  const auto in = nameless_file(input), out = nameless_file("");
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, fileno(in.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, fileno(out.get()), STDOUT_FILENO);
  std::vector<char*> argv(arguments.size() + 1);
  std::ranges::transform(arguments, argv.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments.at(0).c_str(), &files, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + arguments[0]);
  int status = 0;
  if (waitpid(child, &status, 0) != child || status != 0) throw std::runtime_error(arguments[0] + " failed");

  std::string output(lseek(fileno(out.get()), 0, SEEK_END), '\0');
  if (pread(fileno(out.get()), output.data(), output.size(), 0) != std::ssize(output)) {
    throw std::system_error(errno, std::generic_category(), "cannot read the output of " + arguments[0]);
  }
  return output;
}

}  // namespace oddsmith::batch
