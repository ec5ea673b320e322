// The commands for samplers.
#include "oddsmith/base/error.h"
#include "oddsmith/report/odds/draws.h"
#include "oddsmith/report/odds/odds.h"
#include "oddsmith/run/odds/points.h"
#include "oddsmith/run/odds/sample.h"
#include "tools/cli/command.h"

namespace oddsmith::cli {
namespace {

struct SampleCommand : run::SampleRequest {
  bool lines = false;

  run::Options options() {
    return {SampleRequest::options(), run::flag("--lines", lines, "Print only the draws, one a line")};
  }
};

run::Status sample(SampleCommand& request, Console& console) {
  if (console.json && request.lines) throw Error("choose --json or --lines, not both");
  const odds::DrawRequest draws = run::perform(request, console.host());
  if (console.json) {
    report::write_draws_json(draws, print);
  } else if (request.lines) {
    report::write_draw_lines(draws, print);
  } else {
    print(report::draws_text(draws, odds::summarize_draws(draws)));
  }
  return run::Status::done;
}

struct PointsCommand : run::PointsRequest {
  bool csv = false;

  run::Options options() {
    return {PointsRequest::options(), run::flag("--csv", csv, "Print only the points, as x,y rows")};
  }
};

run::Status scatter(PointsCommand& request, Console& console) {
  if (console.json && request.csv) throw Error("choose --json or --csv, not both");
  const auto points = run::perform(request, console.host());
  console.deliver(console.json  ? report::points_json_text(request.scatter, points)
                  : request.csv ? report::points_csv(points)
                                : report::points_text(request.scatter, points),
                  {{}, {}, [&] { return report::html::points_page(request.scatter, points); }});
  return run::Status::done;
}

const std::array sampler_commands = {
    add_command("sample", "Draw from a bag, weights, pity, dice and more", {Flag::one_stream, Flag::json},
                sample),
    add_command("odds", "A sampler's exact rates, droughts and streaks", {Flag::json, Flag::html},
                show<run::OddsRequest, report::odds_text, report::odds_json, report::html::odds_page>),
    add_command("points", "Scatter points: plain, jittered, Poisson disk or R2",
                {Flag::one_stream, Flag::json, Flag::html}, scatter)};

}  // namespace
}  // namespace oddsmith::cli
