/* Locks between processes, which may be on different nodes. */
#ifndef BENCH_SUPPORT_LOCK_H
#define BENCH_SUPPORT_LOCK_H

#include <stdbool.h>

/* Where the file system has no flock, a symbolic link names the holder instead. Whether a holder on
 * another node still lives cannot be told, so its lock may be taken from it. */
typedef struct lock {
    int file;
    const char *link; /* NULL where flock works */
} lock;

/* Waits up to that many seconds, and returns false if another process still has the lock. */
bool lock_take(lock *taken, const char *path, double seconds);

/* Neither waits nor takes the lock from another node. */
bool lock_take_if_free(lock *taken, const char *path);

/* Whether another node has taken it since. */
bool lock_is_lost(const lock *held);

/* The end of the process does this too. */
void lock_release(const lock *held);

#endif
