#include "support/files.h"

#include "hardbench.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { MAX_TEXT_FILE_MIB = 1024 };

char *path_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? text_format("%.*s", slash == path ? 1 : (int)(slash - path), path)
                 : text_format(".");
}

char *path_stem(const char *path) {
    char *stem = text_format("%s", basename(path));
    for (char *dot; (dot = strrchr(stem, '.')) && dot > stem && isalpha((unsigned char)dot[1]);) {
        bool wraps_another = fnmatch(".@(gz|xz|bz2|b)", dot, FNM_CASEFOLD | FNM_EXTMATCH) == 0;
        *dot = '\0';
        if (!wraps_another)
            break;
    }
    return stem;
}

const char *path_absolute(const char *path) {
    char *absolute = realpath(path, NULL);
    if (!absolute)
        fail_to("find", path);
    return pool_adopt(absolute, free);
}

const char *path_resolved(const char *path) {
    char *absolute = realpath(path, NULL);
    return absolute ? pool_adopt(absolute, free) : path;
}

const char *path_link_target(const char *link) {
    char target[PATH_MAX];
    const ssize_t length = readlink(link, target, sizeof target);
    return length < 0 ? "" : text_format("%.*s", (int)length, target);
}

const char *path_relative(const char *path, const char *folder) {
    /* A link to a file keeps its own name and place. */
    texts to = text_split(path_absolute(path_is_folder(path) ? path : path_folder(path)), "/"),
          from = text_split(path_absolute(folder), "/"), steps = {0};
    if (!path_is_folder(path))
        APPEND(to, basename(path));
    size_t shared = 0;
    while (shared < to.count && shared < from.count && same(to.items[shared], from.items[shared]))
        shared++;
    for (size_t i = shared; i < from.count; i++)
        APPEND(steps, "..");
    for (size_t i = shared; i < to.count; i++)
        APPEND(steps, to.items[i]);
    return steps.count ? text_join(steps, "/") : ".";
}

const char *path_of_program(const char *name, const char *folder) {
    const char *search = strchr(name, '/') ? "." : getenv("PATH");
    texts places = text_split(search ? search : "/bin:/usr/bin", ":");
    EACH (place, places) {
        const char *path = *name == '/'     ? name
                           : **place == '/' ? text_format("%s/%s", *place, name)
                                            : text_format("%s/%s/%s", folder, *place, name);
        if (access(path, X_OK) == 0 && !path_is_folder(path))
            return path;
    }
    return NULL;
}

bool path_exists(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0;
}

bool path_is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

/* Those of a checkout lie above its build/ folder, and those of an installation beside its bin/. */
static const char *find_shipped(const char *relative, bool here_too) {
    char *program = realpath("/proc/self/exe", NULL);
    const char *above = program ? path_folder(path_folder(program)) : NULL;
    const char *homes[] = {
        getenv("HARDBENCH_HOME"),
        above && path_exists(text_format("%s/solvers/include/hardbench.h", above)) ? above : NULL,
        here_too ? "." : NULL, above ? text_format("%s/share/hardbench", above) : NULL, above};
    free(program);
    for (size_t i = 0; i < COUNT(homes); i++) {
        const char *path = homes[i] ? text_format("%s/%s", homes[i], relative) : NULL;
        if (path && path_exists(path))
            return path;
    }
    return NULL;
}

const char *path_of_shipped(const char *relative) {
    return find_shipped(relative, true);
}

const char *path_of_original(const char *relative) {
    return find_shipped(relative, false);
}

static char *without_wildcards(const char *path) {
    char *escaped = pool_array(2 * strlen(path) + 1, 1);
    for (char *end = escaped; *path; *end++ = *path++)
        if (strchr("*?[]{}\\~", *path))
            *end++ = '\\';
    return escaped;
}

