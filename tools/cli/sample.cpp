#include <stdexcept>

#include "oddsmith/report/draws.h"
#include "tools/cli/command.h"
#include "tools/cli/common_flags.h"
#include "tools/cli/sampler_flags.h"

namespace oddsmith::cli {
namespace {

class SampleCommand : public Command {
 public:
  void declare(Flags& flags) override {
    sampler_.declare(flags);
    flags.count("--samples", request_.samples, "How many draws", 0, 10'000'000'000);
    add_stream_flags(flags, request_.seed, request_.generator);
    flags.on("--lines", lines_, "Print only the draws, one a line");
    add_json_flag(flags, json_);
  }

  Exit run() override {
    if (json_ && lines_) throw std::invalid_argument("choose --json or --lines, not both");
    request_.sampler = sampler_.spec();
    if (json_) {
      report::write_draws_json(request_, print);
    } else if (lines_) {
      report::write_draw_lines(request_, print);
    } else {
      print(report::draws_text(request_, odds::summarize_draws(request_)));
    }
    return Exit::done;
  }

 private:
  SamplerFlags sampler_;
  odds::DrawRequest request_;
  bool lines_ = false;
  bool json_ = false;
};

const Registration<SampleCommand> sample_command("sample", "Draw from a bag, weights, pity, dice and more");

}  // namespace
}  // namespace oddsmith::cli
