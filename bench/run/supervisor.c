#include "run/supervisor.h"

#include "run/line_timer.h"
#include "run/process.h"
#include "run/suspension.h"
#include "support/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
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

/* The share of the time that may go into looking for the answer of a solver that still runs. */
#define ANSWER_LOOK_SHARE 0.2

enum {
    SECONDS,
    MEMORY,
    FOLDER,
    INPUT,
    OUTPUT,
    ERRORS,
    TRACE,
    VALUE,
    BOUND,
    ARRIVALS,
    DIRECTION,
    TARGET,
    PROGRAM
};

typedef struct supervision {
    char **arguments;
    pid_t program;
    int signals, outputs[STREAM_COUNT];
    file_tracer tracer;
    line_timer *timer; /* or NULL */
    bool told_of_claim, asked_to_stop;
    double began, next_look, next_page_walk;
    process_outcome end;
} supervision;

static pid_t start_supervisor(const process_spec *spec, int *socket) {
    const timing_spec timing =
        spec->timing ? *spec->timing : (timing_spec){"", "", "", .target = ""};
    const char *fixed[] = {SUPERVISOR_COMMAND,
                           text_of_number(spec->seconds),
                           text_of_number(spec->memory_mib),
                           spec->folder,
                           spec->input,
                           spec->output,
                           spec->errors,
                           spec->trace,
                           timing.value,
                           timing.bound,
                           timing.arrivals,
                           text_of_number(timing.direction),
                           timing.target};
    texts arguments = {0};
    for (size_t i = 0; i < COUNT(fixed); i++)
        APPEND(arguments, fixed[i]);
    EACH (word, spec->words)
        APPEND(arguments, *word);
    return process_start_helper(arguments, socket);
}

static bool has_news(int socket, double seconds) {
    return poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, (int)ceil(1000 * seconds)) > 0;
}

static process_outcome await_news(int socket, progress *line) {
    while (!has_news(socket, 1))
        progress_show(line);
    process_outcome end;
    return recv(socket, &end, sizeof end, MSG_WAITALL) == sizeof end
               ? end
               : (process_outcome){.cause = ENDED_WITH_SUPERVISOR};
}

/* Returns when the answer was there, on hb_now's clock, or NAN if the solver ended first. */
static double await_answer(const timing_spec *timing, int socket) {
    for (double pause = LOOK_SECONDS; !has_news(socket, pause);) {
        const double before = hb_now();
        if (timing->has_answer(timing->context))
            return before;
        pause = fmax(LOOK_SECONDS, (hb_now() - before) / ANSWER_LOOK_SHARE);
    }
    return NAN;
}

process_outcome supervisor_run(const process_spec *spec, progress *line) {
    int socket;
    const pid_t supervisor = start_supervisor(spec, &socket);
    process_outcome end = await_news(socket, line);
    if (end.cause == STILL_RUNNING && spec->timing) {
        const double began = hb_now() - end.seconds, answered = await_answer(spec->timing, socket);
        if (!isnan(answered) && !has_news(socket, spec->timing->patience))
            kill(supervisor, SIGUSR1);
        end = await_news(socket, line);
        /* The limit may pass while a solver that has answered is given time to end by itself. */
        if (end.cause == ENDED_BY_TIME && answered - began < spec->seconds)
            end.cause = ENDED_BY_TARGET;
        end.seconds =
            end.cause == ENDED_BY_TARGET ? fmin(end.seconds, answered - began) : end.seconds;
    }
    close(socket);
    waitpid(supervisor, NULL, 0);
    return end;
}

static int stream_for_program(const supervision *state, int stream) {
    return state->timer ? state->timer->streams[stream].writable : state->outputs[stream];
}

