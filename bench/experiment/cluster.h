/* The [slurm] section: what to ask of the cluster. */
#ifndef BENCH_EXPERIMENT_CLUSTER_H
#define BENCH_EXPERIMENT_CLUSTER_H

#include "experiment/config.h"

typedef struct cluster {
    size_t shards, concurrency; /* 0 if not given */
    texts every_job;            /* options of sbatch */
    texts measuring;            /* those that the report does not need */
} cluster;

/* `section` may be NULL. Ends the program on any fault in it. */
cluster cluster_read(const config *file, const config_section *section);

#endif
