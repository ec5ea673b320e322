// A sampler's draws.
#pragma once

#include "oddsmith/odds/draws.h"
#include "oddsmith/run/odds/sampler_request.h"

namespace oddsmith::run {

struct SampleRequest : SamplerRequest {
  odds::DrawRequest draws;

  Options options() {
    return {sampler_options(), count("--samples", draws.samples, "How many draws", 0, 10'000'000'000),
            stream_options(draws.seed, draws.generator)};
  }
};

// There may be too many draws to keep, so the result is all that odds::draw needs to stream them.
inline odds::DrawRequest perform(const SampleRequest& request, const Host& host) {
  odds::DrawRequest draws = request.draws;
  draws.sampler = request.load_sampler(host);
  return draws;
}

}  // namespace oddsmith::run