static _Noreturn void become_program(const supervision *state, int trace_socket) {
    char **arguments = state->arguments;
    sigset_t none;
    sigemptyset(&none);
    int input = open(arguments[INPUT], O_RDONLY | O_CLOEXEC);
    if (dup2(stream_for_program(state, STANDARD_OUTPUT), STDOUT_FILENO) >= 0 &&
        dup2(stream_for_program(state, STANDARD_ERROR), STDERR_FILENO) >= 0 && input >= 0 &&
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

static bool tell_driver(const process_outcome *news) {
    return send(STDIN_FILENO, news, sizeof *news, MSG_NOSIGNAL) == sizeof *news;
}

static bool relay_output(supervision *state) {
    if (!line_timer_relay(state->timer, state->began)) {
        complain("%s: cannot write: %s", state->arguments[OUTPUT], strerror(errno));
        return false;
    }
    if (!state->timer->claims_target || state->told_of_claim)
        return true;
    state->told_of_claim = true;
    return tell_driver(
        &(process_outcome){.cause = STILL_RUNNING, .seconds = hb_now() - state->began});
}

/* Waits for a child to end, to print or to use a file, or until then. False if the supervisor must
 * stop. */
static bool rest(supervision *state, double until) {
    enum { DRIVER, SIGNALS, CALLS, PRINTED, COMPLAINED };
    const timed_stream *streams = state->timer ? state->timer->streams : NULL;
    struct pollfd sources[] = {
        {.fd = STDIN_FILENO, .events = POLLIN},
        {.fd = state->signals, .events = POLLIN},
        {.fd = state->tracer.listener, .events = POLLIN},
        {.fd = streams ? streams[STANDARD_OUTPUT].readable : -1, .events = POLLIN},
        {.fd = streams ? streams[STANDARD_ERROR].readable : -1, .events = POLLIN}};
    struct signalfd_siginfo received = {.ssi_signo = SIGCHLD};
    suspension_poll(sources, COUNT(sources), (int)ceil(1000 * fmax(until - hb_now(), 0)));
    if (sources[CALLS].revents & POLLIN)
        file_trace_answer(&state->tracer);
    else if (sources[CALLS].revents & POLLHUP)
        state->tracer.listener = -1;
    if (sources[SIGNALS].revents && read(state->signals, &received, sizeof received) < 0)
        return false;
    if (streams && (sources[PRINTED].revents || sources[COMPLAINED].revents) &&
        !relay_output(state))
        return false;
    state->asked_to_stop |= received.ssi_signo == SIGUSR1;
    return !sources[DRIVER].revents && received.ssi_signo != SIGTERM;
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
        if (over || end->cause > ENDED_BY_TIME || (due && end->cause != ENDED_ITSELF))
            return;
        if (due || (state->asked_to_stop && end->cause == ENDED_ITSELF)) {
            end->cause = due ? ENDED_BY_TIME : ENDED_BY_TARGET;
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
    sigaddset(&watched, SIGUSR1);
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
    if (*arguments[ARRIVALS]) {
        /* A terminal of this type asks for no colours. */
        if (setenv("TERM", "dumb", 1) != 0)
            fail_to("watch", arguments[PROGRAM]);
        state.timer = line_timer_open(state.outputs, arguments + VALUE,
                                      (int)text_to_number(arguments[DIRECTION]), arguments[TARGET],
                                      arguments[ARRIVALS]);
    }
    suspension_watch();
    start_program(&state);
    supervise(&state);
    state.end.ended_at = clock_seconds(CLOCK_REALTIME);
    state.end.suspended |= suspension_count() > 0;
    state.end.trace = state.tracer.outcome;
    end_all(state.program);
    if (state.timer) {
        state.end.cause = relay_output(&state) ? state.end.cause : ENDED_WITH_SUPERVISOR;
        state.end.timed_lines = state.timer->lines;
        line_timer_close(state.timer);
    }
    if (*arguments[TRACE])
        file_trace_save(&state.tracer, arguments[TRACE]);
    return tell_driver(&state.end) ? EXIT_ANSWERED : EXIT_FAILED;
}
