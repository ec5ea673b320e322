#include "oddsmith/run/dice/audit_draws.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "oddsmith/io/records/draws/draw_log.h"
#include "oddsmith/run/dice/terms.h"

namespace oddsmith::run {
namespace {
namespace draws {

using promises::Promise;
using LogOf = std::function<promises::Log(io::Arrangement)>;

bool explains_more(const promises::Audit& other, const promises::Audit& first) {
  if (other.verdict() == dice::Verdict::biased) return false;
  const auto score = [](const promises::Audit& audit) { return audit.explanation.ranked.front().score(); };
  return first.verdict() == dice::Verdict::biased ||
         (first.promise.kind == Promise::Kind::unknown && score(other) > score(first) + 5);
}

// A log in the wrong arrangement looks rigged, or hides its rule. The order within a ten-pull is settled
// here, since no date shows it. Whether two banners share their count of misses only the user knows.
io::Arrangement likeliest_arrangement(const io::Records& records, const LogOf& log_of, const Promise& promise,
                                      const promises::Audit& first) {
  if (promise.kind != Promise::Kind::unknown && first.verdict() != dice::Verdict::biased) return {};
  std::vector<unsigned> sets(1U << records.owners.size());
  std::iota(sets.begin(), sets.end(), 0);
  std::ranges::stable_sort(sets, {}, [](unsigned set) { return std::popcount(set); });
  for (const unsigned owners : sets) {
    for (const bool turns_ties : {false, true}) {
      if (turns_ties ? records.ties.empty() : owners == 0) continue;
      const promises::Log log = log_of({owners, turns_ties});
      // Too fine a parting would excuse anything.
      if (owners != 0 && (log.parts() <= std::max<std::size_t>(first.groups.size(), 1) ||
                          log.parts() > first.counts.front()))
        break;
      if (!explains_more(promises::audit(log, promise, {.count = 0}), first)) continue;
      if (owners == 0) return {owners, turns_ties};
      std::vector<std::string> flags;
      for (std::size_t i = 0; i < records.owners.size(); ++i) {
        if ((owners >> i & 1) != 0) flags.push_back("--by '" + records.owners[i].label + "'");
      }
      throw Error(
          "the log seems to mix several counts of misses; to tell them apart, add {}. If the game really "
          "keeps one count, {}",
          fmt::join(flags, " "),
          promise.kind == Promise::Kind::unknown ? "delete that column" : "the log breaks its promise");
    }
  }
  return {};
}

}  // namespace draws
}  // namespace

AuditResult audit_draws(const AuditRequest& request, const Host& host, parallel::Control& control) {
  using namespace draws;
  Terms terms = terms_of(request, host);
  Promise& promise = terms.promise;
  const Input file = host.open(request.log);
  return within({file.name}, "", [&]() -> AuditResult {
    const bool needs_order = promise.needs_order();
    io::Records records =
        io::read_records(file, {.options = request.records,
                                .shown = request.shown,
                                .counts = request.counts,
                                .may_be_counts = !needs_order && !terms.normal,
                                .has_memory = needs_order,
                                .is_known = [&](std::string_view cell) { return terms.legend.knows(cell); }});
    const io::ItemsOfResults items = terms.normal ? io::match_numbers(records, *terms.normal, promise)
                                                  : io::match_results(records, terms.legend, promise);
    io::notice_sorting(records);
    std::vector<std::string>& notes = records.reading.notes;
    if (!records.disorder.empty() && needs_order)
      throw Error("{}, but this audit needs them as they were drawn; --rates tests counts alone",
                  records.disorder);
    if (!records.disorder.empty())
      notes.push_back(fmt::format("Only counts are tested, since {}.", records.disorder));
    notes.insert(notes.end(), terms.notes.begin(), terms.notes.end());

    const LogOf log_of = [&](io::Arrangement arrangement) {
      return io::log_of(records, items, terms.legend, promise.items.size(), arrangement);
    };
    control = host.control();
    promises::Audit audit = promises::audit(log_of({}), promise, request.simulations, control);
    if (const io::Arrangement better = likeliest_arrangement(records, log_of, promise, audit);
        better.turns_ties) {
      audit = promises::audit(log_of(better), promise, request.simulations, control);
      notes.push_back(fmt::format("Rows of one date are read from the {}, which fits far better.",
                                  records.is_newest_first ? "top down" : "bottom up"));
    }
    if (!request.records.by.empty() && audit.groups.empty())
      notes.emplace_back("--by finds one group, so there is nothing to compare.");
    const std::string& promised = request.rates.empty() ? request.against : request.rates;
    return {std::move(records.reading), AuditedDraws{promised, std::move(audit)}};
  });
}

}  // namespace oddsmith::run
