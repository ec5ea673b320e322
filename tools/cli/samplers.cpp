// The commands for samplers.
#include "oddsmith/report/odds/draws.h"
#include "oddsmith/report/odds/odds.h"
#include "oddsmith/run/odds/points.h"
#include "oddsmith/run/odds/sample.h"
#include "tools/cli/command.h"

namespace oddsmith::cli {
namespace {

void refuse_idle_history(const run::SamplerRequest& request, const Console& console) {
  console.refuse_idle(request.rules.reroll.tries == 1, {"--history"},
                      "with --tries 1, which never rolls again");
}

struct SampleCommand : run::SampleRequest {
  bool lines = false;

  run::Options options() {
    return {SampleRequest::options(),
            run::flag("--lines", lines, "Print only the draws, one a line").printing()};
  }
};

run::Status sample(SampleCommand& request, Console& console) {
  refuse_idle_history(request, console);
  const odds::DrawRequest draws = run::perform(request, console.host());
  // Their writers make each name printable once, which saves reading billions of draws again.
  if (console.json) {
    report::write_draws_json(draws, print_bytes);
  } else if (request.lines) {
    for (const std::string& sentence : draws.sampler.reading) print_note(sentence);
    report::write_draw_lines(draws, print_bytes);
  } else {
    print(report::draws_text(draws, odds::summarize_draws(draws)));
  }
  return run::Status::done;
}

run::Status exact_odds(run::OddsRequest& request, Console& console) {
  refuse_idle_history(request, console);
  console.refuse_idle(request.rules.kind == odds::Kind::normal, {"--drought", "--streak", "--within"},
                      "on normal, which has no items to hit or miss");
  return show<run::OddsRequest, report::odds_text, report::odds_json, report::html::odds_page>(request,
                                                                                               console);
}

struct PointsCommand : run::PointsRequest {
  bool csv = false;

  run::Options options() {
    return {PointsRequest::options(),
            run::flag("--csv", csv, "Print only the points, as x,y rows").printing()};
  }
};

run::Status scatter(PointsCommand& request, Console& console) {
  console.refuse_idle(request.scatter.grid && request.scatter.samples, {"--per-cell"},
                      "with both --grid and --samples, which settle it");
  const auto points = run::perform(request, console.host());
  if (console.json) print(report::points_json_text(request.scatter, points));
  if (request.csv) print(report::points_csv(points));
  console.show({[&] { return report::points_text(request.scatter, points); },
                {},
                [&] { return report::html::points_page(request.scatter, points); }});
  return run::Status::done;
}

const std::array sampler_commands = {
    add_command("sample", "Draw from a bag, weights, pity, dice and more", {Flag::machine, Flag::json},
                sample),
    add_command("odds", "A sampler's exact rates, droughts and streaks", {Flag::json, Flag::html},
                exact_odds),
    add_command("points", "Scatter points: plain, jittered, Poisson disk or R2",
                {Flag::machine, Flag::json, Flag::html}, scatter)};

}  // namespace
}  // namespace oddsmith::cli
