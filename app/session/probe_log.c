#include "session/probe_log.h"

#include "input/file.h"
#include "input/number.h"
#include "output/escape.h"
#include "output/whole_file.h"
#include "status.h"

#include <stdlib.h>
#include <string.h>

probe_split probe_log_split(const char *path, double time) {
    probe_split split = {.last_time = time, .time_before = time};
    FILE *stream = file_open_regular(path);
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

void probe_log_header(const shoal_sim *sim, text *header) {
    text_printf(header, "time");
    const shoal_column *column;
    for (size_t i = 0; (column = shoal_column_at(sim, i)); i++) {
        text_printf(header, ",");
        escape_csv(header, column->name);
    }
    text_printf(header, "\n");
}

void probe_log_fit(span lines, size_t columns, text *fitted) {
    while (lines.length > 0) {
        const bool is_whole = memchr(lines.start, '\n', lines.length);
        const span line = span_take_line(&lines);
        size_t length = 0, cells = 1;
        for (bool quoted = false; length < line.length; length++) {
            quoted ^= line.start[length] == '"';
            if (line.start[length] == ',' && !quoted && cells++ == columns) {
                break;
            }
        }
        text_append(fitted, line.start, length);
        for (; cells < columns && is_whole; cells++) {
            text_printf(fitted, ",nan");
        }
        text_append(fitted, "\n", is_whole);
    }
}

// Puts the header before the rows that are kept, each with as many columns.
static shoal_status rewrite(const probe_log *log, uint64_t kept, text *lines, shoal_error *error) {
    text old = {0};
    shoal_status status = kept ? file_read(log->path.text, ANY_SIZE, &old, error) : SHOAL_OK;
    span rows = {span_of_text(&old).start, kept < old.length ? kept : old.length};
    span_take_line(&rows);
    probe_log_fit(rows, log->columns, lines);
    text_free(&old);
    TRY(status);
    TRY(lines->failed ? FAIL_NO_MEMORY(error) : SHOAL_OK);
    whole_file file;
    TRY(whole_file_open(&file, log->path.text, error));
    fwrite(lines->data, 1, lines->length, file.stream);
    return (kept ? whole_file_commit_durably : whole_file_commit)(&file, error);
}

static bool has_header(const char *path, const text *header) {
    char *head = header->failed ? NULL : malloc(header->length);
    const bool has = head && file_peek(path, head, header->length) > 0 &&
                     memcmp(head, header->data, header->length) == 0;
    free(head);
    return has;
}

shoal_status probe_log_open(probe_log *log, const char *path, uint64_t kept, const shoal_sim *sim,
                            shoal_error *error) {
    log->path = path_join("", path);
    for (log->columns = 1; shoal_column_at(sim, log->columns - 1);) {
        log->columns++;
    }
    text header = {0};
    probe_log_header(sim, &header);
    const shoal_status status = kept == 0 || !has_header(path, &header)
                                    ? rewrite(log, kept, &header, error)
                                : file_truncate(path, kept) ? SHOAL_OK
                                                            : fail_to_write(path, error);
    text_free(&header);
    TRY(status);
    log->size = path_size(path);
    log->stream = file_open(path, "ab");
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
