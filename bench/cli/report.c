#include "report/report.h"
#include "cli/cli.h"

static int report(const arguments *given) {
    return report_write(given->operands.items[0], NULL, arguments_value(given, "all") != NULL);
}

const command report_command = {
    .name = "report",
    .operands = "DIR",
    .summary = "Turn every DIR/*.csv into tables and figures in DIR/report/",
    .flags =
        (const flag[]){{"all", NULL, "also show rows of earlier instances, settings and solvers"},
                       {0}},
    .details = "Copy another machine's CSV into DIR to add its bars. Figures need gnuplot.\n\n"
               "Example:\n"
               "  hardbench report results/thesis\n",
    .run = report,
};
