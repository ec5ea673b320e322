// One run of a command, as numbered items whose tallies merge exactly. The plain command plays every item; a
// batch plays ranges of them on many machines and merges what they saved.
#pragma once

#include <memory>
#include <variant>

#include "oddsmith/run/host.h"
#include "oddsmith/run/options.h"

namespace oddsmith::run {

// work_commands.h has them all.
using WorkResult = std::variant<struct QuicktestResult, struct ThreadtestResult, struct RngTestResult,
                                struct TableSweepResult, struct SideBySideResult, struct CompareResults,
                                struct RngCompareResult, struct ReportedResult>;

// Of work that cannot be cut, and whose shard keeps the finished report.
struct ReportedResult {
  std::string json;
  Status status = Status::done;
};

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
  // Does now what its first play would, if that may take long: a player's learning.
  virtual void prepare(const parallel::Control& /*control*/) {}
  // Adds the items to the tally. If cancelled it adds some of them, which suits a report but not a shard.
  virtual void play(parallel::Range items, const parallel::Control& control) = 0;

  virtual std::string saved() const = 0;
  // Adds what an equal Work saved. Throws Error for other bytes.
  virtual void merge(std::string_view saved) = 0;

  // The last thing to ask of it, since the result may take the tally away. A story's takes small runs of its
  // own.
  virtual WorkResult result(const parallel::Control& control) = 0;
  // Plays every item.
  WorkResult complete(const parallel::Control& control);
};

// The request of a command that a job can hold. A stored job's hash follows the order of the options, so a
// new row may go anywhere but no old one may move.
struct WorkRequest {
  virtual ~WorkRequest() = default;

  virtual Options options() = 0;
  // Reads the inputs and checks the request. Nothing is played yet.
  virtual std::unique_ptr<Work> work(const Host& host) const = 0;
};

}  // namespace oddsmith::run
