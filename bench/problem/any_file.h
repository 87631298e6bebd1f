/* The back end of a problem that a config defines. Its instances are files of any kind, of which
 * hardbench knows only the bytes. */
#ifndef PROBLEM_ANY_FILE_H
#define PROBLEM_ANY_FILE_H

#include "problem/problem.h"

extern const problem_back_end any_file_back_end;

#endif
