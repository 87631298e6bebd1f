#include "run/file_trace.h"

#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <unistd.h>

#if defined(SECCOMP_USER_NOTIF_FLAG_CONTINUE) && defined(__x86_64__)
#define NATIVE_ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined(SECCOMP_USER_NOTIF_FLAG_CONTINUE) && defined(__aarch64__)
#define NATIVE_ARCHITECTURE AUDIT_ARCH_AARCH64
#endif

typedef struct descriptor_message {
    char byte;
    struct iovec data;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    struct msghdr header;
} descriptor_message;

static struct msghdr *prepare(descriptor_message *message) {
    *message = (descriptor_message){.data = {&message->byte, 1}};
    message->header = (struct msghdr){.msg_iov = &message->data,
                                      .msg_iovlen = 1,
                                      .msg_control = message->control,
                                      .msg_controllen = sizeof message->control};
    return &message->header;
}

file_tracer file_trace_accept(int socket) {
    descriptor_message message;
    file_tracer tracer = {.listener = -1, .outcome.extent = TRACE_UNAVAILABLE};
    if (recvmsg(socket, prepare(&message), MSG_CMSG_CLOEXEC) > 0 &&
        CMSG_FIRSTHDR(&message.header)) {
        memcpy(&tracer.listener, CMSG_DATA(CMSG_FIRSTHDR(&message.header)), sizeof(int));
        tracer.outcome.extent = TRACE_WHOLE;
    }
    return tracer;
}

void file_trace_save(const file_tracer *tracer, const char *path) {
    FILE *file = file_create(path);
    EACH (line, tracer->lines.keys)
        fprintf(file, "%s\n", *line);
    file_close(file, path);
}

file_accesses file_trace_load(const char *path) {
    file_accesses all = {0};
    texts lines = text_split(file_glimpse(path), "\n");
    EACH (line, lines) {
        const size_t length = strcspn(*line, "/");
        APPEND(all, (file_access){(access_kind)(*line)[0], text_trimmed(*line + 1, length - 1),
                                  *line + length});
    }
    return all;
}

#ifndef NATIVE_ARCHITECTURE

void file_trace_install(int socket) {
    close(socket);
}

void file_trace_answer(file_tracer *tracer) {
    tracer->listener = -1;
}

#else

enum { MAX_ACCESSES = 200000 };

/* Older headers lack these two, which have one number on every architecture. */
enum { OPENAT2 = 437, FACCESSAT2 = 439 };

typedef enum call_kind { LOOKS, RUNS, WRITES, OPENS, OPENS_HOW, CONNECTS, CHANGES_ROOT } call_kind;

/* `path` is the argument that names the file. The flags of an open come just after it. */
static const struct traced_call {
    int number;
    call_kind kind;
    int path, folder; /* the second is -1 where a relative path starts at the current folder */
} calls[] = {
#ifdef SYS_open
    {SYS_open, OPENS, 0, -1},
    {SYS_creat, WRITES, 0, -1},
    {SYS_stat, LOOKS, 0, -1},
    {SYS_lstat, LOOKS, 0, -1},
    {SYS_access, LOOKS, 0, -1},
    {SYS_readlink, LOOKS, 0, -1},
    {SYS_rename, WRITES, 1, -1},
    {SYS_link, WRITES, 1, -1},
    {SYS_symlink, WRITES, 1, -1},
    {SYS_unlink, WRITES, 0, -1},
#endif
    {SYS_openat, OPENS, 1, 0},
    {OPENAT2, OPENS_HOW, 1, 0},
    {SYS_newfstatat, LOOKS, 1, 0},
    {SYS_statx, LOOKS, 1, 0},
    {SYS_faccessat, LOOKS, 1, 0},
    {FACCESSAT2, LOOKS, 1, 0},
    {SYS_readlinkat, LOOKS, 1, 0},
    {SYS_chdir, LOOKS, 0, -1},
    {SYS_execve, RUNS, 0, -1},
    {SYS_execveat, RUNS, 1, 0},
    {SYS_renameat, WRITES, 3, 2},
    {SYS_renameat2, WRITES, 3, 2},
    {SYS_linkat, WRITES, 3, 2},
    {SYS_symlinkat, WRITES, 2, 1},
    {SYS_unlinkat, WRITES, 1, 0},
    {SYS_truncate, WRITES, 0, -1},
    {SYS_connect, CONNECTS, 1, -1},
    {SYS_chroot, CHANGES_ROOT, 0, -1},
    {SYS_pivot_root, CHANGES_ROOT, 0, -1}};

