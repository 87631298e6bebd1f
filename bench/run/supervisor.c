#include "run/warden.h"

#include "run/process.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define LOOK_SECONDS 0.02

/* From SIGTERM, at which a solver may print its best answer, to SIGKILL. */
#define LAST_WORDS_SECONDS 0.5

enum { SECONDS, MEMORY, FOLDER, INPUT, OUTPUT, PROGRAM };
enum { CANNOT_START = 127 };

ending warden_run(const sentence *terms, progress *line) {
    const char *fixed[] = {WARDEN_COMMAND,
                           text_of_number(terms->seconds),
                           text_of_number(terms->memory_mib),
                           terms->folder,
                           terms->input,
                           terms->output};
    texts arguments = {0};
    for (size_t i = 0; i < COUNT(fixed); i++)
        APPEND(arguments, fixed[i]);
    EACH (word, terms->words)
        APPEND(arguments, *word);
    struct pollfd socket = {.events = POLLIN};
    pid_t warden = process_start_helper(arguments, &socket.fd);
    while (poll(&socket, 1, 1000) <= 0)
        progress_show(line);
    ending end;
    if (recv(socket.fd, &end, sizeof end, MSG_WAITALL) != sizeof end)
        end = (ending){.cause = ENDED_WITH_WARDEN};
    close(socket.fd);
    waitpid(warden, NULL, 0);
    return end;
}

static _Noreturn void become_program(char **arguments, int output) {
    sigset_t none;
    sigemptyset(&none);
    int input = open(arguments[INPUT], O_RDONLY | O_CLOEXEC);
    if (dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0 && input >= 0 &&
        dup2(input, STDIN_FILENO) >= 0 && setpgid(0, 0) == 0 && chdir(arguments[FOLDER]) == 0 &&
        prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && signal(SIGXFSZ, SIG_DFL) != SIG_ERR &&
        sigprocmask(SIG_SETMASK, &none, NULL) == 0)
        execvp(arguments[PROGRAM], arguments + PROGRAM);
    dprintf(STDERR_FILENO, "cannot start %s: %s\n", arguments[PROGRAM], strerror(errno));
    _exit(CANNOT_START);
}

static double memory_in_use(void) {
    size_t mark = pool_mark();
    processes all = process_descendants(getpid());
    double total = 0;
    EACH (each, all)
        total += process_memory_mib(*each, "VmRSS");
    pool_release(mark);
    return total;
}

/* Those that left the process group come to the warden as their parents die. */
static void end_all(pid_t group) {
    kill(-group, SIGKILL);
    for (processes left; (left = process_descendants(getpid())).count; wait(NULL))
        EACH (each, left)
            kill(*each, SIGKILL);
}

/* Waits for a child to end, or for that long. False if the warden itself must stop. */
static bool rest(int signals, double seconds) {
    struct pollfd sources[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                               {.fd = signals, .events = POLLIN}};
    struct signalfd_siginfo received = {.ssi_signo = SIGCHLD};
    poll(sources, COUNT(sources), (int)ceil(1000 * fmin(fmax(seconds, 0), LOOK_SECONDS)));
    if (sources[1].revents && read(signals, &received, sizeof received) < 0)
        return false;
    return !sources[0].revents && received.ssi_signo == SIGCHLD;
}

static ending supervise(pid_t program, char **arguments, int signals, int output, double began) {
    ending end = {.cause = ENDED_ITSELF};
    double deadline = began + text_to_number(arguments[SECONDS]);
    while (rest(signals, deadline - hb_now())) {
        struct rusage used;
        struct stat printed;
        bool over = wait4(program, &end.status, WNOHANG, &used) == program;
        if (end.cause == ENDED_ITSELF)
            end.seconds = hb_now() - began;
        end.peak_mib = fmax(end.peak_mib, over ? (double)used.ru_maxrss / 1024 : memory_in_use());
        if (end.peak_mib > text_to_number(arguments[MEMORY]))
            end.cause = ENDED_BY_MEMORY;
        else if (fstat(output, &printed) == 0 && printed.st_size >> 20 >= MAX_OUTPUT_MIB)
            end.cause = ENDED_BY_OUTPUT;
        bool due = hb_now() >= deadline;
        if (over || end.cause > ENDED_BY_TIME || (due && end.cause == ENDED_BY_TIME))
            return end;
        if (due) {
            end.cause = ENDED_BY_TIME;
            kill(-program, SIGTERM);
            deadline = hb_now() + LAST_WORDS_SECONDS;
        }
    }
    return (ending){.cause = ENDED_WITH_WARDEN};
}

int warden_watch(char **arguments) {
    for (size_t i = 0; i <= PROGRAM; i++)
        if (!arguments[i])
            return EXIT_BAD_INPUT;
    sigset_t watched;
    sigemptyset(&watched);
    sigaddset(&watched, SIGCHLD);
    sigaddset(&watched, SIGTERM);
    /* In a session and under a name of its own, it survives whatever kills the driver. */
    int signals = signalfd(-1, &watched, SFD_CLOEXEC);
    if (signals < 0 || sigprocmask(SIG_BLOCK, &watched, NULL) != 0 || setsid() < 0 ||
        prctl(PR_SET_NAME, "solver-warden") != 0 || prctl(PR_SET_CHILD_SUBREAPER, 1) != 0)
        fail_to("watch", arguments[PROGRAM]);
    int output = open(arguments[OUTPUT], O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
    if (output < 0)
        fail_to("write", arguments[OUTPUT]);
    double began = hb_now();
    pid_t program = fork();
    if (program < 0)
        fail_to("start", arguments[PROGRAM]);
    if (!program)
        become_program(arguments, output);
    ending end = supervise(program, arguments, signals, output, began);
    end_all(program);
    return send(STDIN_FILENO, &end, sizeof end, MSG_NOSIGNAL) < 0 ? EXIT_FAILED : EXIT_ANSWERED;
}
