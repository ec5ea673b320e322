#include "oddsmith/batch/launcher.h"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <optional>
#include <sstream>

#include "oddsmith/base/error.h"
#include "oddsmith/platform/platform.h"

namespace oddsmith::batch {
namespace {

// Of the first of these variables to be set.
std::optional<std::uint64_t> launcher_number(const Environment& environment,
                                             std::initializer_list<const char*> names) {
  for (const char* name : names) {
    const char* text = environment(name);
    if (text == nullptr || *text == '\0') continue;
    std::uint32_t number = 0;
    if (std::from_chars(text, text + std::strlen(text), number).ec != std::errc{})
      throw Error("{} is '{}', which is not a rank or a count", name, text);
    return number;
  }
  return std::nullopt;
}

// Slurm lists them for every node of the step: "2(x3),1" is two on each of three nodes, and one on the
// fourth.
std::optional<std::uint64_t> step_tasks_here(const Environment& environment) {
  constexpr const char* name = "SLURM_STEP_TASKS_PER_NODE";
  if (!launcher_number(environment, {name})) return std::nullopt;
  std::uint64_t node = launcher_number(environment, {"SLURM_NODEID"}).value_or(0);
  std::istringstream list(environment(name));
  for (std::uint64_t tasks = 0; list >> tasks; list.ignore()) {
    std::uint64_t nodes = 1;
    if (list.peek() == '(') (list.ignore(2) >> nodes).ignore();
    if (node < nodes) return tasks;
    node -= nodes;
  }
  return std::nullopt;
}

// A job that is submitted from within srun inherits that step's variables.
bool has_inherited_step(const Environment& environment) {
  if (environment("SLURM_STEP_NUM_TASKS") == nullptr) return false;
  // The daemon that started the task is called "slurmstepd: [123.batch]" if that is the job's own script.
  const auto task = launcher_number(environment, {"SLURM_TASK_PID"});
  if (task && platform::parent_title(*task).find(".batch]") != std::string::npos) return true;
  // Many sites hide root's processes. The tasks on this node and the job's nodes are set afresh, and may
  // disagree.
  const char* const tasks = environment("SLURM_GTIDS");
  if (tasks == nullptr) return false;
  const std::uint64_t count = std::ranges::count(std::string_view(tasks), ',') + 1;
  return step_tasks_here(environment).value_or(count) != count ||
         launcher_number(environment, {"SLURM_STEP_NUM_NODES"}).value_or(0) >
             launcher_number(environment, {"SLURM_JOB_NUM_NODES"}).value_or(UINT64_MAX);
}

Environment without_inherited_step(const Environment& environment) {
  if (!has_inherited_step(environment)) return environment;
  // srun sets the PMI variables too. MPICH's mpirun sets them anew, and this with them.
  const bool has_own_pmi = environment("MPI_LOCALNRANKS") != nullptr;
  return [environment, has_own_pmi](std::string_view name) {
    const bool is_of_step = name.starts_with("SLURM_STEP_") || name == "SLURM_NTASKS" ||
                            name == "SLURM_CPUS_PER_TASK" || (name.starts_with("PMI_") && !has_own_pmi);
    return is_of_step ? nullptr : environment(std::string(name).c_str());
  };
}

std::optional<Rank> rank_in(const Environment& environment, const char* index_name, const char* count_name) {
  const auto index = launcher_number(environment, {index_name}),
             count = launcher_number(environment, {count_name});
  if (!index || !count) return std::nullopt;
  return Rank{*index, *count};
}

// Among the processes that one mpirun or srun started. Slurm's variables come last: mpirun inherits them.
std::optional<Rank> process_rank(const Environment& environment) {
  if (const auto rank = rank_in(environment, "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE")) return rank;
  if (const auto rank = rank_in(environment, "PMI_RANK", "PMI_SIZE")) return rank;
  return rank_in(environment, "SLURM_PROCID", "SLURM_STEP_NUM_TASKS");
}

std::optional<Rank> array_rank(const Environment& environment, bool as_numbered) {
  const auto task = launcher_number(environment, {"SLURM_ARRAY_TASK_ID"});
  if (!task) return std::nullopt;
  const auto count = launcher_number(environment, {"SLURM_ARRAY_TASK_COUNT"});
  if (as_numbered || !count) return Rank{*task};
  const std::uint64_t first = launcher_number(environment, {"SLURM_ARRAY_TASK_MIN"}).value_or(0);
  if (launcher_number(environment, {"SLURM_ARRAY_TASK_MAX"}).value_or(first + *count - 1) !=
      first + *count - 1) {
    throw Error("this job array has gaps, so say how many shards there are in all: --shard auto/N");
  }
  return Rank{*task - first, *count};
}

}  // namespace

Rank launcher_rank(const Environment& inherited, std::uint64_t count) {
  const Environment environment = without_inherited_step(inherited);
  std::optional<Rank> rank = process_rank(environment);
  if (const auto task = array_rank(environment, count != 0)) {
    const Rank within = rank.value_or(Rank{0, 1});
    rank = {task->index * within.count + within.index, task->count * within.count};
  }
  if (const auto pod = launcher_number(environment, {"JOB_COMPLETION_INDEX"}); pod && !rank) rank = {*pod};
  if (!rank) rank = rank_in(environment, "SLURM_PROCID", "SLURM_NTASKS");
  if (!rank) {
    throw Error(
        "found no rank: this is not a Slurm array, srun, mpirun or a Kubernetes "
        "indexed job. Give --shard I/N");
  }
  return {rank->index, count != 0 ? count : rank->count};
}

unsigned launcher_cores(const Environment& inherited, unsigned cores) {
  const Environment environment = without_inherited_step(inherited);
  const std::uint64_t neighbours =
      launcher_number(environment, {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS"})
          .value_or(step_tasks_here(environment).value_or(1));
  const std::uint64_t granted = launcher_number(environment, {"SLURM_CPUS_ON_NODE"}).value_or(cores);
  const std::uint64_t share =
      std::min<std::uint64_t>(cores, granted) / std::max<std::uint64_t>(neighbours, 1);
  return std::max<std::uint64_t>(
      1, std::min(share, launcher_number(environment, {"SLURM_CPUS_PER_TASK"}).value_or(share)));
}

}  // namespace oddsmith::batch
