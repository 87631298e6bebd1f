#include "run/checker.h"

#include "run/solver_output.h"
#include "support/files.h"
#include "support/numerals.h"

#include <math.h>
#include <sys/stat.h>
#include <sys/wait.h>

#define CHECKERS_OUTPUT "checker-output"
#define CHECKERS_ERRORS "checker-errors"

/* A shell's code for a file that it found but could not run. */
enum { CANNOT_EXECUTE = 126 };

static process_outcome run_checker(const attempt *one, const char *solution, bool traced) {
    const problem_checker *checker = one->external->problem.checker;
    text_pair paths[] = {{"instance", one->instance}, {"solution", solution}};
    const process_spec spec = {
        .words = placeholders_fill(checker->words, (text_pairs){paths, COUNT(paths)}),
        .folder = one->external->folder,
        .input = "/dev/null",
        .output = attempt_path(one, CHECKERS_OUTPUT),
        .errors = attempt_path(one, CHECKERS_ERRORS),
        .trace = traced ? attempt_path(one, WORK_CHECKERS_TRACE) : "",
        .seconds = checker->seconds,
        .memory_mib = checker->memory_mib};
    const process_outcome end = supervisor_run(&spec, one->process->line);
    if (end.cause == ENDED_WITH_SUPERVISOR)
        fail(EXIT_FAILED, "hardbench: the process that watched the checker was stopped");
    return end;
}

static const char *last_line_of(const attempt *one, const char *name) {
    const texts lines = stream_read(attempt_path(one, name), NAN, false).lines;
    for (size_t i = lines.count; i-- > 0;) {
        const char *line = text_trimmed(lines.items[i], strlen(lines.items[i]));
        if (*line)
            return line;
    }
    return "";
}

/* Why the checker gave no verdict, or NULL. */
static const char *fault_of(const problem_checker *checker, const process_outcome *end) {
    if (end->cause == ENDED_BY_TIME)
        return text_format("took more than its check_time_limit of %s s",
                           text_of_number(checker->seconds));
    if (end->cause == ENDED_BY_MEMORY)
        return text_format("needs more than its check_memory_limit of %s MiB",
                           text_of_number(checker->memory_mib));
    if (end->cause == ENDED_BY_OUTPUT)
        return text_format("printed more than the limit of %d MiB", MAX_OUTPUT_MIB);
    if (WIFSIGNALED(end->status))
        return text_format("died: %s", strsignal(WTERMSIG(end->status)));
    const int code = WEXITSTATUS(end->status);
    return code == CANNOT_START || code == CANNOT_EXECUTE ? "could not be run" : NULL;
}

/* The line's one number, as in "17" or "valid, 17 colours"; or NULL. */
static const char *only_number_in(const char *line) {
    const texts words = text_split(line, " \t:=()");
    const char *found = NULL;
    size_t count = 0;
    EACH (word, words) {
        const size_t length = strlen(*word);
        const char *number = numeral_shortest(
            text_trimmed(*word, length - (strchr(",;", (*word)[length - 1]) != NULL)));
        found = number ? number : found;
        count += number != NULL;
    }
    return count == 1 ? found : NULL;
}

/* "" for one that is too long for a cell, or is not text. */
static const char *text_of_solution_file(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0 || facts.st_size > MAX_SOLUTION_LENGTH)
        return "";
    const char *text = file_glimpse(path);
    return (off_t)strlen(text) == facts.st_size && text_as_utf8(text) == text
               ? text_join(text_split(text, "\r\n"), " ")
               : "";
}

row checker_verify(const attempt *one, const char *solution, row run) {
    process_outcome end = run_checker(one, solution, one->traced);
    /* A verdict must not be the doing of a trace or of a suspension. */
    if (end.cause == ENDED_BY_TRACE || (end.status && (end.trace.interrupted || end.suspended)))
        end = run_checker(one, solution, false);
    const char *fault = fault_of(one->external->problem.checker, &end),
               *printed = last_line_of(one, CHECKERS_OUTPUT),
               *complaint = last_line_of(one, CHECKERS_ERRORS),
               *said = text_format("%.300s%s%.300s", printed, *printed && *complaint ? "; " : "",
                                   complaint),
               *value = only_number_in(printed);
    run.verify_seconds = text_of_seconds(end.seconds);
    if (fault) {
        row_reject(&run, HB_STATUS_ERROR,
                   text_format("the checker %s%s%s", fault, *said ? ": " : "", said));
    } else if (end.status) {
        row_reject(&run, HB_STATUS_WRONG,
                   *said ? text_format("the checker says: %s", said)
                         : text_format("the checker exited with code %d", WEXITSTATUS(end.status)));
    } else if (!value) {
        row_reject(
            &run, HB_STATUS_ERROR,
            text_format("the checker's last line must hold one number, the value, but is '%.80s'",
                        printed));
    } else {
        run.value = value;
        run.verified = "yes";
        run.solution = text_of_solution_file(solution);
    }
    return run;
}
