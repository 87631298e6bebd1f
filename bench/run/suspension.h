/* Notices that this process was suspended: by Ctrl-Z, a scheduler, a frozen control group or a
 * sleeping machine. The clock runs on meanwhile, so a run that was suspended measures nothing. */
#ifndef BENCH_RUN_SUSPENSION_H
#define BENCH_RUN_SUSPENSION_H

#include <poll.h>

/* Counts each SIGCONT from now on. */
void suspension_watch(void);

/* Counts one that another process has told of. */
void suspension_note(void);

int suspension_count(void);

/* poll, which also counts a suspension if it returns far later than it should. */
int suspension_poll(struct pollfd *sources, nfds_t count, int milliseconds);

#endif
