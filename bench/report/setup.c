#include "report/setup.h"

#include "support/files.h"
#include "support/index.h"

#include <math.h>

typedef struct range {
    double low, high;
} range;

static void widen(range *seen, double value) {
    *seen = (range){fmin(seen->low, value), fmax(seen->high, value)};
}

static const char *text_of_range(range seen) {
    return seen.low == seen.high
               ? text_of_number(seen.low)
               : text_format("%s to %s", text_of_number(seen.low), text_of_number(seen.high));
}

/* Without its flags. */
static const char *compiler_of(const char *recorded) {
    const char *flags = strstr(recorded, " -");
    return same(recorded, "none")
               ? ""
               : text_trimmed(recorded, flags ? (size_t)(flags - recorded) : strlen(recorded));
}

static const char *sentence_on_machine(const row *run) {
    return text_format("Machine %s has %s%s and %s%s%s%s%s.", run->machine,
                       *run->cpu ? text_format("the processor %s", run->cpu)
                                 : "an unrecorded processor",
                       text_around(" (usable cores: ", run->cores, ")"),
                       *run->gpu ? text_format("the GPU %s", run->gpu) : "no GPU on record",
                       text_around(" with driver ", run->driver, ""),
                       text_around("; it ran hardbench ", run->build, ""),
                       text_around(", compiled by ", compiler_of(run->c_compiler), ""),
                       text_around(" and ", compiler_of(run->cuda_compiler), ""));
}

static const char *sentence_on_solver(const summary *each) {
    return text_format(
        "The external solver %s ran as \"%s\", and its time is %s%s.", each->variant,
        summary_row(each)->command,
        same(summary_row(each)->timing, TIMING_REPORTED) ? "what it reports itself"
                                                         : "that of its whole process",
        each->best && row_is_unverified(each->best) ? "; it gave no solutions to verify" : "");
}

static const char *sentence_on_verifier(const row *run) {
    return *run->checker
               ? text_format("Solutions of %s were verified by \"%s\".", run->problem, run->checker)
               : "Solutions were verified by code that no solver uses.";
}

const char *setup_paragraph(results_list gathered) {
    text_index machines = {0}, external_solvers = {0}, verifiers = {0};
    bool has_own_variants = false;
    range runs = {NAN, NAN}, limits = runs, memory = runs;
    EACH (one, gathered)
        EACH (each, one->summaries) {
            if (each->published || each->status == HB_STATUS_SKIPPED)
                continue;
            size_t mark = pool_mark();
            const row *run = summary_row(each);
            widen(&runs, (double)each->solved.seconds.count);
            widen(&limits, text_pair_number(run->options, "time_limit"));
            widen(&memory, text_pair_number(run->options, MEMORY_LIMIT));
            index_add_or_release(&machines, sentence_on_machine(run), mark);
            mark = pool_mark();
            index_add_or_release(&verifiers, sentence_on_verifier(run), mark);
            has_own_variants |= !row_is_external(run);
            mark = pool_mark();
            if (row_is_external(run) && each->best)
                index_add_or_release(&external_solvers, sentence_on_solver(each), mark);
        }
    texts sentences = machines.keys;
    if (runs.high > 0)
        APPEND(sentences,
               text_format("Each variant had %s%s on each instance%s%s.",
                           runs.low < runs.high ? "up to " : "",
                           text_counted((size_t)runs.high, "timed run"),
                           isnan(limits.low)
                               ? ""
                               : text_format(", with a time limit of %s s", text_of_range(limits)),
                           isnan(memory.low)
                               ? ""
                               : text_format(" and, where one was set, a memory limit of %s MiB",
                                             text_of_range(memory))));
    if (has_own_variants)
        APPEND(sentences, "Times are medians of wall-clock time, from the parsed instance in host "
                          "memory to the answer in host memory; "
                          "they leave out reading the file, starting CUDA and verifying.");
    else
        APPEND(sentences, "Times are medians of wall-clock time, and leave out verifying.");
    EACH (sentence, verifiers.keys)
        APPEND(sentences, *sentence);
    EACH (sentence, external_solvers.keys)
        APPEND(sentences, *sentence);
    APPEND(sentences, "Speed-ups divide medians from one machine, with 95% percentile bootstrap "
                      "intervals, and a run that "
                      "reached its time limit gives only a bound. Heuristics are compared only at "
                      "equal quality or equal work, and never with the time of a proof.");
    return text_join(sentences, " ");
}

/* As the reader would type it in the current folder. */
static const char *program_name(void) {
    const char *own = path_absolute("/proc/self/exe"), *found = path_of_program("hardbench", ".");
    if (found && same(path_absolute(found), own))
        return "hardbench";
    const char *relative = path_relative(own, ".");
    return text_for_shell(text_starts(relative, "../") ? own : text_format("./%s", relative));
}

/* The shell's word that follows `before` in the row's command line, or "". */
static const char *typed_after(const row *run, const char *before) {
    bool quoted = false;
    const char *word = NULL, *at = run->invocation;
    for (; *at && (!word || at <= word || quoted || *at != ' '); at++) {
        word = !word && !quoted && text_starts(at, before) ? at + strlen(before) : word;
        at += !quoted && at[0] == '\\' && at[1];
        quoted ^= *at == '\'' && (quoted || at == run->invocation || at[-1] != '\\');
    }
    return word ? text_trimmed(word, (size_t)(at - word)) : "";
}

static const char *as_operand(const char *path) {
    return text_for_shell(*path == '-' ? text_format("./%s", path) : path);
}

/* A reference machine's name is refused, so its rows are measured under the reader's own. */
static const char *machine_flag(const row *run) {
    const char *name = typed_after(run, " --machine ");
    return store_is_reference(name) ? "" : text_around(" --machine ", name, "");
}

static const char *run_arguments(const row *run, const char *folder) {
    const char *config = text_format("%s/%s", folder, run->config);
    return text_format("%s --out %s%s%s",
                       *run->config && path_exists(config) ? as_operand(path_relative(config, "."))
                                                           : typed_after(run, " run "),
                       as_operand(folder), machine_flag(run),
                       text_around(" --device ", typed_after(run, " --device "), ""));
}

texts setup_commands(results_list gathered, const char *folder) {
    text_index typed = {0}, runs = {0}, machines = {0};
    texts commands = {0};
    const char *program = program_name();
    EACH (one, gathered)
        EACH (each, one->summaries) {
            const row *run = each->published ? NULL : summary_row(each);
            const size_t seen = typed.keys.count, listed = runs.keys.count,
                         files = machines.keys.count;
            if (!run || !*run->invocation ||
                index_add(&typed, text_format("%s\n%s", run->config, run->invocation)) < seen ||
                index_add(&runs, run_arguments(run, folder)) < listed)
                continue;
            /* A second --fresh would set aside what the first has just measured. */
            APPEND(commands,
                   text_format("%s run %s%s", program, runs.keys.items[listed],
                               index_add(&machines, machine_flag(run)) == files ? " --fresh" : ""));
        }
    APPEND(commands, text_format("%s report %s", program, as_operand(folder)));
    return commands;
}
