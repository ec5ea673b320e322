#include <gmock/gmock.h>

#include <map>

#include "oddsmith/batch/launcher.h"

namespace oddsmith::batch {
namespace {

Environment with_variables(std::map<std::string, const char*> variables) {
  return [variables = std::move(variables)](const char* name) {
    return variables.contains(name) ? variables.at(name) : nullptr;
  };
}

TEST(BatchLauncher, TheInnermostGivesTheRank) {
  std::map<std::string, const char*> set = {{"SLURM_PROCID", "0"}, {"SLURM_NTASKS", "4"}};
  EXPECT_EQ(launcher_rank(with_variables(set)), (Rank{0, 4}));
  set.insert({{"SLURM_ARRAY_TASK_ID", "12"},
              {"SLURM_ARRAY_TASK_MIN", "10"},
              {"SLURM_ARRAY_TASK_MAX", "14"},
              {"SLURM_ARRAY_TASK_COUNT", "5"}});
  EXPECT_EQ(launcher_rank(with_variables(set)), (Rank{2, 5}));
  set["SLURM_ARRAY_TASK_MAX"] = "19";
  EXPECT_THROW(launcher_rank(with_variables(set)), std::invalid_argument);
  EXPECT_EQ(launcher_rank(with_variables(set), 20), (Rank{12, 20}));
  set["SLURM_ARRAY_TASK_MAX"] = "14";
  set.insert({{"SLURM_STEP_NUM_TASKS", "1"}, {"OMPI_COMM_WORLD_RANK", "3"}, {"OMPI_COMM_WORLD_SIZE", "4"}});
  EXPECT_EQ(launcher_rank(with_variables(set)), (Rank{11, 20}));
  EXPECT_EQ(launcher_rank(with_variables({{"PMI_RANK", "1"}, {"PMI_SIZE", "3"}})), (Rank{1, 3}));
}

TEST(BatchLauncher, SharesOutTheCores) {
  EXPECT_EQ(launcher_cores(with_variables({}), 64), 64);
  EXPECT_EQ(launcher_cores(with_variables({{"SLURM_CPUS_PER_TASK", "4"}, {"SLURM_CPUS_ON_NODE", "16"}}), 64),
            4);
  EXPECT_EQ(launcher_cores(
                with_variables({{"SLURM_STEP_TASKS_PER_NODE", "8(x3),2"}, {"SLURM_CPUS_ON_NODE", "16"}}), 64),
            2);
  EXPECT_EQ(launcher_cores(with_variables({{"OMPI_COMM_WORLD_LOCAL_SIZE", "100"}}), 64), 1);
}

}  // namespace
}  // namespace oddsmith::batch