static int install_filter(void) {
    enum { CALLS = COUNT(calls), FIRST = 3 };
    struct sock_filter steps[FIRST + CALLS + 2] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, arch)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, NATIVE_ARCHITECTURE, 0, CALLS + 1),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        [FIRST + CALLS] = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF)};
    for (size_t i = 0; i < CALLS; i++)
        steps[FIRST + i] = (struct sock_filter)BPF_JUMP(
            BPF_JMP | BPF_JEQ | BPF_K, (unsigned)calls[i].number, (uint8_t)(CALLS - i), 0);
    /* Without SPEC_ALLOW, some kernels turn speculation off for the program, which slows it. */
    return (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                        SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                        &(struct sock_fprog){COUNT(steps), steps});
}

void file_trace_install(int socket) {
    const unsigned action = SECCOMP_RET_USER_NOTIF;
    const int listener = syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &action) == 0 &&
                                 prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0
                             ? install_filter()
                             : -1;
    if (listener >= 0) {
        descriptor_message message;
        struct cmsghdr *control = CMSG_FIRSTHDR(prepare(&message));
        *control = (struct cmsghdr){CMSG_LEN(sizeof listener), SOL_SOCKET, SCM_RIGHTS};
        memcpy(CMSG_DATA(control), &listener, sizeof listener);
        if (sendmsg(socket, &message.header, MSG_NOSIGNAL) < 0)
            _exit(EXIT_FAILED);
        close(listener);
    }
    close(socket);
}

static void limit_extent(file_tracer *tracer, unsigned extent) {
    if (extent > tracer->outcome.extent)
        tracer->outcome.extent = extent;
}

/* The buffer is zeroed where the caller's memory ends, and at its last byte. */
static void read_memory(file_tracer *tracer, pid_t caller, uint64_t address, void *bytes,
                        size_t size) {
    memset(bytes, 0, size);
    const int memory = open(text_format("/proc/%d/mem", caller), O_RDONLY | O_CLOEXEC);
    if (memory < 0) {
        limit_extent(tracer, errno == ENOENT || errno == ESRCH ? TRACE_WHOLE : TRACE_PARTIAL);
        return;
    }
    /* A bad address is the caller's own mistake, and names no file. */
    if (address && pread(memory, bytes, size - 1, (off_t)address) < 0 && errno != EIO)
        limit_extent(tracer, TRACE_PARTIAL);
    close(memory);
}

/* The filter needs "no new privileges", under which such a program does not get its own. */
static bool is_privileged(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && geteuid() != 0 &&
           ((facts.st_mode & (S_ISUID | S_ISGID)) ||
            getxattr(path, "security.capability", NULL, 0) > 0);
}

/* Releases the pool to the mark, unless the access is new. */
static void add_access(file_tracer *tracer, access_kind kind, const char *path, size_t mark) {
    if (strchr(path, '\n') || tracer->lines.keys.count >= MAX_ACCESSES)
        limit_extent(tracer, TRACE_PARTIAL);
    if (kind == ACCESS_RUN && is_privileged(path))
        limit_extent(tracer, TRACE_HINDERS);
    if (*path != '/' || strchr(path, '\n') || tracer->lines.keys.count >= MAX_ACCESSES)
        pool_release(mark);
    else
        index_add_or_release(
            &tracer->lines,
            text_format("%c%s%s", kind, kind == ACCESS_WRITE ? "-" : file_signature(path), path),
            mark);
}

