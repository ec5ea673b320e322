// A quicktest. Its items are samples, which every role plays.
#pragma once

#include "oddsmith/batch/story_work.h"
#include "oddsmith/report/quicktest.h"

namespace oddsmith::batch {

class QuicktestWork final : public StoryWork {
 public:
  // `role_names` as for story::roles_to_test.
  QuicktestWork(story::Story story, const std::vector<std::string>& role_names, bool with_pins,
                const StoryPlan& plan);

  Extent extent() const override;
  void play(parallel::Range items, const parallel::Control& control) override;
  std::string saved() const override;
  void merge(std::string_view saved) override;
  nlohmann::ordered_json json() const override;
  bool partial() const override;

  // Refers to this object.
  report::QuicktestRun report() const;

 private:
  void add(const std::vector<story::RoleTally>& part);
  std::vector<std::uint64_t> share_counts() const override;
  std::optional<story::Watch> watch_play() const;

  std::vector<story::RoleRef> roles_;
  bool with_pins_;
  std::vector<story::RoleTally> tallies_;  // of the roles that have begun
};

}  // namespace oddsmith::batch
