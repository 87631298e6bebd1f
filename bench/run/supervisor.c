#include "run/supervisor.h"

#include "run/process.h"
#include "run/suspension.h"
#include "support/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define LOOK_SECONDS 0.02

/* From SIGTERM, at which a solver may print its best answer, to SIGKILL. */
#define LAST_WORDS_SECONDS 0.5

/* The share of the time that may go into telling shared pages from private ones. */
#define PAGE_WALK_SHARE 0.05

enum { SECONDS, MEMORY, FOLDER, INPUT, OUTPUT, ERRORS, TRACE, PROGRAM };
enum { CANNOT_START = 127 };

typedef struct supervision {
    char **arguments;
    pid_t program;
    int signals, outputs[2];
    file_tracer tracer;
    double began, next_look, next_page_walk;
    process_outcome end;
} supervision;

process_outcome supervisor_run(const process_spec *spec, progress *line) {
    const char *fixed[] = {SUPERVISOR_COMMAND,
                           text_of_number(spec->seconds),
                           text_of_number(spec->memory_mib),
                           spec->folder,
                           spec->input,
                           spec->output,
                           spec->errors,
                           spec->trace};
    texts arguments = {0};
    for (size_t i = 0; i < COUNT(fixed); i++)
        APPEND(arguments, fixed[i]);
    EACH (word, spec->words)
        APPEND(arguments, *word);
    struct pollfd socket = {.events = POLLIN};
    pid_t supervisor = process_start_helper(arguments, &socket.fd);
    while (poll(&socket, 1, 1000) <= 0)
        progress_show(line);
    process_outcome end;
    if (recv(socket.fd, &end, sizeof end, MSG_WAITALL) != sizeof end)
        end = (process_outcome){.cause = ENDED_WITH_SUPERVISOR};
    close(socket.fd);
    waitpid(supervisor, NULL, 0);
    return end;
}

static _Noreturn void become_program(const supervision *state, int trace_socket) {
    char **arguments = state->arguments;
    sigset_t none;
    sigemptyset(&none);
    int input = open(arguments[INPUT], O_RDONLY | O_CLOEXEC);
    if (dup2(state->outputs[0], STDOUT_FILENO) >= 0 &&
        dup2(state->outputs[1], STDERR_FILENO) >= 0 && input >= 0 &&
        dup2(input, STDIN_FILENO) >= 0 && setpgid(0, 0) == 0 && chdir(arguments[FOLDER]) == 0 &&
        prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && signal(SIGXFSZ, SIG_DFL) != SIG_ERR &&
        sigprocmask(SIG_SETMASK, &none, NULL) == 0) {
        if (*arguments[TRACE])
            file_trace_install(trace_socket);
        execvp(arguments[PROGRAM], arguments + PROGRAM);
    }
    dprintf(STDERR_FILENO, "cannot start %s: %s\n", arguments[PROGRAM], strerror(errno));
    _exit(CANNOT_START);
}

static void start_program(supervision *state) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        fail_to("start", state->arguments[PROGRAM]);
    state->began = hb_now();
    state->program = fork();
    if (state->program < 0)
        fail_to("start", state->arguments[PROGRAM]);
    if (!state->program)
        become_program(state, ends[1]);
    close(ends[1]);
    if (*state->arguments[TRACE])
        state->tracer = file_trace_accept(ends[0]);
    close(ends[0]);
}

static double proportional_sum(processes all) {
    double total = 0;
    EACH (each, all)
        total += process_proportional_mib(*each);
    return total;
}

/* Resident sets are quick to read, but count a shared page once for each process. */
static double memory_in_use(supervision *state, processes all) {
    double largest = 0, total = 0;
    EACH (each, all) {
        const double resident = process_memory_mib(*each, "VmRSS");
        largest = fmax(largest, resident);
        total += resident;
    }
    const double before = hb_now();
    if (total <= fmax(largest, state->end.peak_mib) || before < state->next_page_walk)
        return largest;
    /* A fork or an exit during one walk would count its pages twice. */
    double used = proportional_sum(all);
    if (used > state->end.peak_mib)
        used = fmin(used, proportional_sum(process_descendants(getpid())));
    state->next_page_walk = before + (hb_now() - before) / PAGE_WALK_SHARE;
    return fmax(largest, used);
}

/* A program may stop some of its processes by design, but then others run. */
static bool is_stopped(processes all) {
    bool stopped = false, running = false;
    EACH (each, all) {
        const char letter = process_state(*each);
        stopped |= letter == 'T';
        running |= letter == 'R';
    }
    return stopped && !running;
}

static void look_at_descendants(supervision *state) {
    const size_t mark = pool_mark();
    const processes all = process_descendants(getpid());
    state->end.peak_mib = fmax(state->end.peak_mib, memory_in_use(state, all));
    state->end.suspended |= is_stopped(all);
    state->next_look = hb_now() + LOOK_SECONDS;
    pool_release(mark);
}