static bool names_a_server(const struct sockaddr_un *address) {
    const char *path = address->sun_path;
    return address->sun_family == AF_INET || address->sun_family == AF_INET6 ||
           (address->sun_family == AF_UNIX &&
            (strstr(path, "docker") || strstr(path, "podman") || strstr(path, "containerd")));
}

static access_kind kind_of(file_tracer *tracer, const struct seccomp_notif *notice,
                           const struct traced_call *call) {
    uint64_t flags[2] = {notice->data.args[call->path + 1]};
    if (call->kind == OPENS_HOW)
        read_memory(tracer, (pid_t)notice->pid, flags[0], flags, sizeof flags);
    if (call->kind == OPENS || call->kind == OPENS_HOW)
        return flags[0] & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC) ? ACCESS_WRITE : ACCESS_READ;
    return call->kind == RUNS ? ACCESS_RUN : call->kind == WRITES ? ACCESS_WRITE : ACCESS_READ;
}

static void note_call(file_tracer *tracer, const struct seccomp_notif *notice,
                      const struct traced_call *call) {
    const pid_t caller = (pid_t)notice->pid;
    const size_t mark = pool_mark();
    union {
        char name[PATH_MAX];
        struct sockaddr_un address;
    } named;
    read_memory(tracer, caller, notice->data.args[call->path], &named, sizeof named);
    if (call->kind == CHANGES_ROOT || (call->kind == CONNECTS && names_a_server(&named.address)))
        limit_extent(tracer, TRACE_PARTIAL);
    if (call->kind >= CONNECTS || !*named.name) {
        pool_release(mark);
        return;
    }
    const int folder = call->folder < 0 ? AT_FDCWD : (int)notice->data.args[call->folder];
    const char *path = named.name;
    if (*path != '/')
        path = text_format("%s/%s",
                           path_link_target(folder == AT_FDCWD
                                                ? text_format("/proc/%d/cwd", caller)
                                                : text_format("/proc/%d/fd/%d", caller, folder)),
                           path);
    add_access(tracer, kind_of(tracer, notice, call), path, mark);
}

/* The kernel opens a script's interpreter by itself, with no call to show it. */
static void note_program(file_tracer *tracer, pid_t caller) {
    const size_t mark = pool_mark();
    const char *program = path_link_target(text_format("/proc/%d/exe", caller));
    add_access(tracer, ACCESS_READ,
               same(program, path_link_target("/proc/self/exe")) ? "" : program, mark);
}

void file_trace_answer(file_tracer *tracer) {
    struct seccomp_notif notice = {0};
    if (ioctl(tracer->listener, SECCOMP_IOCTL_NOTIF_RECV, &notice) != 0) {
        tracer->outcome.interrupted = true;
        return;
    }
    /* The kernel numbers the calls, so a gap is one that was withdrawn. */
    tracer->outcome.interrupted |= tracer->next_id && notice.id != tracer->next_id;
    tracer->next_id = notice.id + 1;
    if (tracer->last_caller != (pid_t)notice.pid)
        note_program(tracer, tracer->last_caller = (pid_t)notice.pid);
    for (const struct traced_call *call = calls; call < calls + COUNT(calls); call++)
        if (call->number == notice.data.nr) {
            note_call(tracer, &notice, call);
            tracer->last_caller = call->kind == RUNS ? 0 : tracer->last_caller;
        }
    struct seccomp_notif_resp reply = {.id = notice.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    if (ioctl(tracer->listener, SECCOMP_IOCTL_NOTIF_SEND, &reply) == 0)
        return;
    /* Linux before 5.5 can hold a call, but not let it go on. */
    limit_extent(tracer, errno == ENOENT ? TRACE_WHOLE : TRACE_HINDERS);
    tracer->outcome.interrupted = true;
}

#endif
