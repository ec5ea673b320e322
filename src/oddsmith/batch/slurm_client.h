// Runs Slurm's own programs, squeue and sbatch.
#pragma once

#include "oddsmith/batch/slurm.h"
#include "oddsmith/run/host.h"

namespace oddsmith::batch {

// Slurm's programs take settings from the environment, and some would hide the folder's jobs. This drops
// those, and turns a choice of clusters into one of the request's options.
void take_over_slurm_settings(SlurmRequest& request);

// Asks this machine's cluster, those that the options name, and those that have had the folder's jobs. One
// that does not answer gets a note. Throws Error if the jobs are on a cluster that the options rule out.
SlurmQueue slurm_queue(const SlurmRequest& request, const run::Host::Note& note);

// Keeps the name of the job's cluster in the folder's logs.
SlurmJob submit_with_sbatch(const SlurmRequest& request, const Submission& submission);

}  // namespace oddsmith::batch
