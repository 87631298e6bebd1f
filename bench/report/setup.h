/* How the rows were measured, in words that a paper can take over. */
#ifndef BENCH_REPORT_SETUP_H
#define BENCH_REPORT_SETUP_H

#include "report/summary.h"

const char *setup_paragraph(studies gathered);

/* The command lines that gave the rows, each once. */
texts setup_commands(studies gathered);

#endif
