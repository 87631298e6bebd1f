#include "run/process.h"

#include "support/clock.h"
#include "support/files.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

pid_t process_start_helper(texts arguments, int *socket) {
    const char **words = pool_array(arguments.count + 2, sizeof *words);
    words[0] = "hardbench";
    memcpy(words + 1, arguments.items, arguments.count * sizeof *words);
    int ends[2];
    pid_t helper;
    posix_spawn_file_actions_t actions;
    fflush(NULL);
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 ||
        (errno = posix_spawn_file_actions_init(&actions)) ||
        (errno = posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO)) ||
        (errno =
             posix_spawn(&helper, "/proc/self/exe", &actions, NULL, (char *const *)words, environ)))
        fail_to("start a helper process", "hardbench");
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    *socket = ends[0];
    return helper;
}

double process_memory_mib(pid_t process, const char *field) {
    size_t mark = pool_mark();
    const char *line = strstr(file_glimpse(text_format("/proc/%d/status", process)), field);
    double kib = line ? strtod(line + strlen(field) + 1, NULL) : 0;
    pool_release(mark);
    return kib / 1024;
}

double process_proportional_mib(pid_t process) {
    size_t mark = pool_mark();
    const char *line =
        strstr(file_glimpse(text_format("/proc/%d/smaps_rollup", process)), "\nPss:");
    double mib =
        line ? strtod(line + strlen("\nPss:"), NULL) / 1024 : process_memory_mib(process, "VmRSS");
    pool_release(mark);
    return mib;
}

char process_state(pid_t process) {
    size_t mark = pool_mark();
    const char *name_end = strrchr(file_glimpse(text_format("/proc/%d/stat", process)), ')');
    char state = *(name_end && name_end[1] ? name_end + 2 : "X");
    pool_release(mark);
    return state;
}

double process_cpu_seconds(pid_t process) {
    clockid_t clock;
    return clock_getcpuclockid(process, &clock) == 0 ? clock_seconds(clock) : 0;
}

double process_usage_seconds(const struct rusage *used) {
    return (double)(used->ru_utime.tv_sec + used->ru_stime.tv_sec) +
           1e-6 * (double)(used->ru_utime.tv_usec + used->ru_stime.tv_usec);
}

bool process_reset_peak(void) {
    FILE *file = fopen("/proc/self/clear_refs", "we");
    bool written = file && fputs("5", file) >= 0;
    return file && fclose(file) == 0 && written;
}

processes process_descendants(pid_t ancestor) {
    processes found = {0};
    for (size_t next = 0; next <= found.count; next++) {
        pid_t parent = next ? found.items[next - 1] : ancestor;
        texts lists = files_matching(text_format("/proc/%d/task", parent), "*/children");
        EACH (list, lists) {
            texts children = text_split(file_glimpse(*list), " \n");
            EACH (child, children)
                APPEND(found, (pid_t)text_to_number(*child));
        }
    }
    return found;
}
