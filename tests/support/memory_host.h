// A host whose files are strings, as a page in a browser would have them.
#pragma once

#include <algorithm>
#include <map>

#include "oddsmith/base/error.h"
#include "oddsmith/run/host.h"
#include "oddsmith/run/options.h"

namespace oddsmith::test {

inline Input memory_input(const std::string& name, const std::string& bytes) {
  return {name, [bytes, at = std::size_t{0}](void* buffer, std::size_t size) mutable {
            const std::size_t got = bytes.copy(static_cast<char*>(buffer), size, at);
            at += got;
            return got;
          }};
}

inline run::Host memory_host(const std::map<std::string, std::string>& files = {}) {
  return {[files](const std::string& name) { return memory_input(name, files.at(name)); }};
}

// Filled through its table, as a front end would.
template <class Request>
Request request_with(const std::vector<std::pair<std::string, std::string>>& arguments) {
  Request request;
  const run::Options options = request.options();
  for (const auto& [name, value] : arguments)
    options.at(std::ranges::find(options, name, &run::Option::name) - options.begin()).take(value);
  return request;
}

// The Error that `body` throws; one without a message if it throws none.
template <class Body>
Error error_of(Body body) {
  try {
    body();
  } catch (const Error& error) {
    return error;
  }
  return Error("");
}

}  // namespace oddsmith::test
