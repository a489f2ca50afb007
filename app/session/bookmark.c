#include "session/bookmark.h"

#include "input/file.h"
#include "input/number.h"
#include "session/results.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

bookmark_parts read_bookmark(const char *bookmark) {
    span rest = span_of(bookmark);
    span sizes = span_take_line(&rest);
    char *end = NULL;
    bookmark_parts parts = {.probe_bytes = strtoull(span_take_word(&sizes).start, &end, 10)};
    parts.probe_columns = *end == '/' ? strtoul(end + 1, NULL, 10) : 0;
    for (size_t i = 0; i <= FORMAT_COUNT && sizes.length > 0; i++) {
        *(i ? &parts.print.frames[i - 1] : &parts.print.probes) =
            strtoul(span_take_word(&sizes).start, NULL, 16);
    }
    parts.frame_times = span_take_line(&rest);
    parts.scene = rest.start;
    return parts;
}

void write_bookmark(const probe_log *probes, const frames *written, const char *scene,
                    text *bookmark) {
    const fingerprint print = fingerprint_of(written->folder, probes->size, written->count);
    text_printf(bookmark, "%" PRIu64 "/%zu %lx", probes->size, probes->columns, print.probes);
    for (size_t i = 0; i < FORMAT_COUNT; i++) {
        text_printf(bookmark, " %lx", print.frames[i]);
    }
    text_printf(bookmark, "\n");
    for (size_t i = 0; i < written->count; i++) {
        text_printf(bookmark, "%s ", number_exact(written->entries[i].time).text);
    }
    text_printf(bookmark, "\n%s", scene);
}

bool file_agrees(const char *path, const char *expected) {
    FILE *stream = file_open_regular(path);
    if (!stream) {
        return false;
    }
    while (*expected && getc(stream) == (unsigned char)*expected) {
        expected++;
    }
    const bool agrees = !*expected || feof(stream);
    fclose(stream);
    return agrees;
}

comment origin_comment(const char *first_scene) {
    comment line;
    snprintf(line.text, sizeof line.text,
             "# Rewritten on a resume. The run's first scene.yaml had CRC-32 %08lx.\n",
             crc32_z(0, (const unsigned char *)first_scene, strlen(first_scene)));
    return line;
}

// A scene.yaml that is cut short still counts. With none at all, the probes must be long enough.
bool is_own_folder(const char *folder, const bookmark_parts *earlier) {
    const path_text scene = path_join(folder, SCENE_FILE);
    if (earlier->probe_bytes == 0) {
        return false;
    }
    if (path_kind_of(scene.text) == PATH_ABSENT) {
        return path_size(path_join(folder, PROBES_FILE).text) >= earlier->probe_bytes &&
               path_kind_of(path_join(folder, particle_series.index).text) == PATH_FILE;
    }
    return file_agrees(scene.text, origin_comment(earlier->scene).text) ||
           (path_size(scene.text) <= strlen(earlier->scene) &&
            file_agrees(scene.text, earlier->scene));
}
