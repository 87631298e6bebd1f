#include "run/work_dir.h"

#include "results/store.h"
#include "support/files.h"

#include <unistd.h>

const char *work_dir_path(const work_dir *place, const char *name) {
    return text_format("%s/%s", place->folder, name);
}

void work_dir_clear(work_dir *place) {
    if (!place->folder)
        return;
    texts files = files_matching(place->folder, "*");
    EACH (file, files)
        unlink(*file);
    rmdir(place->folder);
}

/* The results file's lock covers it, and a later run reuses what a killed one left. */
void work_dir_open(work_dir *place) {
    if (place->folder)
        return;
    const char *folder = store_companion(place->results, "work");
    folder_create(folder);
    place->folder = kept_text(path_absolute(folder));
    place->exported = "";
}
