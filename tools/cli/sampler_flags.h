// The SAMPLER that `sample` and `odds` take, and the flags that `sample` and `points` share.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "oddsmith/odds/sampler.h"
#include "tools/cli/flags.h"

namespace oddsmith::cli {

// Remembers which flags were given, so that one that means nothing to the chosen kind is refused.
class KindFlags {
 public:
  void only_for(std::initializer_list<std::string_view> kinds, Flag& flag);
  void check(std::string_view kind) const;

 private:
  std::map<std::string, std::vector<std::string_view>> given_;
};

// Declares the positional KIND; `choose` gets its index in `names`.
void add_kind_argument(Flags& flags, std::span<const std::string_view> names,
                       std::function<void(std::size_t)> choose);

// --seed and --generator, and --jobs and --simd, which change nothing in a single stream.
void add_stream_flags(Flags& flags, std::uint64_t& seed, std::string& generator);

class SamplerFlags : public KindFlags {
 public:
  void declare(Flags& flags);
  odds::SamplerSpec spec() const;

 private:
  void read_items(odds::SamplerSpec& spec) const;

  odds::SamplerSpec spec_;
  std::vector<std::string> settings_;
  std::string table_;
  std::string column_;
};

}  // namespace oddsmith::cli
