// The commands for stories.
#include "oddsmith/base/error.h"
#include "oddsmith/report/batch/runs_page.h"
#include "oddsmith/report/story/exact.h"
#include "oddsmith/report/story/flow_picture.h"
#include "oddsmith/report/story/quicktest.h"
#include "oddsmith/report/story/replay.h"
#include "oddsmith/report/story/side_by_side.h"
#include "oddsmith/report/story/story_sweep.h"
#include "oddsmith/report/story/threadtest.h"
#include "oddsmith/report/story/tune.h"
#include "oddsmith/run/story/import.h"
#include "tools/cli/command.h"
#include "tools/cli/players.h"
#include "tools/cli/spooled_runs.h"

namespace oddsmith::cli {
namespace {

// Each form that was asked for takes the runs as they come.
class SweepViews {
 public:
  SweepViews(const char* command, const Console& console) : command_(command), console_(console) {}

  void add(const report::Json& run) {
    if (console_.json) json_.add(run);
    report::for_each_player(run, [this](const report::Json& one) {
      if (console_.prints_summary()) text_.add(one);
      if (!console_.html_path.empty()) page_.add("", one.at("constants"), one.at("result"));
    });
  }

  run::Status show(run::Status status) const {
    const bool partial = status == run::Status::interrupted;
    report::Json document = report::json_document(command_);
    document["partial"] = partial;
    if (console_.json) json_.send(document, print_bytes);
    const auto text = [&] {
      return text_.text() + (partial ? fmt::format("{}\n", report::partial_sweep_sentence) : "");
    };
    const auto page = [&] {
      report::html::Page made = page_.page(command_);
      if (partial)
        made.findings.insert(made.findings.begin(),
                             {report::html::Colour::orange, "Interrupted", report::partial_sweep_sentence});
      return made;
    };
    console_.show({text, nullptr, page});
    return status;
  }

 private:
  const char* command_;
  const Console& console_;
  SpooledRuns json_;
  report::SweepText text_;
  report::html::RunsPage page_;
};

run::Status sweep_story(const char* command, run::StoryTestRequest& request, Console& console) {
  if (!console.dot_path.empty()) throw Error("--dot draws one run: give --set in place of --sweep");
  // Whoever asks for no details gets just that.
  console.refuse_idle(!console.json && request.watched != 0, {"--watch"},
                      "on a sweep's tables, only on its --json");
  request.with_details = console.json;
  SweepViews views(command, console);
  return views.show(run::sweep(request, console.host(),
                               [&](const threads::Constants& constants, const run::WorkResult& result) {
                                 views.add(report::swept_run_json(constants, result, console.json));
                               }));
}

void show_side_by_side(const report::SideBySide& all, const Console& console) {
  console.show(views_of(all, report::side_by_side_text, std::mem_fn(&report::SideBySide::json),
                        report::side_by_side_page));
}

run::Status threadtest_players(run::ThreadtestRequest& request, Console& console) {
  if (!console.dot_path.empty()) throw Error("--dot draws one run: give one --player");
  console.refuse_idle(!console.json && request.watched != 0, {"--watch"},
                      "on a table of players, only on its --json");
  request.with_details = console.json;
  const auto result = std::get<run::SideBySideResult>(request.one_result(console.host()));
  show_side_by_side({result, request.with_details}, console);
  return result.status;
}

run::Status quicktest(run::QuicktestRequest& request, Console& console) {
  if (!request.sweeps.empty()) return sweep_story("quicktest", request, console);
  return show<run::QuicktestRequest, report::quicktest_text, report::quicktest_json,
              report::html::quicktest_page>(request, console);
}

run::Status threadtest(run::ThreadtestRequest& request, Console& console) {
  if (!request.sweeps.empty()) return sweep_story("threadtest", request, console);
  if (request.players.size() > 1) return threadtest_players(request, console);
  const auto result = run::perform(request, console.host());
  Views views =
      views_of(result, report::threadtest_text, report::threadtest_json, report::html::threadtest_page);
  views.json = nullptr;
  if (console.json) print(report::threadtest_json_text(result));
  views.dot = [&] { return report::html::flow_dot(result.outline(), result.tally); };
  console.show(views);
  return result.status;
}

run::Status exact(run::ExactRequest& request, Console& console) {
  if (!request.sweeps.empty()) {
    SweepViews views("exact", console);
    return views.show(
        run::sweep(request, console.host(),
                   [&](const threads::Constants& constants, std::span<const run::ExactResult> results) {
                     views.add(report::swept_exact_json(constants, results, console.json));
                   }));
  }
  if (request.players.size() > 1) {
    return run::sweep(request, console.host(),
                      [&](const threads::Constants&, std::span<const run::ExactResult> results) {
                        show_side_by_side(report::SideBySide(results), console);
                      });
  }
  const auto result = run::perform(request, console.host());
  if (result.status != run::Status::interrupted)
    console.show(views_of(result, report::exact_text, report::exact_json, report::html::exact_page));
  return result.status;
}

run::Status replay(run::ReplayRequest& request, Console& console) {
  return show_each_player("replay", request, console, [](const run::ReplayResult& result) {
    return result.status == run::Status::interrupted
               ? Views()
               : views_of(result, report::replay_text, report::replay_json);
  });
}

run::Status tune(run::TuneRequest& request, Console& console) {
  return show_each_player("tune", request, console, [](const run::TuneResult& result) {
    return views_of(result, report::tune_text, report::tune_json);
  });
}

run::Status import_project(run::ImportRequest& request, Console& console) {
  const auto [world, repairs] = run::perform(request, console.host());
  print_aside(report::repairs_text({request.project, repairs}, repairs.size()));
  print(world);
  return run::Status::done;
}

const std::array story_commands = {
    add_command("quicktest", "How often does a role take each option, and which terms sway it?",
                {Flag::machine, Flag::json, Flag::html}, quicktest),
    add_command("threadtest", "Play many threads of a storyworld: where do they end, die or loop?",
                {Flag::machine, Flag::json, Flag::html, Flag::dot}, threadtest),
    add_command("replay", "Show one thread of a threadtest, with the reason for each choice",
                {Flag::machine, Flag::json}, replay),
    add_command("exact", "The exact odds of a storyworld whose chance is all discrete",
                {Flag::machine, Flag::json, Flag::html}, exact),
    add_command("tune", "Find values of a storyworld's constants that meet target shares",
                {Flag::machine, Flag::json}, tune),
    add_command("import", "Write a SweepWeave project as a storyworld file", {}, import_project)};

}  // namespace
}  // namespace oddsmith::cli
