/* Finds the files that a program and its descendants use. A seccomp filter holds each system call
 * that names a file until the supervisor has noted the name; see seccomp_unotify(2). */
#ifndef BENCH_RUN_FILE_TRACE_H
#define BENCH_RUN_FILE_TRACE_H

#include "support/index.h"

#include <stdio.h>
#include <sys/types.h>

typedef struct trace_outcome {
    enum {
        TRACE_WHOLE,
        TRACE_PARTIAL,     /* the program uses a server or a container, which cannot be seen into */
        TRACE_UNAVAILABLE, /* the system allows no trace */
        TRACE_HINDERS      /* the program cannot run properly under a trace */
    } extent;
    bool interrupted; /* a signal made one of the held calls fail */
} trace_outcome;

typedef struct file_tracer {
    int listener; /* readable when a call waits; -1 if none ever will */
    trace_outcome outcome;
    text_index lines;
    uint64_t next_id;
    pid_t last_caller;
} file_tracer;

/* In the child, just before it starts the program. It sends the listener through the socket. */
void file_trace_install(int socket);

file_tracer file_trace_accept(int socket);

/* Notes one waiting call, and lets it go on. */
void file_trace_answer(file_tracer *tracer);

void file_trace_save(const file_tracer *tracer, const char *path);

typedef enum access_kind {
    ACCESS_READ = 'r', /* or only looked for */
    ACCESS_RUN = 'x',
    ACCESS_WRITE = 'w'
} access_kind;

typedef struct file_access {
    access_kind kind;
    const char *signature; /* the file's at that moment */
    const char *path;      /* absolute */
} file_access;

typedef LIST(file_access) file_accesses;

file_accesses file_trace_load(const char *path);

#endif