static int by_version(const void *a, const void *b) {
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

texts files_matching(const char *folder, const char *pattern) {
    if (*pattern != '/' && *pattern != '~')
        pattern = text_format("%s/%s", without_wildcards(folder), pattern);
    glob_t found = {0};
    if (glob(pattern, GLOB_BRACE | GLOB_TILDE | GLOB_NOSORT, NULL, &found) == GLOB_NOSPACE)
        fail(EXIT_FAILED, "hardbench: out of memory");
    texts paths = {0};
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (!path_is_folder(found.gl_pathv[i]))
            APPEND(paths, text_format("%s", found.gl_pathv[i]));
    globfree(&found);
    if (paths.count)
        qsort(paths.items, paths.count, sizeof *paths.items, by_version);
    return paths;
}

static char *read_text(FILE *file, const char *path) {
    struct stat facts;
    if (fstat(fileno(file), &facts) == 0 && facts.st_size > (off_t)MAX_TEXT_FILE_MIB << 20) {
        complain("%s:1: the file is larger than the limit of %d MiB", path, MAX_TEXT_FILE_MIB);
        return NULL;
    }
    char *text = NULL;
    size_t capacity = 0;
    ssize_t length = getdelim(&text, &capacity, '\0', file);
    if (text)
        pool_adopt(text, free);
    if (length < 0 && !feof(file)) {
        complain("%s: cannot read: %s", path, strerror(errno));
        return NULL;
    }
    if (length > 0 && text && !text[length - 1]) {
        complain("%s:1: this is not a text file in UTF-8; save it as one", path);
        return NULL;
    }
    return length > 0 ? text : pool_array(1, 1);
}

bool file_lines(const char *path, texts *lines) {
    *lines = (texts){0};
    FILE *file = fopen(path, "re");
    if (!file) {
        complain("%s: cannot open: %s", path, strerror(errno));
        return false;
    }
    char *line = read_text(file, path);
    fclose(file);
    if (!line)
        return false;
    if (strncmp(line, "\xEF\xBB\xBF", 3) == 0)
        line += 3;
    /* Text pasted from a web page or a word processor has no-break spaces. */
    char *kept = line;
    for (const char *at = line; *at; at++)
        if (at[0] == '\xC2' && at[1] == '\xA0')
            *kept++ = ' ', at++;
        else
            *kept++ = *at;
    *kept = '\0';
    while (*line) {
        APPEND(*lines, line);
        char *end = line + strcspn(line, "\r\n");
        line = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
        *end = '\0';
    }
    return true;
}

const char *file_glimpse(const char *path) {
    FILE *file = fopen(path, "re");
    if (!file)
        return "";
    char *text = NULL;
    ssize_t length = getdelim(&text, &(size_t){0}, '\0', file);
    fclose(file);
    if (text)
        pool_adopt(text, free);
    return length > 0 ? text : "";
}

const char *file_signature(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode))
        return "-";
    return text_format("%lld.%09ld:%llu:%lld:%lld.%09ld", (long long)facts.st_ctim.tv_sec,
                       facts.st_ctim.tv_nsec, (unsigned long long)facts.st_ino,
                       (long long)facts.st_size, (long long)facts.st_mtim.tv_sec,
                       facts.st_mtim.tv_nsec);
}

unsigned long file_crc(const char *path) {
    FILE *file = fopen(path, "re");
    if (!file)
        return 0;
    unsigned long crc = 0;
    unsigned char bytes[1 << 16];
    for (size_t count; (count = fread(bytes, 1, sizeof bytes, file));)
        crc = crc32_z(crc, bytes, count);
    fclose(file);
    return crc;
}

const char *file_move_aside(const char *path, const char *folder) {
    const char *stem = path_stem(path), *kept;
    folder_create(folder);
    int number = 1;
    do
        kept = text_format("%s/%s-%d%s", folder, stem, number++, basename(path) + strlen(stem));
    while (path_exists(kept));
    if (rename(path, kept) != 0)
        fail_to("move aside", path);
    return kept;
}

void file_replace(const char *path, const char *text) {
    /* Another node may be doing the same, and have the same process id. */
    const char *draft = text_format("%s.%d-%.0f", path, getpid(), 1e9 * hb_now());
    FILE *file = file_create(draft);
    fputs(text, file);
    file_close(file, draft);
    if (rename(draft, path) != 0)
        fail_to("replace", path);
}

void folder_create(const char *path) {
    for (const char *end = path; *end;) {
        end += 1 + strcspn(end + 1, "/");
        const char *folder = text_format("%.*s", (int)(end - path), path);
        if (mkdir(folder, 0777) != 0 && !path_is_folder(folder))
            fail_to("create the folder", folder);
    }
}

FILE *file_create(const char *path) {
    FILE *file = fopen(path, "we");
    if (!file)
        fail_to("write", path);
    return file;
}

void file_flush(FILE *file, const char *path) {
    if (fflush(file) != 0 || ferror(file))
        fail_to("write", path);
}

void file_close(FILE *file, const char *path) {
    file_flush(file, path);
    if (fclose(file) != 0)
        fail_to("write", path);
}

bool file_copy_if_there(const char *from, const char *to) {
    FILE *source = fopen(from, "re");
    if (!source)
        return false;
    FILE *copy = file_create(to);
    char bytes[1 << 16];
    for (size_t count; (count = fread(bytes, 1, sizeof bytes, source));)
        fwrite(bytes, 1, count, copy);
    if (ferror(source) || fclose(source) != 0)
        fail_to("read", from);
    file_close(copy, to);
    return true;
}

bool file_write_all(int file, const char *bytes, size_t count) {
    for (ssize_t written; count; bytes += written, count -= (size_t)written)
        if ((written = write(file, bytes, count)) <= 0)
            return false;
    return true;
}
