#include "session/results.h"

#include "command_line/options.h"
#include "input/words.h"
#include "status.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER_DIGITS = 6 };

const char *const frame_extensions[] = {".vtp", ".csv", ".ply", ".png", ".stl", ".obj", ".vti"};
const series_names particle_series = {"frame_", "frames.pvd"};
const series_names solid_series = {"solids_", "solids.pvd"};
const series_names grid_series = {"frame_", "grids.pvd"};

path_text numbered_file(const char *folder, const series_names *series, size_t number,
                        const char *extension) {
    char name[64];
    snprintf(name, sizeof name, "%s%0*zu%s", series->stem, NUMBER_DIGITS, number, extension);
    return path_join(folder, name);
}

// The FORMAT_ bit of a numbered file, or 0 for any other name.
static unsigned frame_format(const char *name, size_t *number) {
    const char *stem = span_starts_with(span_of(name), solid_series.stem) ? solid_series.stem
                                                                          : particle_series.stem;
    if (!span_starts_with(span_of(name), stem)) {
        return 0;
    }
    const char *digits = name + strlen(stem);
    const char *extension = digits + strspn(digits, "0123456789");
    *number = strtoull(digits, NULL, 10);
    const size_t rank_digits = *extension == '_' ? strspn(extension + 1, "0123456789") : 0;
    if (strcmp(extension, PIECES_EXTENSION) == 0 ||
        (rank_digits > 0 && strcmp(extension + 1 + rank_digits, ".vtp") == 0)) {
        return extension - digits >= NUMBER_DIGITS ? FORMAT_VTP : 0;
    }
    for (size_t i = 0; i < FORMAT_COUNT; i++) {
        if (extension - digits >= NUMBER_DIGITS && strcmp(extension, frame_extensions[i]) == 0) {
            return 1U << i;
        }
    }
    return 0;
}

bool is_result_name(const char *name) {
    return strcmp(name, SCENE_FILE) == 0 || strcmp(name, PROBES_FILE) == 0 ||
           strcmp(name, particle_series.index) == 0 || strcmp(name, solid_series.index) == 0 ||
           strcmp(name, grid_series.index) == 0 || strcmp(name, TIMES_FILE) == 0 ||
           frame_format(name, &(size_t){0});
}

// A walk over a folder's results that passes over the frames before `first`.
typedef struct walk {
    const char *folder;
    size_t first;
    enum { FIND, SYNC, REMOVE_FRAMES } action;
    holdings found;
    int failure; // an errno
} walk;

static void visit(void *self, const char *entry) {
    walk *w = self;
    const path_text folded = path_folded(entry);
    const char *name = folded.text;
    size_t number = 0;
    const unsigned format = frame_format(name, &number);
    if (format ? number < w->first : !is_result_name(name)) {
        return;
    }
    const path_text path = path_join(w->folder, name);
    if (w->action == SYNC && !path_sync(path.text)) {
        w->failure = errno;
    } else if (w->action == REMOVE_FRAMES && format) {
        file_remove(path.text);
    }
    w->found.example = path_join("", name);
    w->found.formats |= format;
    if (format && number >= w->found.frame_end) {
        w->found.frame_end = number + 1;
    }
}

holdings find_results(const char *folder, size_t first_frame) {
    walk w = {folder, first_frame, .action = FIND};
    folder_list(folder, visit, &w);
    return w.found;
}

bool sync_results(const char *folder, size_t first_frame) {
    walk w = {folder, first_frame, .action = SYNC};
    folder_list(folder, visit, &w);
    errno = w.failure;
    return !w.failure && path_sync(folder) && path_sync(path_join(folder, "..").text);
}

void remove_frames_from(const char *folder, size_t first) {
    folder_list(folder, visit, &(walk){folder, first, .action = REMOVE_FRAMES});
}

void remove_results(const char *folder) {
    const char *const names[] = {particle_series.index, solid_series.index,
                                 grid_series.index,     TIMES_FILE,
                                 PROBES_FILE,           UNFINISHED_FILE};
    for (size_t i = 0; i < LENGTH_OF(names); i++) { // an index goes before the files that it lists
        file_remove(path_join(folder, names[i]).text);
    }
    remove_frames_from(folder, 0);
}
