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

TEST(BatchLauncher, CountsTheTasksOnItsOwnNode) {
  const auto cores = [](const char* tasks, const char* node) {
    return launcher_cores(with_variables({{"SLURM_STEP_TASKS_PER_NODE", tasks}, {"SLURM_NODEID", node}}), 12);
  };
  EXPECT_EQ(cores("2,1", "0"), 6);
  EXPECT_EQ(cores("2,1", "1"), 12);
  EXPECT_EQ(cores("2(x3),1", "2"), 6);
  EXPECT_EQ(cores("2(x3),1", "3"), 12);
  EXPECT_EQ(cores("1,4(x12),3(x2),6", "14"), 4);
  EXPECT_EQ(cores("1,4(x12),3(x2),6", "15"), 2);
}

TEST(BatchLauncher, LooksPastTheStepThatAJobWasSubmittedFrom) {
  std::map<std::string, const char*> set = {{"SLURM_ARRAY_TASK_ID", "2"},
                                            {"SLURM_ARRAY_TASK_COUNT", "5"},
                                            {"SLURM_CPUS_ON_NODE", "8"},
                                            {"SLURM_PROCID", "0"},
                                            {"SLURM_GTIDS", "0"},
                                            {"SLURM_JOB_NUM_NODES", "1"},
                                            {"SLURM_STEP_NUM_TASKS", "4"},
                                            {"SLURM_STEP_NUM_NODES", "1"},
                                            {"SLURM_STEP_TASKS_PER_NODE", "4"},
                                            {"PMI_RANK", "0"},
                                            {"PMI_SIZE", "4"}};
  EXPECT_EQ(launcher_rank(with_variables(set)), (Rank{2, 5}));
  EXPECT_EQ(launcher_cores(with_variables(set), 64), 8);
  set["SLURM_GTIDS"] = "0,1,2,3";
  EXPECT_EQ(launcher_rank(with_variables(set)), (Rank{8, 20}));
  EXPECT_EQ(launcher_cores(with_variables(set), 64), 2);
  set["SLURM_GTIDS"] = "0";
  set["SLURM_STEP_TASKS_PER_NODE"] = "1(x4)";
  set["SLURM_STEP_NUM_NODES"] = "4";
  EXPECT_EQ(launcher_rank(with_variables(set)), (Rank{2, 5}));
}

}  // namespace
}  // namespace oddsmith::batch
