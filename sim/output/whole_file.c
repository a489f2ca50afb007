#include "output/whole_file.h"

#include "platform/process_id.h"
#include "status.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define TEMPORARY_PREFIX ".shoal-partial-"

enum { MAX_ATTEMPTS = 1000, STREAM_BUFFER_BYTES = 1 << 16 };

shoal_status fail_to_write(const char *path, shoal_error *error) {
    return FAIL(error, SHOAL_FAILED, "cannot write %s: %s", path, strerror(errno));
}

// The start of the names of a target's temporary files, before the process's number.
static path_text temporary_stem(const char *target) {
    const char *name = path_name(target);
    path_text stem;
    snprintf(stem.text, sizeof stem.text, "%.*s" TEMPORARY_PREFIX "%08lx-", (int)(name - target),
             target, crc32_z(0, (const unsigned char *)name, strlen(name)));
    return stem;
}

// Other threads, and runs that were killed, may hold the first names.
static FILE *create_temporary(whole_file *file, const char *ending) {
    const path_text stem = temporary_stem(file->target.text);
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        snprintf(file->temporary.text, sizeof file->temporary.text, "%s%lu-%d%.8s", stem.text,
                 process_number(), attempt, ending);
        FILE *stream = file_create_new(file->temporary.text);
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
        file->stream = fopen(path, "wb");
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
    if (file->stream) {
        fclose(file->stream);
    }
    if (file->temporary.text[0]) {
        remove(file->temporary.text);
    }
    file->stream = NULL;
    file->temporary.text[0] = '\0';
}

static shoal_status give_up(whole_file *file, shoal_error *error) {
    const shoal_status status = fail_to_write(file->name.text, error);
    whole_file_discard(file);
    return status;
}

shoal_status whole_file_commit(whole_file *file, shoal_error *error) {
    if (fflush(file->stream) != 0 || ferror(file->stream)) {
        return give_up(file, error);
    }
    const bool closed = fclose(file->stream) == 0;
    file->stream = NULL;
    const char *temporary = file->temporary.text;
    if (!closed || (*temporary && !file_replace(temporary, file->target.text))) {
        return give_up(file, error);
    }
    file->temporary.text[0] = '\0';
    return SHOAL_OK;
}

shoal_status whole_file_commit_durably(whole_file *file, shoal_error *error) {
    return file_sync(file->stream) ? whole_file_commit(file, error) : give_up(file, error);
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

typedef struct sweep {
    path_text folder;
    const char *stem;
} sweep;

static void remove_if_abandoned(void *user, const char *name) {
    const sweep *s = user;
    const size_t length = strlen(s->stem);
    if (strncmp(name, s->stem, length) == 0 && !process_exists(strtoul(name + length, NULL, 10))) {
        remove(path_join(s->folder.text, name).text);
    }
}

void whole_file_sweep(const char *path) {
    const path_text stem = temporary_stem(path_resolved(path).text);
    sweep s = {stem, path_name(stem.text)};
    s.folder.text[s.stem - stem.text] = '\0';
    folder_list(s.folder.text, remove_if_abandoned, &s);
}

bool whole_file_is_temporary(const char *name) {
    return strncmp(name, TEMPORARY_PREFIX, strlen(TEMPORARY_PREFIX)) == 0;
}