static bool has_flooded(const supervision *state) {
    off_t total = 0;
    for (size_t i = 0; i < COUNT(state->outputs); i++) {
        struct stat printed;
        total += fstat(state->outputs[i], &printed) == 0 ? printed.st_size : 0;
    }
    return total >> 20 >= MAX_OUTPUT_MIB;
}

/* Those that left the process group come to the supervisor as their parents die. */
static void end_all(pid_t group) {
    kill(-group, SIGKILL);
    for (processes left; (left = process_descendants(getpid())).count; wait(NULL))
        EACH (each, left)
            kill(*each, SIGKILL);
}

/* Waits for a child to end or to use a file, or until then. False if the supervisor must stop. */
static bool rest(supervision *state, double until) {
    enum { DRIVER, SIGNALS, CALLS };
    struct pollfd sources[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                               {.fd = state->signals, .events = POLLIN},
                               {.fd = state->tracer.listener, .events = POLLIN}};
    struct signalfd_siginfo received = {.ssi_signo = SIGCHLD};
    suspension_poll(sources, COUNT(sources), (int)ceil(1000 * fmax(until - hb_now(), 0)));
    if (sources[CALLS].revents & POLLIN)
        file_trace_answer(&state->tracer);
    else if (sources[CALLS].revents & POLLHUP)
        state->tracer.listener = -1;
    if (sources[SIGNALS].revents && read(state->signals, &received, sizeof received) < 0)
        return false;
    return !sources[DRIVER].revents && received.ssi_signo == SIGCHLD;
}

static void supervise(supervision *state) {
    process_outcome *end = &state->end;
    double deadline = state->began + text_to_number(state->arguments[SECONDS]);
    state->next_look = state->began + LOOK_SECONDS;
    while (rest(state, fmin(deadline, state->next_look))) {
        struct rusage used;
        bool over = wait4(state->program, &end->status, WNOHANG, &used) == state->program;
        if (end->cause == ENDED_ITSELF)
            end->seconds = hb_now() - state->began;
        end->cpu_seconds = over ? process_usage_seconds(&used) : NAN;
        if (over)
            end->peak_mib = fmax(end->peak_mib, (double)used.ru_maxrss / 1024);
        else if (hb_now() >= state->next_look)
            look_at_descendants(state);
        if (end->peak_mib > text_to_number(state->arguments[MEMORY]))
            end->cause = ENDED_BY_MEMORY;
        else if (has_flooded(state))
            end->cause = ENDED_BY_OUTPUT;
        else if (state->tracer.outcome.extent == TRACE_HINDERS)
            end->cause = ENDED_BY_TRACE;
        bool due = hb_now() >= deadline;
        end->killed = !over;
        if (over || end->cause > ENDED_BY_TIME || (due && end->cause == ENDED_BY_TIME))
            return;
        if (due) {
            end->cause = ENDED_BY_TIME;
            kill(-state->program, SIGTERM);
            deadline = hb_now() + LAST_WORDS_SECONDS;
        }
    }
    end->cause = ENDED_WITH_SUPERVISOR;
}

int supervisor_main(char **arguments) {
    for (size_t i = 0; i <= PROGRAM; i++)
        if (!arguments[i])
            return EXIT_BAD_INPUT;
    sigset_t watched;
    sigemptyset(&watched);
    sigaddset(&watched, SIGCHLD);
    sigaddset(&watched, SIGTERM);
    supervision state = {.arguments = arguments,
                         .signals = signalfd(-1, &watched, SFD_CLOEXEC),
                         .tracer.listener = -1};
    /* In a session and under a name of its own, it survives whatever kills the driver. */
    if (state.signals < 0 || sigprocmask(SIG_BLOCK, &watched, NULL) != 0 || setsid() < 0 ||
        prctl(PR_SET_NAME, "supervisor") != 0 || prctl(PR_SET_CHILD_SUBREAPER, 1) != 0)
        fail_to("watch", arguments[PROGRAM]);
    for (size_t i = 0; i < COUNT(state.outputs); i++) {
        state.outputs[i] =
            open(arguments[OUTPUT + i], O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
        if (state.outputs[i] < 0)
            fail_to("write", arguments[OUTPUT + i]);
    }
    suspension_watch();
    start_program(&state);
    supervise(&state);
    state.end.ended_at = clock_seconds(CLOCK_REALTIME);
    state.end.suspended |= suspension_count() > 0;
    state.end.trace = state.tracer.outcome;
    end_all(state.program);
    if (*arguments[TRACE])
        file_trace_save(&state.tracer, arguments[TRACE]);
    return send(STDIN_FILENO, &state.end, sizeof state.end, MSG_NOSIGNAL) < 0 ? EXIT_FAILED
                                                                              : EXIT_ANSWERED;
}
