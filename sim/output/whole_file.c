#include "output/whole_file.h"

#include "input/words.h"
#include "platform/locks.h"
#include "status.h"

#include <errno.h>
#include <string.h>
#include <zlib.h>

#define TEMPORARY_PREFIX ".shoal-partial-"

enum { MAX_ATTEMPTS = 1000, STREAM_BUFFER_BYTES = 1 << 16 };

shoal_status fail_to_write(const char *path, shoal_error *error) {
    return FAIL(error, SHOAL_FAILED, "cannot write %s: %s", path, errno_text());
}

// The start of the names of a target's temporary files.
static path_text temporary_stem(const char *target) {
    const char *name = path_name(target);
    const path_text folded = path_folded(name);
    path_text stem;
    snprintf(stem.text, sizeof stem.text, "%.*s" TEMPORARY_PREFIX "%08lx-", (int)(name - target),
             target, crc32_z(0, (const unsigned char *)folded.text, strlen(folded.text)));
    return stem;
}

// Other threads and processes may hold the first names.
static FILE *create_temporary(whole_file *file, const char *ending) {
    const path_text stem = temporary_stem(file->target.text);
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        snprintf(file->temporary.text, sizeof file->temporary.text, "%s%d%.8s", stem.text, attempt,
                 ending);
        FILE *stream = file_create_locked(file->temporary.text);
        if (stream || errno != EEXIST) {
            return stream;
        }
    }
    return NULL;
}

shoal_status whole_file_open(whole_file *file, const char *path, shoal_error *error) {
    return whole_file_open_ending(file, path, "", error);
}

shoal_status whole_file_open_ending(whole_file *file, const char *path, const char *ending,
                                    shoal_error *error) {
    *file = (whole_file){.name = path_join("", path), .target = path_resolved(path)};
    const path_kind kind = path_kind_of(path);
    if (kind == PATH_DEVICE) {
        file->stream = file_open(path, "wb");
    } else if (kind == PATH_FOLDER) {
        errno = EISDIR;
    } else if (kind == PATH_FILE ? path_is_writable(path) : errno == ENOENT) {
        file->stream = create_temporary(file, ending);
    }
    if (!file->stream) {
        file->temporary.text[0] = '\0';
        return fail_to_write(path, error);
    }
    setvbuf(file->stream, NULL, _IOFBF, STREAM_BUFFER_BYTES);
    return SHOAL_OK;
}

void whole_file_discard(whole_file *file) {
    if (file->temporary.text[0]) { // while it is locked, since the name is then still ours
        file_remove(file->temporary.text);
    }
    if (file->stream) {
        fclose(file->stream);
    }
    file->stream = NULL;
    file->temporary.text[0] = '\0';
}

static shoal_status commit(whole_file *file, bool durably, shoal_error *error) {
    char *temporary = file->temporary.text;
    bool ok = file_flush(file->stream);
    if (ok && *temporary) {
        ok = (!durably || path_sync(temporary)) && file_replace(temporary, file->target.text);
        if (ok) {
            *temporary = '\0';
            ok = !durably || path_sync(path_parent(file->target.text).text);
        }
    }
    const shoal_status status = ok ? SHOAL_OK : fail_to_write(file->name.text, error);
    whole_file_discard(file);
    return status;
}

shoal_status whole_file_commit(whole_file *file, shoal_error *error) {
    return commit(file, false, error);
}

shoal_status whole_file_commit_durably(whole_file *file, shoal_error *error) {
    return commit(file, true, error);
}

shoal_status whole_file_write(const char *path, const char *bytes, size_t size,
                              shoal_error *error) {
    whole_file file;
    TRY(whole_file_open(&file, path, error));
    fwrite(bytes, 1, size, file.stream);
    return whole_file_commit(&file, error);
}

shoal_status whole_file_check(const char *path, shoal_error *error) {
    if (path_kind_of(path) == PATH_DEVICE) { // opening and closing a pipe would end its reader
        return path_is_writable(path) ? SHOAL_OK : fail_to_write(path, error);
    }
    whole_file file;
    TRY(whole_file_open(&file, path, error));
    whole_file_discard(&file);
    return SHOAL_OK;
}

bool whole_file_claim(whole_file *claim, const char *path) {
    path_text name;
    snprintf(name.text, sizeof name.text, "%slock", temporary_stem(path_resolved(path).text).text);
    FILE *stream = file_create_locked(name.text);
    *claim = stream ? (whole_file){stream, .temporary = name} : (whole_file){0};
    return stream || errno != EEXIST;
}

static void remove_if_abandoned(void *stem, const char *name) {
    if (span_starts_with(span_of(name), path_name(stem))) {
        file_remove_if_abandoned(path_join(path_parent(stem).text, name).text);
    }
}

void whole_file_sweep(const char *path) {
    path_text stem = path_kind_of(path) == PATH_FOLDER ? path_join(path, TEMPORARY_PREFIX)
                                                       : temporary_stem(path_resolved(path).text);
    folder_list(path_parent(stem.text).text, remove_if_abandoned, stem.text);
}
