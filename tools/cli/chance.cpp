#include "oddsmith/report/chance.h"

#include <fmt/format.h>

#include <optional>
#include <stdexcept>

#include "oddsmith/io/numbers.h"
#include "tools/cli/command.h"
#include "tools/cli/common_flags.h"

namespace oddsmith::cli {
namespace {

// --at-least, --at-most, --exactly and --p, or the same after --and-.
class CountRangeFlags {
 public:
  explicit CountRangeFlags(std::string prefix) : prefix_(std::move(prefix)) {}

  void declare(Flags& flags, std::string_view count) {
    const auto into = [](std::optional<std::uint64_t>& bound) {
      return [&bound](const std::string& text) { bound = io::parse_count(text); };
    };
    flags.add(prefix_ + "at-least", "K", fmt::format("{} is K or more", count), into(at_least_));
    flags.add(prefix_ + "at-most", "K", fmt::format("{} is K or less", count), into(at_most_));
    flags.add(prefix_ + "exactly", "K", fmt::format("{} is K", count), into(exactly_));
    flags.add(prefix_ + "p", "P", "Its chance in each trial, such as 1/6 or 5%",
              [this](const std::string& text) { chance_ = io::parse_probability(text); });
  }

  bool is_given() const { return at_least_ || at_most_ || exactly_ || chance_; }

  dice::CountRange range() const {
    if (!chance_ || exactly_.has_value() == (at_least_ || at_most_)) {
      throw std::invalid_argument(
          fmt::format("give {0}p and either {0}exactly, or {0}at-least, {0}at-most or both", prefix_));
    }
    if (exactly_) return {*chance_, *exactly_, *exactly_};
    const dice::CountRange range{*chance_, at_least_.value_or(0), at_most_.value_or(UINT64_MAX)};
    if (range.at_least > range.at_most) {
      throw std::invalid_argument(fmt::format(
          "{0}at-least {1} is above {0}at-most {2}; a second count takes --and-at-least or --and-at-most",
          prefix_, range.at_least, range.at_most));
    }
    return range;
  }

 private:
  std::string prefix_;
  std::optional<std::uint64_t> at_least_;
  std::optional<std::uint64_t> at_most_;
  std::optional<std::uint64_t> exactly_;
  std::optional<double> chance_;
};

class ChanceCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags
        .add("--of", "N", "The number of trials",
             [this](const std::string& text) { trials_ = io::parse_count(text); })
        .required();
    first_.declare(flags, "The count");
    second_.declare(flags, "A second count of the same trials");
    flags.add("--both", "P", "The chance that one trial counts for both (default 0)",
              [this](const std::string& text) { both_ = io::parse_probability(text); });
    add_json_flag(flags, json_);
  }

  Exit run() override {
    dice::ChanceQuestion question{.trials = trials_, .first = first_.range(), .both = both_.value_or(0)};
    if (second_.is_given() || both_) question.second = second_.range();
    const dice::ChanceAnswer answer = dice::chance(question);
    print(json_ ? report::json_text(report::chance_json(question, answer))
                : report::chance_text(question, answer));
    return Exit::done;
  }

 private:
  std::uint64_t trials_ = 0;
  CountRangeFlags first_{"--"};
  CountRangeFlags second_{"--and-"};
  std::optional<double> both_;
  bool json_ = false;
};

const Registration<ChanceCommand> chance_command("chance",
                                                 "The exact chance of a count, or of two counts together");

}  // namespace
}  // namespace oddsmith::cli
