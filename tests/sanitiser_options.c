/* The CUDA driver maps memory into the gap that ASan would otherwise protect. A distinct exit code
 * keeps a sanitiser's finding from passing for an expected failure. */

/* The build hides every symbol, but the sanitisers' shared libraries must find these two. */
#pragma GCC visibility push(default)

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitisers look these names up */
const char *__asan_default_options(void) {
    return "protect_shadow_gap=0:exitcode=99";
}

const char *__ubsan_default_options(void) {
    return "exitcode=99";
}
/* NOLINTEND(bugprone-reserved-identifier) */

#pragma GCC visibility pop
