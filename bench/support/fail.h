/* Messages on standard error, and the program's exit codes. */
#ifndef BENCH_SUPPORT_FAIL_H
#define BENCH_SUPPORT_FAIL_H

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

enum { EXIT_ANSWERED = 0, EXIT_FAILED = 1, EXIT_BAD_INPUT = 2, EXIT_CANNOT_RUN = 3 };

void complain(const char *format, ...) PRINTF_LIKE(1);
_Noreturn void fail(int code, const char *format, ...) PRINTF_LIKE(2);

/* For a system call on `path` that has just failed. */
_Noreturn void fail_to(const char *action, const char *path);

#endif
