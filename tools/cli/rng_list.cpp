#include "oddsmith/report/battery.h"
#include "tools/cli/command.h"
#include "tools/cli/common_flags.h"

namespace oddsmith::cli {
namespace {

class RngList : public Command {
 public:
  void declare(Flags& flags) override { add_json_flag(flags, json_); }

  Exit run() override {
    const auto all = battery::generators();
    print(json_ ? report::json_text(report::generator_list_json(all)) : report::generator_list_text(all));
    return Exit::done;
  }

 private:
  bool json_ = false;
};

const GroupRegistration rng_group("rng", "Test and compare random number generators");
const Registration<RngList> rng_list("rng list", "List the built-in generators");

}  // namespace
}  // namespace oddsmith::cli
