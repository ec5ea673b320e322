#include "oddsmith/odds/any_generator.h"

#include "oddsmith/base/error.h"
#include "oddsmith/random/pcg32.h"
#include "oddsmith/random/philox_generator.h"
#include "oddsmith/random/sfc64.h"
#include "oddsmith/random/splitmix64.h"
#include "oddsmith/random/xoshiro256.h"

namespace oddsmith::odds {

AnyGenerator make_generator(std::string_view name, std::uint64_t seed) {
  const auto erased = []<class Generator>(Generator generator) {
    return WordGenerator<typename Generator::result_type>{generator};
  };
  // A shell expands the stars.
  if (name == default_generator || name == "xoshiro256ss") return erased(Xoshiro256StarStar(seed));
  if (name == "pcg32") return erased(Pcg32(seed));
  if (name == "philox") return erased(PhiloxGenerator(seed));
  if (name == "sfc64") return erased(Sfc64(seed));
  if (name == "splitmix64") return erased(SplitMix64(seed));
  throw Error("there is no generator '{}'; choose xoshiro256ss, pcg32, philox, sfc64 or splitmix64", name);
}

}  // namespace oddsmith::odds
