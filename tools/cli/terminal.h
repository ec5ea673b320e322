// All that the program writes to standard output and standard error goes through here, and is made printable.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <string>
#include <string_view>

namespace oddsmith::cli {

// To standard output. Throws if the write fails.
void print(std::string text);
// Likewise, but untouched: for binary data, the program's own escapes, and text that is printable already.
void print_bytes(std::string_view bytes);

// To standard error. A failure is ignored, since a log on a full disk must not stop a shard.
void print_aside(std::string lines);
// On one line, after the program's name.
void print_note(const std::string& text);
void print_error(const std::exception& error);

// A bar on standard error, which the next thing printed wipes. Empty if that is no terminal.
std::function<void(std::uint64_t, std::uint64_t)> progress_line();

// Whether standard output and standard error go to one terminal, pipe or file.
bool are_streams_joined();

}  // namespace oddsmith::cli
