#include "support/files.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_TEXT_FILE_MIB = 1024 };

char *path_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? text_format("%.*s", slash == path ? 1 : (int)(slash - path), path)
                 : text_format(".");
}

char *path_stem(const char *path) {
    char *stem = text_format("%s", basename(path));
    for (char *dot; (dot = strrchr(stem, '.')) && dot > stem && isalpha((unsigned char)dot[1]);) {
        bool wraps_another = strcasecmp(dot, ".gz") == 0 || strcasecmp(dot, ".b") == 0;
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
        above && path_exists(text_format("%s/solvers/hardbench.h", above)) ? above : NULL,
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

int file_lock(const char *path, bool waits) {
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock >= 0 && flock(lock, LOCK_EX | (waits ? 0 : LOCK_NB)) == 0)
        return lock;
    if (lock < 0 || errno != EWOULDBLOCK)
        fail_to("lock", path);
    close(lock);
    return -1;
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
