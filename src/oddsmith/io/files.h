// Whole files in and out. Failures throw std::runtime_error with the path and the system's reason.
#pragma once

#include <cstddef>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace oddsmith::io {

// What messages call an input: its path, or "standard input" for "-".
std::string input_name(const std::string& path);

// A file, or standard input for "-", read piece by piece.
class InputFile {
 public:
  explicit InputFile(const std::string& path);

  // Fills the buffer; fewer bytes than `size` means that the input has ended.
  std::size_t read(void* buffer, std::size_t size);
  const std::string& name() const { return name_; }

 private:
  std::string name_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

// Refuses input of more than `max_bytes` without reading the rest of it.
std::string read_file(const std::string& path, std::size_t max_bytes);

// Writes beside `path`, syncs and renames, so the file is either whole or untouched.
void write_file(const std::string& path, std::string_view bytes);
// Likewise, for a file of any size.
void copy_file(const std::string& from, const std::string& to);

}  // namespace oddsmith::io
