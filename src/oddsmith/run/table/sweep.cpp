#include "oddsmith/run/table/sweep.h"

#include <fmt/ranges.h>

#include <set>

#include "oddsmith/base/error.h"
#include "oddsmith/run/packed_tallies.h"
#include "oddsmith/run/ranges.h"
#include "oddsmith/run/work_commands.h"

namespace oddsmith::run {
namespace {

class TableSweepWork final : public Work {
 public:
  TableSweepWork(table::SweepRequest swept, std::uint64_t starts, std::uint64_t top)
      : swept_(std::move(swept)), starts_(starts), top_(top), tallies_(table::sweep(swept_, {})) {}

  // Fewer starts would leave lanes of the widest vector idle.
  Extent extent() const override { return {starts_, 64}; }
  void play(parallel::Range items, const parallel::Control& control) override {
    tallies_.merge(table::sweep(swept_, items, control));
  }
  std::string saved() const override { return pack(tallies_); }
  void merge(std::string_view saved) override { tallies_.merge(unpack(saved, tallies_)); }
  WorkResult result(const parallel::Control& /*control*/) override {
    return TableSweepResult{swept_, tallies_, top_, status_of(tallies_.starts < starts_)};
  }

 private:
  table::SweepRequest swept_;
  std::uint64_t starts_, top_;
  table::SweepResult tallies_;
};

Option swept_bytes(std::string name, std::vector<std::uint8_t>& field, std::uint8_t least,
                   std::uint8_t most) {
  const auto parse = [least, most](const std::string& given) {
    const std::vector<double> numbers = parse_values(given, Numbers::whole, most);
    const std::set<std::uint8_t> distinct(numbers.begin(), numbers.end());
    if (*distinct.begin() < least) throw Error("{} is less than {}", *distinct.begin(), least);
    return std::vector(distinct.begin(), distinct.end());
  };
  return value(std::move(name), "LIST", field, parse, "Values to try, and ranges FIRST:LAST[:STEP]")
      .by_default(fmt::format("{}", fmt::join(field, ",")));
}

}  // namespace

Options TableSweepRequest::options() {
  return {swept_bytes("--shift", shifts, 0, table::max_shift),
          swept_bytes("--hot", hots, 0, 255),
          swept_bytes("--explode", explodes, 1, 255),
          count("--samples", starts, "Random starts for each setting", 1, table::max_sweep_starts),
          count("--generations", generations, "How long a start must last", 1, table::max_sweep_generations),
          count("--top", top, "Settings to print; JSON has all", 1),
          board_options()};
}

std::unique_ptr<Work> TableSweepRequest::work(const Host& /*host*/) const {
  return std::make_unique<TableSweepWork>(
      table::SweepRequest{settled_size(), table::rule_grid(shifts, hots, explodes), start_cells, seed,
                          generations},
      starts, top);
}

TableSweepResult perform(const TableSweepRequest& request, const Host& host) {
  return std::get<TableSweepResult>(request.work(host)->complete(host.control()));
}

}  // namespace oddsmith::run
