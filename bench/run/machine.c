#include "run/machine.h"

#include "support/files.h"

#include <fnmatch.h>
#include <sys/utsname.h>
#include <time.h>

/* The Makefile writes these. */
extern const char build_id[], build_c_compiler[], build_cuda_compiler[];

const char *machine_build(void) {
    return text_format("%s+%s", HB_VERSION, build_id);
}

static const char *cpu_model(void) {
    texts lines = {0};
    if (path_exists("/proc/cpuinfo") && file_lines("/proc/cpuinfo", &lines))
        EACH (line, lines) {
            const char *colon = strchr(*line, ':');
            if (colon && strncmp(*line, "model name", strlen("model name")) == 0 &&
                !strstr(colon, "unknown"))
                return text_trimmed(colon + 1, strlen(colon + 1));
        }
    struct utsname system;
    return text_format("%s", uname(&system) == 0 ? system.machine : "unknown");
}

/* "Intel(R) Xeon(R) Gold 6130 CPU @ 2.10GHz" gives "xeon-gold-6130". */
static const char *short_model(const char *model) {
    static const char *const noise[] = {"nvidia", "geforce", "intel",     "amd",  "r",
                                        "tm",     "cpu",     "processor", "core", "*gb",
                                        "hbm*",   "gen",     "*[0-9]th"};
    const char *with = strstr(model, " with ");
    int length = (int)(with ? (size_t)(with - model) : strcspn(model, "@"));
    texts words = text_split(text_slug(text_format("%.*s", length, model)), "-"), kept = {0};
    EACH (word, words) {
        /* "64-Core" counts cores, and names no model. */
        bool is_noise =
            word + 1 < words.items + words.count && same(word[1], "core") && strlen(*word) <= 3;
        for (size_t i = 0; i < COUNT(noise); i++)
            is_noise |= fnmatch(noise[i], *word, 0) == 0;
        if (!is_noise)
            APPEND(kept, *word);
    }
    return kept.count ? text_join(kept, "-") : "machine";
}

static const row *gpu_of(machine *host, worker *process, const char *device) {
    size_t number = index_keep(&host->devices, device);
    if (number == host->gpus.count) {
        row request = row_blank();
        request.options = text_format("device=%s", device);
        APPEND_KEPT(host->gpus, row_kept(worker_ask(process, JOB_DEVICE, request)));
    }
    return &host->gpus.items[number];
}

machine machine_survey(worker *process, const char *name, const char *device) {
    machine host = {.name = name, .cpu = cpu_model(), .cores = text_of_number(hb_usable_cores())};
    const char *gpu = gpu_of(&host, process, device)->gpu;
    if (!name)
        host.name = *gpu ? text_format("%s-%s", short_model(gpu), short_model(host.cpu))
                         : short_model(host.cpu);
    if (!*gpu)
        worker_stop(process);
    return host;
}

void machine_stamp(machine *host, worker *process, row *run) {
    const char *device = text_pair_value(run->options, "device");
    const row *gpu = device ? gpu_of(host, process, device) : host->gpus.items;
    char date[32];
    time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    run->machine = host->name;
    run->cpu = host->cpu;
    run->cores = host->cores;
    run->gpu = gpu->gpu;
    run->driver = gpu->driver;
    run->c_compiler = build_c_compiler;
    run->cuda_compiler = build_cuda_compiler;
    run->build = machine_build();
    run->date = text_format("%s", date);
}
