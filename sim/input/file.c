#include "input/file.h"

#include "input/byte_sink.h"
#include "platform/paths.h"

#include <stdio.h>
#include <string.h>

static shoal_status fail_too_large(const char *path, size_t limit, shoal_error *error) {
    return FAIL(error, SHOAL_BAD_INPUT, "%s is larger than the limit of %zu MiB", path,
                limit >> 20);
}

static shoal_status read_stream(FILE *file, const char *path, size_t limit, byte_sink to,
                                shoal_error *error) {
    char chunk[1 << 14];
    size_t length = 0, all = 0;
    do {
        length = fread(chunk, 1, sizeof chunk, file);
        to.put(to.user, chunk, length);
        all += length;
    } while (length > 0 && all <= limit);
    if (ferror(file)) {
        return FAIL(error, SHOAL_BAD_INPUT, "cannot read %s: %s", path, errno_text());
    }
    return all > limit ? fail_too_large(path, limit, error) : SHOAL_OK;
}

static shoal_status pour_file(const char *path, size_t limit, byte_sink to, shoal_error *error) {
    const path_kind kind = path_kind_of(path);
    if (kind == PATH_FOLDER || (kind == PATH_DEVICE && !path_is_pipe(path))) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s is a %s, not a file", path,
                    kind == PATH_FOLDER ? "folder" : "device");
    }
    if (path_size(path) > limit) {
        return fail_too_large(path, limit, error);
    }
    FILE *file = file_open(path, "rb");
    if (!file) {
        return FAIL(error, SHOAL_BAD_INPUT, "cannot open %s: %s", path, errno_text());
    }
    const shoal_status status = read_stream(file, path, limit, to, error);
    fclose(file);
    return status;
}

static shoal_status check_memory(bool sufficed, const char *path, shoal_error *error) {
    return sufficed ? SHOAL_OK : FAIL(error, SHOAL_FAILED, "out of memory while reading %s", path);
}

shoal_status file_read(const char *path, size_t limit, text *bytes, shoal_error *error) {
    TRY(pour_file(path, limit, sink_of_text(bytes), error));
    return check_memory(!bytes->failed, path, error);
}

shoal_status file_spool(const char *path, size_t limit, spool *bytes, shoal_error *error) {
    TRY(pour_file(path, limit, sink_of_spool(bytes), error));
    return check_memory(spool_close(bytes), path, error);
}

FILE *file_open_regular(const char *path) {
    return path_kind_of(path) == PATH_FILE ? file_open(path, "rb") : NULL;
}

uint64_t file_peek(const char *path, char *head, size_t length) {
    FILE *file = file_open_regular(path);
    if (!file) {
        return 0;
    }
    const bool whole = fread(head, 1, length, file) == length;
    fclose(file);
    return whole ? path_size(path) : 0;
}

bool file_exists(const char *path) {
    const path_kind kind = path_kind_of(path);
    return kind != PATH_ABSENT && kind != PATH_FOLDER;
}

void path_append_absolute(text *absolute, const char *folder, const char *path) {
    const size_t start = absolute->length;
    if (!path_is_absolute(path)) {
        if (!path_is_absolute(folder)) {
            text_printf(absolute, "%s/", path_resolved(".").text);
        }
        text_append(absolute, folder, strlen(folder));
    }
    text_append(absolute, path, strlen(path));
    for (size_t i = start; i < absolute->length; i++) {
        char *at = absolute->data + i;
        if (*at == '\\' && path_separates(absolute->data + start, at)) {
            *at = '/';
        }
    }
}

span path_folder(const char *path) {
    return (span){path, (size_t)(path_name(path) - path)};
}
