#include "oddsmith/run/story/story_work.h"

#include "oddsmith/base/error.h"
#include "oddsmith/run/work_commands.h"
#include "oddsmith/simd/draws.h"

namespace oddsmith::run {
namespace {

double parse_precision(const std::string& given) {
  constexpr double narrowest = 1e-6;
  const double width = parse_number(given);
  if (!(width >= narrowest && width < 1)) throw Error("'{}' is not from 0.0001% to under 100%", given);
  return width;
}

}  // namespace

void StoryWork::rehearse() {
  refuse_if_any(plan_.objection);
  play({0, 1}, {.jobs = 1});
}

WorkResult StoryWork::complete_to(std::optional<double> width, const Host& host) {
  refuse_if_any(plan_.objection);
  const parallel::Control control = host.control();
  prepare(control);
  set_samples(std::min(plan_.samples, bearable_samples()));
  if (!width) {
    play({0, plan_.samples}, control);
    return result(control);
  }
  constexpr auto block = static_cast<double>(simd::stream_block);
  const auto most = static_cast<double>(plan_.samples);
  double needed = block;
  for (std::uint64_t done = 0; static_cast<double>(done) < std::min(needed, most);) {
    // An estimate from few samples may be too high, so no round is a hundred times the last.
    const double next = std::min(needed, 100 * std::max(block, static_cast<double>(done)));
    set_samples(static_cast<std::uint64_t>(std::min(most, std::ceil(next / block) * block)));
    play({done, plan_.samples}, control);
    if (partial()) return result(control);
    done = plan_.samples;
    needed = 0;
    for (const std::uint64_t part : share_counts())
      needed = std::max(needed, stats::samples_for_width(part, done, *width));
  }
  if (needed > static_cast<double>(plan_.samples))
    host.note(fmt::format("--samples ran out before the intervals were {:g}% wide", 100 * *width));
  return result(control);
}

Options StoryTestRequest::run_options() {
  return {value("--precision", "WIDTH", precision, parse_precision,
                "Play until no share's 95% interval is wider, such as 0.1%; --samples is then a cap")
              .not_for_jobs("shards cannot agree on when to stop; give `samples`"),
          sweep_option(sweeps),
          count("--watch", watched, "Threads whose values are summed up; 0 for none", 0, max_samples)
              .by_default("100,000, fewer if they are long")};
}

StoryWork::Plan StoryTestRequest::plan() const {
  const std::optional<std::uint64_t> threads = with_details ? watched : 0;
  return {seed, samples.value_or(precision ? max_samples : threads::default_threads),
          threads ? threads::WatchLimit{*threads, false} : threads::WatchLimit{}, idle_set(), with_details};
}

WorkResult StoryTestRequest::one_result(const Host& host) const {
  if (!sweeps.empty()) throw std::logic_error("a sweep has a result for each run: give it to run::sweep");
  return story_work(host)->complete_to(precision, host);
}

Status sweep(const StoryTestRequest& request, const Host& host,
             const std::function<void(const threads::Constants&, const WorkResult&)>& take) {
  const std::vector<threads::Constants> runs = swept_constants(request.sweeps, request.setup.constants);
  const std::unique_ptr<StoryWork> unswept = request.story_work(host);
  Status worst = Status::done;
  for (const threads::Constants& constants : runs) {
    const WorkResult result = unswept->with_constants(constants)->complete_to(request.precision, host);
    worst = std::max(worst, status_of(result));
    if (worst == Status::interrupted) break;
    take(constants, result);
  }
  return worst;
}

}  // namespace oddsmith::run
