#include "oddsmith/batch/commands.h"

#include "oddsmith/base/error.h"
#include "oddsmith/report/story/exact.h"
#include "oddsmith/report/story/reach.h"
#include "oddsmith/report/story/side_by_side.h"
#include "oddsmith/report/story/tune.h"
#include "oddsmith/run/packing.h"
#include "oddsmith/run/work_commands.h"

namespace oddsmith::run {
ODDSMITH_PACKED(ReportedResult, json, status);
}  // namespace oddsmith::run

namespace oddsmith::batch {
namespace {

// A search, each step of which rests on the last, is one item. Its shard keeps the report.
class WholeWork final : public run::Work {
 public:
  using Report = std::function<run::ReportedResult(const run::Host&)>;

  WholeWork(Report report, run::Host host) : report_(std::move(report)), host_(std::move(host)) {}

  run::Extent extent() const override { return {1}; }

  // A command that is cancelled from the start still reads its inputs and checks its flags.
  void rehearse() override {
    const std::atomic<bool> cancelled = true;
    play({0, 1}, {.jobs = 1, .cancel = &cancelled});
  }

  void play(parallel::Range items, const parallel::Control& control) override {
    run::Host host = host_;
    host.control = [&control] { return control; };
    if (items.size() > 0) result_ = report_(host);
  }

  std::string saved() const override { return run::pack(result_); }

  void merge(std::string_view saved) override {
    result_ = run::unpack<run::ReportedResult>(saved);
    run::Unpacker::expect(report::Json::accept(result_.json));
  }

  run::WorkResult result(const parallel::Control& /*control*/) override { return std::move(result_); }

 private:
  Report report_;
  run::Host host_;
  run::ReportedResult result_;
};

template <class Request, auto json_of>
class WholeRequest final : public run::WorkRequest {
 public:
  run::Options options() override { return request_.options(); }

  std::unique_ptr<run::Work> work(const run::Host& host) const override {
    return std::make_unique<WholeWork>(std::bind_front(report_each_player, request_), host);
  }

 private:
  static run::ReportedResult report_each_player(Request request, const run::Host& host) {
    report::Json each = report::Json::array();
    run::Status worst = run::Status::done;
    for (; request.whose_turn < request.turns(); ++request.whose_turn) {
      const auto result = perform(request, host);
      worst = std::max(worst, result.status);
      if (worst == run::Status::interrupted) return {"", worst};
      each.push_back(json_of(result));
    }
    return {report::json_text(report::one_or_several_players(std::move(each))), worst};
  }

  Request request_;
};

struct JobCommand {
  std::string_view name;
  std::unique_ptr<run::WorkRequest> (*request)();
  bool plays_stories;
};

template <class Request>
std::unique_ptr<run::WorkRequest> new_request() {
  return std::make_unique<Request>();
}

constexpr JobCommand job_commands[] = {
    {"compare", new_request<run::CompareRequest>, true},
    {"exact", new_request<WholeRequest<run::ExactRequest, report::exact_json>>, false},
    {"quicktest", new_request<run::QuicktestRequest>, true},
    {"reach", new_request<WholeRequest<run::ReachRequest, report::reach_json>>, true},
    {"rng compare", new_request<run::RngCompareRequest>, false},
    {"rng test", new_request<run::RngTestRequest>, false},
    {"table sweep", new_request<run::TableSweepRequest>, false},
    {"threadtest", new_request<run::ThreadtestRequest>, true},
    {"tune", new_request<WholeRequest<run::TuneRequest, report::tune_json>>, true}};

const JobCommand& job_command(std::string_view name) {
  const auto* const found = std::ranges::find(job_commands, name, &JobCommand::name);
  if (found != std::end(job_commands)) return *found;
  std::string names;
  for (const JobCommand& command : job_commands) names.append(names.empty() ? "" : ", ").append(command.name);
  throw Error("a job cannot hold '{}'; its commands are {}", name, names);
}

}  // namespace

std::unique_ptr<run::WorkRequest> work_request(std::string_view command) {
  return job_command(command).request();
}

bool plays_stories(std::string_view command) { return job_command(command).plays_stories; }

}  // namespace oddsmith::batch
