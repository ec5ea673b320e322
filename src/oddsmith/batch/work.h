// One run of a command, as numbered items whose tallies merge exactly. The plain command plays every item; a
// batch plays ranges of them on many machines and merges what they saved. Both report from here.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <string>
#include <string_view>

#include "oddsmith/parallel/driver.h"

namespace oddsmith::batch {

struct Extent {
  std::uint64_t items = 0;
  std::uint64_t grain = 1;  // a range begins at a multiple of this

  bool operator==(const Extent&) const = default;
};

class Work {
 public:
  virtual ~Work() = default;

  virtual Extent extent() const = 0;
  // Plays a moment of it, to throw for the mistakes that only play shows. Only its extent holds afterwards.
  virtual void rehearse() {}
  // Adds the items to the tally. If cancelled it adds some of them, which suits a report but not a shard.
  virtual void play(parallel::Range items, const parallel::Control& control) = 0;

  virtual std::string saved() const = 0;
  // Adds what an equal Work saved. Throws std::invalid_argument for other bytes.
  virtual void merge(std::string_view saved) = 0;

  // What the command prints with --json.
  virtual nlohmann::ordered_json json() const = 0;
  // A verdict or an expectation.
  virtual bool failed() const { return false; }
};

}  // namespace oddsmith::batch
