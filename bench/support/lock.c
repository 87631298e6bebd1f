#include "support/lock.h"

#include "hardbench.h"
#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { MICROSECONDS_BETWEEN_TRIES = 20000 };

/* "NODE PID START", where the start time tells it from a later process with that id. */
static const char *name_of(pid_t process) {
    enum { START_TIME = 19 }; /* counted from the field after the program's name */
    struct utsname node;
    const char *status = strrchr(file_glimpse(text_format("/proc/%d/stat", process)), ')');
    texts fields = text_split(status ? status + 1 : "", " ");
    const bool lives = fields.count > START_TIME && !same(fields.items[0], "Z");
    return text_format("%s %d %s", uname(&node) == 0 ? node.nodename : "node", process,
                       lives ? fields.items[START_TIME] : "ended");
}

static bool take_link(const char *link, bool from_other_nodes) {
    const char *own = name_of(getpid()), *holder = path_link_target(link);
    if (*holder) {
        const size_t node = strcspn(own, " ") + 1;
        if (strncmp(holder, own, node) == 0
                ? same(holder, name_of((pid_t)strtol(holder + node, NULL, 10)))
                : !from_other_nodes)
            return false;
        unlink(link);
    }
    if (symlink(own, link) == 0)
        return true;
    if (errno != EEXIST)
        fail_to("lock", link);
    return false;
}

static bool try_once(lock *taken, const char *path, bool from_other_nodes) {
    *taken = (lock){open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666), NULL};
    if (taken->file < 0)
        fail_to("lock", path);
    if (flock(taken->file, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno == ENOSYS || errno == EOPNOTSUPP || errno == ENOLCK) {
        taken->link = text_format("%s-holder", path);
        if (take_link(taken->link, from_other_nodes))
            return true;
    } else if (errno != EWOULDBLOCK) {
        fail_to("lock", path);
    }
    close(taken->file);
    return false;
}

bool lock_take(lock *taken, const char *path, double seconds) {
    const double deadline = hb_now() + seconds;
    for (const size_t mark = pool_mark(); !try_once(taken, path, true); pool_release(mark)) {
        if (hb_now() >= deadline)
            return false;
        usleep(MICROSECONDS_BETWEEN_TRIES);
    }
    return true;
}

bool lock_take_if_free(lock *taken, const char *path) {
    return try_once(taken, path, false);
}

bool lock_is_lost(const lock *held) {
    const size_t mark = pool_mark();
    const bool lost = held->link && !same(path_link_target(held->link), name_of(getpid()));
    pool_release(mark);
    return lost;
}

void lock_release(const lock *held) {
    if (held->link && !lock_is_lost(held))
        unlink(held->link);
    close(held->file);
}
