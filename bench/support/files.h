/* Paths and whole files. A failure to write ends the program. */
#ifndef BENCH_SUPPORT_FILES_H
#define BENCH_SUPPORT_FILES_H

#include "support/text.h"

#include <stdio.h>

char *path_folder(const char *path);

/* The file's name without folder and extensions: "a/sanr200_0.9.clq.b.gz" gives "sanr200_0.9". */
char *path_stem(const char *path);

/* Without symbolic links. The path must exist. */
const char *path_absolute(const char *path);

bool path_exists(const char *path);
bool path_is_folder(const char *path);

/* The path of something shipped with the program, such as "plots/bars.gp", or NULL. It is sought in
 * $HARDBENCH_HOME, the program's checkout, the current folder, and the program's installation. */
const char *path_of_shipped(const char *relative);

/* The same without the current folder. */
const char *path_of_original(const char *relative);

/* The files that match a pattern relative to `folder`, with numbers in names in numeric order. */
texts files_matching(const char *folder, const char *pattern);

/* A text file's lines, without BOM or line endings. Complains and returns false if it cannot. */
bool file_lines(const char *path, texts *lines);

/* All of a file that may vanish, as those in /proc do. "" if it cannot be read. */
const char *file_glimpse(const char *path);

/* Takes the lock that a file of this name stands for, until the descriptor that it returns is
 * closed or the process ends. Unless it `waits`, it returns -1 if another process has it. */
int file_lock(const char *path, bool waits);

void folder_create(const char *path);
FILE *file_create(const char *path);
void file_flush(FILE *file, const char *path);
void file_close(FILE *file, const char *path);

#endif
