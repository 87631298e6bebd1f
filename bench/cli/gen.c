#include "cli/cli.h"

static int generate(const arguments *given) {
    hb_error error;
    if (!hb_generate(given->operands.items[0], (uint64_t)arguments_option(given, "seed"), stdout,
                     &error))
        fail_with(&error);
    return EXIT_ANSWERED;
}

const command gen_command = {
    .name = "gen",
    .operands = "NAME",
    .summary = "Write a generated instance to standard output",
    .flags = (const flag[]){{"seed", "N", "seed of a random instance (default 1)"}, {0}},
    .details = "'hardbench list' shows the names. One name and seed always give the same file.\n\n"
               "Examples:\n"
               "  hardbench gen johnson8-2-4 > johnson8-2-4.clq\n"
               "  hardbench gen gnp-500-0.5 --seed 7 | gzip > instances/hard/mine.clq.gz\n"
               "  hardbench gen uniform-100 > instances/tsp/uniform-100.tsp\n",
    .run = generate,
};
