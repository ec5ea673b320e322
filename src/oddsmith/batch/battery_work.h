// A generator test. It is one item, since a stream can only be read from its start.
#pragma once

#include "oddsmith/batch/work.h"
#include "oddsmith/battery/battery.h"

namespace oddsmith::batch {

class BatteryWork final : public Work {
 public:
  BatteryWork(std::string name, battery::Source source, battery::Request request)
      : name_(std::move(name)), source_(std::move(source)), request_(request) {}

  Extent extent() const override { return {1}; }
  void rehearse() override;
  void play(parallel::Range items, const parallel::Control& control) override;
  std::string saved() const override;
  void merge(std::string_view saved) override;
  nlohmann::ordered_json json() const override;
  bool failed() const override { return result_.verdict == battery::Verdict::fail; }

  const std::string& name() const { return name_; }
  const battery::Result& result() const { return result_; }

 private:
  std::string name_;
  battery::Source source_;
  battery::Request request_;
  battery::Result result_;
};

}  // namespace oddsmith::batch
