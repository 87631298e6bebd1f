/* A plan as a Slurm job array of shards, and a job that reports once they have ended. */
#ifndef BENCH_RUN_SLURM_H
#define BENCH_RUN_SLURM_H

#include "experiment/plan.h"

/* `arguments` are those of `hardbench run` for every shard. If `pretend`, it only prints the
 * commands. Returns an exit code. */
int slurm_submit(const plan *whole, texts arguments, const char *folder, bool pretend);

#endif
