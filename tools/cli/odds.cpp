#include "oddsmith/report/odds.h"

#include "oddsmith/io/numbers.h"
#include "oddsmith/report/html/odds_page.h"
#include "tools/cli/command.h"
#include "tools/cli/common_flags.h"
#include "tools/cli/report_files.h"
#include "tools/cli/sampler_flags.h"

namespace oddsmith::cli {
namespace {

class OddsCommand : public Command {
 public:
  void declare(Flags& flags) override {
    const auto lengths = [&](const char* name, std::vector<std::uint64_t>& values, const char* help) {
      flags
          .add(name, "K", help,
               [&values](const std::string& text) { values.push_back(io::parse_count(text)); })
          .repeatable();
    };
    sampler_.declare(flags);
    flags.list("--item", "NAME", request_.items, "Tell this item's droughts and streaks");
    lengths("--drought", request_.droughts, "How many new players meet K misses in a row");
    lengths("--streak", request_.streaks, "How many new players meet K hits in a row");
    flags.add("--within", "M", "... within their first M tries",
              [this](const std::string& text) { request_.tries = io::parse_count(text); });
    sampler_.only_for({"weighted"}, flags.list("--rare", "NAME", request_.rare, "count this item as rare"));
    sampler_.only_for({"weighted"}, flags.count("--picks", request_.picks, "picks made together", 1, 1000));
    add_json_flag(flags, json_);
    files_.declare(flags);
  }

  Exit run() override {
    request_.sampler = sampler_.spec();
    const odds::Odds result = odds::exact_odds(request_);
    files_.deliver(
        json_ ? report::json_text(report::odds_json(request_.sampler, result)) : report::odds_text(result),
        [&] { return report::html::odds_page(request_.sampler, result); });
    return Exit::done;
  }

 private:
  SamplerFlags sampler_;
  odds::OddsRequest request_;
  bool json_ = false;
  ReportFiles files_;
};

const Registration<OddsCommand> odds_command("odds", "A sampler's exact rates, droughts and streaks");

}  // namespace
}  // namespace oddsmith::cli
