/* Starting CUDA takes longer than most graphs do, so the CPU gets that long first. If
 * it has not finished by then, the GPU and the other cores race: each searches the whole graph,
 * they share their cliques, and the first to finish ends both. Which is the faster depends on the
 * graph, since only the CPU's bound uses unit propagation. */
#include "clique/engines.h"
#include "core/team.h"

#define CPU_HEAD_START_SECONDS 0.25

typedef struct rival {
    hb_hunt *hunt;
    hb_error error;
    bool failed;
} rival;

static void run_rival(void *context, int member) {
    (void)member;
    rival *cpu = context;
    cpu->failed = !hb_search_on_cpu(cpu->hunt, cpu->hunt->run->threads - 1, false, &cpu->error);
}

static bool race(hb_hunt *hunt) {
    hb_run *run = hunt->run;
    rival cpu = {.hunt = hunt};
    hb_team team = {0};
    bool raced = hb_team_start(&team, HB_MIN(run->threads, 2), run_rival, &cpu, &run->error) &&
                 hb_gpu_engine(hunt);
    hb_hunt_halt(hunt);
    hb_team_join(&team);
    if (cpu.failed)
        run->error = cpu.error;
    return raced && !cpu.failed;
}

/* Asked at the end of the head start. Without a GPU to call in, the CPU is never interrupted. */
static bool gpu_could_help(const hb_run *run) {
    hb_device device;
    return run->deadline - hb_now() > CPU_HEAD_START_SECONDS &&
           hb_device_describe(run->device, &device, NULL);
}

bool hb_pursue_on_any(hb_hunt *hunt) {
    hb_run *run = hunt->run;
    hunt->pause_at = run->started + CPU_HEAD_START_SECONDS;
    hunt->wants_pause = gpu_could_help;
    if (!hb_hunt_pursue(hunt, hb_cpu_engine))
        return false;
    if (hb_incumbent_settled(&hunt->best) || hb_run_should_stop(run))
        return true;
    run->result->threads = run->threads;
    if (hb_run_start_device(run) && hb_hunt_pursue(hunt, race)) {
        hunt->won_by_gpu = !hunt->proved_on_cpu;
        return true;
    }
    return run->error.code == HB_ERROR_UNAVAILABLE && hb_hunt_pursue(hunt, hb_cpu_engine);
}
