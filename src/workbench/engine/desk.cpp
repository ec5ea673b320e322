#include "workbench/engine/desk.h"

#include "oddsmith/io/sweepweave/import.h"
#include "oddsmith/report/story/flow_picture.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/reach.h"
#include "oddsmith/report/story/repairs.h"
#include "oddsmith/report/story/role_charts.h"
#include "oddsmith/report/story/threadtest_words.h"
#include "oddsmith/report/story/tune.h"
#include "oddsmith/report/story/verdicts.h"
#include "oddsmith/run/work_commands.h"
#include "workbench/engine/contents.h"
#include "workbench/engine/findings.h"
#include "workbench/engine/margin.h"
#include "workbench/engine/odds.h"
#include "workbench/engine/problems.h"
#include "workbench/engine/steps.h"
#include "workbench/engine/survey.h"

namespace oddsmith::workbench {
namespace {

using report::json_object;
using Detail = Threadtest::Detail;

Json binary(const std::string& bytes) { return Json::binary({bytes.begin(), bytes.end()}); }
std::string bytes_of(const Json& json) { return {json.get_binary().begin(), json.get_binary().end()}; }

run::ThreadtestResult result_of(run::StoryWork& work) {
  return std::get<run::ThreadtestResult>(work.result({}));
}

std::string threadtest_command(const Json& call) {
  return Words(call).with("--samples", call.at("threads").dump()).command("threadtest");
}

}  // namespace

Json Desk::answer(const Json& call) try {
  static const std::map<std::string, Json (Desk::*)(const Json&)> calls = {{"files", &Desk::take_files},
                                                                           {"survey", &Desk::survey},
                                                                           {"read", &Desk::read},
                                                                           {"play", &Desk::play},
                                                                           {"look", &Desk::look},
                                                                           {"explain", &Desk::explain},
                                                                           {"document", &Desk::document},
                                                                           {"replay", &Desk::replay},
                                                                           {"quicktest", &Desk::quicktest},
                                                                           {"sweepPlan", &Desk::sweep_plan},
                                                                           {"sweepChart", &Desk::sweep_chart},
                                                                           {"tune", &Desk::tune},
                                                                           {"reach", &Desk::reach}};
  return json_object({{"answer", (this->*calls.at(call.at("name")))(call)}});
} catch (const std::bad_alloc&) {
  threadtest_.reset();
  read_.reset();
  const Error lack("This needs more memory than a page may have. The oddsmith program has no such limit.");
  return json_object({{"problems", problems_json(lack, places(call))}});
} catch (const std::exception& failure) {
  return json_object({{"problems", problems_json(failure, places(call))}});
}

run::Host Desk::host() const {
  return {.open = [this](const std::string& name) { return files_.open(name); }};
}

const run::StoryFile& Desk::story_file(const Words& words) {
  if (!read_ || read_->first != words.story())
    read_.emplace(words.story(), run::StoryRequest{words.story()}.read(host()));
  return read_->second;
}

const Threadtest& Desk::threadtest(const Words& words) {
  if (!threadtest_ || threadtest_->words() != words) threadtest_.emplace(words, story_file(words), host());
  return *threadtest_;
}

std::unique_ptr<run::StoryWork> Desk::merged(const Json& call, Detail detail) {
  std::unique_ptr<run::StoryWork> work = threadtest(Words(call)).work(call.at("threads"), detail);
  for (const Json& tally : call.at("tallies")) work->merge(bytes_of(tally));
  return work;
}

std::vector<report::html::Finding> Desk::with_repairs(std::vector<report::html::Finding> findings) const {
  const auto& [name, file] = read_.value();
  if (file.world && !file.world->repairs.empty())
    findings.insert(findings.begin(), report::repairs_finding({name, file.world->repairs}));
  return findings;
}

Json Desk::take_files(const Json& call) {
  std::map<std::string, std::string> bytes;
  for (const Json& file : call.at("files")) bytes.emplace(file.at("path"), bytes_of(file.at("bytes")));
  threadtest_.reset();
  read_.reset();
  files_ = Files(std::move(bytes), fold_);
  return nullptr;
}

Json Desk::survey(const Json& /*call*/) { return workbench::survey(files_); }

Json Desk::read(const Json& call) {
  const Words words(call);
  const run::StoryFile& file = story_file(words);
  const Places where = places(call);
  Json json = contents_json(file, where);
  json["imported"] = nullptr;
  if (const std::string& source = file.outline().places.front().location.file;
      file.world && source != words.story()) {
    const auto imported = io::sweepweave::import_project(where.text_of(words.story()), words.story(),
                                                         io::sweepweave::Nudge::official);
    json["imported"] = json_object({{"path", source}, {"text", imported.world}});
  }
  return json;
}

Json Desk::play(const Json& call) {
  const Threadtest& test = threadtest(Words(call));
  const parallel::Range range = {call.at("begin"),
                                 std::min(call.at("end").get<std::uint64_t>(), test.planned())};
  const std::unique_ptr<run::StoryWork> work = test.work(test.planned(), Detail::figures);
  if (range.begin < range.end) work->play(range, {});
  return json_object({{"tally", binary(work->saved())}, {"end", range.end}, {"planned", test.planned()}});
}

Json Desk::look(const Json& call) {
  const std::unique_ptr<run::StoryWork> work = merged(call, Detail::figures);
  Json tally = binary(work->saved());
  const Json odds = odds_json(result_of(*work), places(call));
  const Json pinned = call.value("pinned", Json());
  return json_object({{"tally", std::move(tally)},
                      {"odds", odds},
                      {"changes", pinned.is_null() ? Json::array() : changes_json(pinned, odds)},
                      {"command", threadtest_command(call)}});
}

Json Desk::explain(const Json& call) {
  const run::ThreadtestResult run = result_of(*merged(call, Detail::causes));
  const Json player = report::player_json(run);
  // A first look should be quick, and the last one sharp.
  const std::uint64_t margin_work = run.tally.threads == threadtest_->planned() ? 2'000'000 : 100'000;
  return json_object({{"findings", findings_json(with_repairs(full_findings(run, player)))},
                      {"margin", margin_json(run, margin_work, places(call))},
                      {"flow", report::html::flow_diagrams(run.outline(), run.tally).markup},
                      {"advice", report::html::advice_section(player, "").body.markup}});
}

Json Desk::document(const Json& call) {
  const run::ThreadtestResult run = result_of(*merged(call, Detail::all));
  if (call.at("form") == "json") return binary(report::threadtest_json_text(run));
  report::html::Page page = report::html::threadtest_page(run);
  page.findings = with_repairs(std::move(page.findings));
  return binary(report::html::page_text(page, threadtest_command(call) + " --html report.html"));
}

Json Desk::replay(const Json& call) {
  Words words(call);
  const Threadtest& test = threadtest(words);
  Json json;
  if (call.contains("route")) {
    words = words.with("--route", call.at("route"));
    json = route_json(test.story(), routes::Route::parse(call.at("route").get<std::string>()), places(call));
    json["thread"] = nullptr;
  } else {
    std::uint64_t number = call.at("thread");
    if (call.contains("like")) {
      // After the last such thread comes the first again.
      const std::string subject = call.at("like");
      const auto later = first_thread_with(subject, test.story(), test.seed(), {number, test.planned()});
      const auto found = later ? later : first_thread_with(subject, test.story(), test.seed(), {0, number});
      if (!found) throw Error("No thread ends so any more.");
      number = *found;
    }
    words = words.with("--thread", std::to_string(number));
    json = thread_json(test.story(), test.seed(), number, places(call));
    json["thread"] = number;
  }
  json["command"] = words.without("--samples").command("replay");
  return json;
}

Json Desk::quicktest(const Json& call) {
  const Words words(call);
  const run::QuicktestResult run = run::perform(words.request<run::QuicktestRequest>(), host());
  return json_object({{"findings", findings_json(report::html::quicktest_page(run).findings)},
                      {"html", run.roles.empty() ? "" : report::html::RoleCharts(run, 0).all().markup},
                      {"command", words.command("quicktest")}});
}

Json Desk::sweep_plan(const Json& call) {
  const Words words(call);
  const auto request = words.request<run::ThreadtestRequest>();
  Json points = Json::array();
  for (const threads::Constants& constants : run::swept_constants(request.sweeps, request.setup.constants)) {
    const auto& [name, value, text] = constants.front();
    points.push_back(
        json_object({{"value", value},
                     {"set", fmt::format("{}={}", name, text.empty() ? fmt::format("{}", value) : text)}}));
  }
  return json_object({{"points", std::move(points)}, {"command", words.command("threadtest")}});
}

Json Desk::sweep_chart(const Json& call) { return sweep_json(call.at("constant"), call.at("points")); }

Json Desk::tune(const Json& call) {
  const Words words(call);
  const run::TuneResult run = run::perform(words.request<run::TuneRequest>(), host());
  const Json tuning = report::tune_json(run);
  // As pairs, since a constant may have a name that no JavaScript object can have as a key.
  Json constants = Json::array();
  for (const auto& [name, value] : tuning.at("constants").items())
    constants.push_back(Json::array({name, value}));
  return json_object({{"summary", tuning.at("summary")},
                      {"isMet", tuning.at("met")},
                      {"share", report::figure_text(run.request.targets.front().claim,
                                                    run.tuning.results.front().after.observed)},
                      {"constants", std::move(constants)},
                      {"command", words.command("tune")}});
}

Json Desk::reach(const Json& call) {
  const Words words(call);
  Json targets = report::reach_json(run::perform(words.request<run::ReachRequest>(), host())).at("targets");
  for (Json& target : targets) target.erase("steps");
  return json_object({{"targets", std::move(targets)}, {"command", words.command("reach")}});
}

}  // namespace oddsmith::workbench
