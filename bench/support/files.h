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

/* The same for a path that may not exist, which then stays as it is. */
const char *path_resolved(const char *path);

/* The text of a symbolic link; "" for anything else. */
const char *path_link_target(const char *link);

/* The way from a folder to a file or folder. Both must exist. */
const char *path_relative(const char *path, const char *folder);

/* Where a shell that is in `folder` would find the program, or NULL. */
const char *path_of_program(const char *name, const char *folder);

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

/* Text that changes whenever a regular file does; "-" for anything else, or for nothing. */
const char *file_signature(const char *path);

/* The CRC-32 of a file's bytes; that of no bytes, which is 0, if it cannot be read. */
unsigned long file_crc(const char *path);

/* Returns false if `from` cannot be opened. */
bool file_copy_if_there(const char *from, const char *to);

/* To a descriptor. False, with errno, if not all could be written. */
bool file_write_all(int file, const char *bytes, size_t count);

/* Moves the file into `folder` under a name that is free there, and returns its new path. */
const char *file_move_aside(const char *path, const char *folder);

/* Gives the file this text in one step. */
void file_replace(const char *path, const char *text);

void folder_create(const char *path);
FILE *file_create(const char *path);
void file_flush(FILE *file, const char *path);
void file_close(FILE *file, const char *path);

#endif
