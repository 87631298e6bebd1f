#ifndef BENCH_REPORT_REPORT_H
#define BENCH_REPORT_REPORT_H

/* Writes FOLDER/report/ from every CSV in FOLDER and FOLDER/published/, and returns an exit code.
 * The terminal gets the tables too: of the results file `featured` alone, unless that is NULL. */
int report_write(const char *folder, const char *featured);

#endif
