#include "session/probe_log.h"

#include "input/number.h"
#include "output/escape.h"
#include "output/whole_file.h"
#include "status.h"

probe_split probe_log_split(const char *path, double time) {
    probe_split split = {.last_time = time, .time_before = time};
    FILE *stream = path_kind_of(path) == PATH_FILE ? fopen(path, "rb") : NULL;
    if (!stream) {
        return split;
    }
    number_text start;
    uint64_t offset = 0, line = 0;
    for (int c; (c = getc(stream)) != EOF;) {
        const uint64_t column = offset++ - line;
        if (column < sizeof start.text) {
            start.text[column] =
                (char)(c == ',' || c == '\n' || column + 1 == sizeof start.text ? 0 : c);
        }
        double row_time = 0;
        if (c == '\n' && number_read(start.text, &row_time)) {
            split.kept = row_time <= time ? offset : split.kept;
            split.later_rows += row_time > time;
            split.time_before = split.last_time;
            split.last_time = row_time;
        }
        line = c == '\n' ? offset : line;
    }
    fclose(stream);
    return split;
}

void probe_log_add(probe_log *log, double time, const double *columns, size_t column_count) {
    text_printf(&log->waiting, "%s", number_exact(time).text);
    for (size_t i = 0; i < column_count; i++) {
        text_printf(&log->waiting, ",%s", number_exact(columns[i]).text);
    }
    text_printf(&log->waiting, "\n");
}

static shoal_status write_header(const char *path, const shoal_sim *sim, shoal_error *error) {
    text header = {0};
    text_printf(&header, "time");
    const shoal_column *column;
    for (size_t i = 0; (column = shoal_column_at(sim, i)); i++) {
        text_printf(&header, ",");
        escape_csv(&header, column->name);
    }
    text_printf(&header, "\n");
    const shoal_status status = header.failed
                                    ? FAIL_NO_MEMORY(error)
                                    : whole_file_write(path, header.data, header.length, error);
    text_free(&header);
    return status;
}

shoal_status probe_log_open(probe_log *log, const char *path, uint64_t kept, const shoal_sim *sim,
                            shoal_error *error) {
    log->path = path_join("", path);
    if (kept == 0) {
        TRY(write_header(path, sim, error));
    } else if (!file_truncate(path, kept)) {
        return fail_to_write(path, error);
    }
    log->size = path_size(path);
    log->stream = fopen(path, "ab");
    if (!log->stream) {
        return fail_to_write(path, error);
    }
    setvbuf(log->stream, NULL, _IONBF, 0); // a buffer would cut rows where it fills
    return SHOAL_OK;
}

shoal_status probe_log_flush(probe_log *log, shoal_error *error) {
    text *rows = &log->waiting;
    if (rows->failed) {
        return FAIL_NO_MEMORY(error);
    }
    if (!log->stream || rows->length == 0) {
        return SHOAL_OK;
    }
    if (fwrite(rows->data, 1, rows->length, log->stream) != rows->length) {
        const shoal_status status = fail_to_write(log->path.text, error);
        file_truncate(log->path.text, log->size);
        return status;
    }
    log->size += rows->length;
    rows->length = 0;
    return SHOAL_OK;
}

void probe_log_close(probe_log *log) {
    if (log->stream) {
        fclose(log->stream);
    }
    text_free(&log->waiting);
    log->stream = NULL;
}
