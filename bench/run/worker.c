#include "run/worker.h"

#include "run/channel.h"
#include "run/serve.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* How long a worker may take before it counts as hung. */
#define PREPARING_SECONDS 60.0
#define PREPARING_BYTES_PER_SECOND 1e6
#define GRACE_SECONDS 3.0
#define GRACE_SHARE 0.1

static void start(worker *process) {
    int ends[2];
    pid_t driver = getpid();
    fflush(NULL);
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 ||
        (process->pid = fork()) < 0)
        fail_to("start a worker", "hardbench");
    close(ends[process->pid ? 1 : 0]);
    process->socket = ends[0];
    if (process->pid)
        return;
    /* A solver must not outlive a driver that was killed. */
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == driver)
        serve_requests(ends[1]);
    _exit(0);
}

/* Returns how the worker ended, as waitpid tells it. */
static int reap(worker *process) {
    int ending = 0;
    kill(process->pid, SIGKILL);
    waitpid(process->pid, &ending, 0);
    close(process->socket);
    process->pid = 0;
    process->replaced++;
    return ending;
}

void worker_stop(worker *process) {
    if (process->pid)
        reap(process);
}

static void report_death(worker *process, row *run) {
    int ending = reap(process);
    row_reject(run, HB_STATUS_ERROR,
               WIFSIGNALED(ending)
                   ? text_format("the worker died: %s", strsignal(WTERMSIG(ending)))
                   : text_format("the worker exited with code %d", WEXITSTATUS(ending)));
}

/* Time is counted in waits, so that a run suspended with Ctrl-Z is not taken for a hung one. */
static void await_reply(worker *process, row *run, double patience) {
    struct pollfd socket = {.fd = process->socket, .events = POLLIN};
    for (size_t waited = 0; poll(&socket, 1, 1000) <= 0;) {
        if ((double)++waited >= patience) {
            reap(process);
            row_reject(run, HB_STATUS_ERROR,
                       text_format("the worker hung, and was killed after %zu s", waited));
            return;
        }
        if (process->waiting)
            process->waiting(process->context);
    }
    if (!channel_receive(process->socket, run))
        report_death(process, run);
}

row worker_ask(worker *process, row request) {
    if (!process->pid)
        start(process);
    struct stat file;
    double bytes = stat(request.file, &file) == 0 ? (double)file.st_size : 0;
    if (channel_send(process->socket, &request))
        await_reply(process, &request, PREPARING_SECONDS + bytes / PREPARING_BYTES_PER_SECOND);
    else
        report_death(process, &request);
    if (*request.status)
        return request;
    double limit = text_to_number(text_pair_value(request.options, "time_limit"));
    /* A solver's set-up and the verifier do not watch the clock, but take about as long as reading.
     */
    await_reply(process, &request,
                limit * (1 + GRACE_SHARE) + GRACE_SECONDS +
                    3 * text_to_number(request.read_seconds));
    /* After a CUDA error the context is useless, and after a wrong answer memory is suspect. */
    if (row_is(&request, HB_STATUS_ERROR) || row_is(&request, HB_STATUS_WRONG))
        worker_stop(process);
    return request;
}
