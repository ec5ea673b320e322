// The sampler that `sample` and `odds` take.
#pragma once

#include "oddsmith/odds/sampler.h"
#include "oddsmith/run/host.h"
#include "oddsmith/run/odds/kinds.h"

namespace oddsmith::run {

struct SamplerRequest : KindOptions {
  odds::SamplerSpec rules;  // but for what `settings` or the table says
  std::vector<std::string> settings;
  std::string table;
  std::string column;
  std::string read_as;
  std::string sheet;

  Options sampler_options();
  odds::SamplerSpec load_sampler(const Host& host) const;
};

}  // namespace oddsmith::run
