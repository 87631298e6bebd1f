/* The {names} in a command that a config gives. */
#ifndef EXPERIMENT_PLACEHOLDERS_H
#define EXPERIMENT_PLACEHOLDERS_H

#include "experiment/config.h"

/* Refuses one that is not among `valid`. */
void placeholders_check(const config *file, const config_entry *command, texts valid);

bool has_placeholder(const char *command, const char *name);

/* The words, with each {key} replaced by its value. */
texts placeholders_fill(texts typed, text_pairs values);

#endif
