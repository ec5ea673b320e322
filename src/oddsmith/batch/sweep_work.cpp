#include "oddsmith/batch/sweep_work.h"

#include "oddsmith/batch/tallies.h"
#include "oddsmith/report/table.h"

namespace oddsmith::batch {

SweepWork::SweepWork(table::SweepRequest request, std::uint64_t starts)
    : request_(std::move(request)), starts_(starts), result_(table::sweep(request_, {})) {}

// Fewer starts would leave lanes of the widest vector idle.
Extent SweepWork::extent() const { return {starts_, 64}; }

void SweepWork::play(parallel::Range items, const parallel::Control& control) {
  result_.merge(table::sweep(request_, items, control));
}

std::string SweepWork::saved() const { return pack(result_); }

void SweepWork::merge(std::string_view saved) { result_.merge(unpack(saved, result_)); }

nlohmann::ordered_json SweepWork::json() const { return report::table_sweep_json(request_, result_); }

}  // namespace oddsmith::batch
