#include "simulation/sweep/run_table.h"

#include "input/encoding.h"
#include "input/file.h"
#include "input/number.h"
#include "output/escape.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const status_words[] = {[SHOAL_OK] = "ok",
                                           [SHOAL_FAILED] = "failed",
                                           [SHOAL_BAD_INPUT] = "refused",
                                           [SHOAL_UNSTABLE] = "unstable"};

shoal_status run_table_open(run_table *t, const variations *runs, shoal_error *error) {
    t->runs = runs;
    t->rows = calloc(runs->runs, sizeof *t->rows);
    return t->rows ? SHOAL_OK : FAIL_NO_MEMORY(error);
}

void run_table_free(run_table *t) {
    free(t->rows);
    text_free(&t->columns);
    arena_free(&t->memory);
}

shoal_status run_status(const run_row *row) {
    for (size_t i = 0; row->status && i < LENGTH_OF(status_words); i++) {
        if (strcmp(row->status, status_words[i]) == 0) {
            return (shoal_status)i;
        }
    }
    return row->status ? SHOAL_FAILED : SHOAL_OK;
}

static size_t column_count(const run_table *t) {
    return t->columns.length / sizeof(const char *);
}

static const char *column_at(const run_table *t, size_t index) {
    return ((const char *const *)t->columns.data)[index];
}

// A negative number is no formula.
static void append_cell(text *csv, const char *word) {
    if (number_read(word, &(double){0})) {
        text_printf(csv, "%s", word);
    } else {
        escape_csv(csv, word);
    }
}

// ---- Adding

// Frees the text.
static const char *keep(run_table *t, text *cell) {
    const char *kept = cell->failed ? NULL : arena_string(&t->memory, span_of_text(cell));
    t->columns.failed |= !kept;
    text_free(cell);
    return kept;
}

// Adds it if it is new. `likely` is where to look first.
static size_t column_headed(run_table *t, const char *cell, size_t likely) {
    const size_t count = column_count(t);
    size_t tried = 0;
    while (tried < count && strcmp(column_at(t, (likely + tried) % count), cell) != 0) {
        tried++;
    }
    const char *added = tried == count ? arena_string(&t->memory, span_of(cell)) : NULL;
    text_append(&t->columns, &added, added ? sizeof added : 0);
    t->columns.failed |= tried == count && !added;
    return tried < count ? (likely + tried) % count : count;
}

static size_t column_named(run_table *t, const char *probe, const char *statistic, size_t likely) {
    text name = {0}, cell = {0};
    text_printf(&name, "%s_%s", probe, statistic);
    escape_csv(&cell, span_of_text(&name).start);
    t->columns.failed |= name.failed || cell.failed;
    const size_t column = column_headed(t, span_of_text(&cell).start, likely);
    text_free(&name);
    text_free(&cell);
    return column;
}

static void add_readings(run_table *t, run_row *row, const shoal_sim *sim) {
    static const char *const statistics[] = {"last", "mean", "sd", "min", "max"};
    enum { EACH = LENGTH_OF(statistics) };
    size_t count = 0;
    while (shoal_column_at(sim, count / EACH)) {
        count += EACH;
    }
    row->readings = arena_array(&t->memory, column_count(t) + count, sizeof *row->readings);
    t->columns.failed |= !row->readings;
    for (size_t i = 0; i < count && row->readings; i++) {
        const shoal_column *c = shoal_column_at(sim, i / EACH);
        const double values[EACH] = {c->last, c->mean, c->sd, c->min, c->max};
        text cell = {0};
        text_printf(&cell, "%s", number_exact(values[i % EACH]).text);
        row->readings[column_named(t, c->name, statistics[i % EACH], i)] = keep(t, &cell);
    }
    row->reading_count = row->readings ? column_count(t) : 0;
}

// On one line, so that a row is one.
static const char *message_cell(run_table *t, const char *message) {
    text line = {0}, cell = {0};
    for (; *message; message++) {
        text_append(&line, is_space(*message) ? " " : message, 1);
    }
    escape_csv(&cell, span_of_text(&line).start);
    text_free(&line);
    return keep(t, &cell);
}

shoal_status run_table_add(run_table *t, size_t run, shoal_status status, const char *message,
                           const shoal_sim *sim, uint64_t hash, shoal_error *error) {
    run_row row = {status_words[status], "", .message = ""};
    if (status == SHOAL_OK) {
        text cell = {0};
        text_printf(&cell, "%016" PRIx64, hash);
        row.hash = keep(t, &cell);
        add_readings(t, &row, sim);
    } else {
        row.message = message_cell(t, message);
    }
    TRY(t->columns.failed ? FAIL_NO_MEMORY(error) : SHOAL_OK);
    t->rows[run] = row;
    return SHOAL_OK;
}

// ---- Between ranks. Each word ends with a zero byte.

void run_table_pack(const run_table *t, size_t run, text *bytes) {
    const run_row *row = &t->rows[run];
    text_printf(bytes, "%zu %zu%c%s%c%s%c%s%c", run, row->reading_count, 0, row->status, 0,
                row->hash, 0, row->message, 0);
    for (size_t i = 0; i < row->reading_count; i++) {
        text_printf(bytes, "%s%c%s%c", column_at(t, i), 0, row->readings[i] ? row->readings[i] : "",
                    0);
    }
}

static const char *next_word(span *bytes) {
    const char *word = bytes->start;
    span_skip(bytes, strlen(word) + 1);
    return word;
}

static const char *keep_word(run_table *t, span *bytes) {
    const char *kept = arena_string(&t->memory, span_of(next_word(bytes)));
    t->columns.failed |= !kept;
    return kept ? kept : "";
}

size_t run_table_unpack(run_table *t, span *bytes) {
    char *rest = NULL;
    const size_t run = strtoull(next_word(bytes), &rest, 10), count = strtoull(rest, NULL, 10);
    run_row *row = &t->rows[run];
    row->status = keep_word(t, bytes);
    row->hash = keep_word(t, bytes);
    row->message = keep_word(t, bytes);
    row->readings = arena_array(&t->memory, column_count(t) + count, sizeof *row->readings);
    t->columns.failed |= count > 0 && !row->readings;
    for (size_t i = 0; i < count && row->readings; i++) {
        const size_t column = column_headed(t, next_word(bytes), i);
        row->readings[column] = keep_word(t, bytes);
    }
    row->reading_count = row->readings ? column_count(t) : 0;
    return run;
}

// ---- As text

static void append_keys(const run_table *t, text *csv) {
    for (size_t k = 0; k < t->runs->count; k++) {
        escape_csv(csv, t->runs->of[k].key);
        text_printf(csv, ",");
    }
    text_printf(csv, "status,state_hash,");
}

static void append_values(const run_table *t, size_t run, text *csv) {
    for (size_t k = 0; k < t->runs->count; k++) {
        append_cell(csv, variations_value(t->runs, run, k));
        text_printf(csv, ",");
    }
}

void run_table_write(const run_table *t, text *csv) {
    append_keys(t, csv);
    for (size_t i = 0; i < column_count(t); i++) {
        text_printf(csv, "%s,", column_at(t, i));
    }
    text_printf(csv, "message\n");
    for (const run_row *row = t->rows; row < t->rows + t->runs->runs; row++) {
        if (row->status) {
            append_values(t, (size_t)(row - t->rows), csv);
            text_printf(csv, "%s,%s,", row->status, row->hash);
            for (size_t i = 0; i < column_count(t); i++) {
                text_printf(csv, "%s,",
                            i < row->reading_count && row->readings[i] ? row->readings[i] : "");
            }
            text_printf(csv, "%s\n", row->message);
        }
    }
}

// With its quotes, as it is written back.
static span take_cell(span *line) {
    span cell = {line->start, 0};
    for (bool quoted = false;
         cell.length < line->length && (quoted || cell.start[cell.length] != ',');) {
        quoted ^= cell.start[cell.length++] == '"';
    }
    span_skip(line, cell.length + (cell.length < line->length));
    return cell;
}

static const char *keep_cell(run_table *t, span *line) {
    const char *kept = arena_string(&t->memory, take_cell(line));
    t->columns.failed |= !kept;
    return kept;
}

// Takes the cells of the varied keys. Rows are in order, so the search starts from `run`.
static bool find_run(const run_table *t, span *line, size_t *run) {
    size_t found = 0, stride = t->runs->runs;
    text written = {0};
    bool known = true;
    for (const variation *of = t->runs->of; of < t->runs->of + t->runs->count && known; of++) {
        const span cell = take_cell(line);
        stride /= of->count;
        known = false;
        for (size_t tried = 0; tried < of->count && !known; tried++) {
            const size_t index = (*run / stride + tried) % of->count;
            written.length = 0;
            append_cell(&written, of->values[index]);
            known = written.length == cell.length &&
                    memcmp(span_of_text(&written).start, cell.start, cell.length) == 0;
            found += known ? index * stride : 0;
        }
    }
    text_free(&written);
    *run = found;
    return known;
}

static shoal_status read_header(run_table *t, span line, shoal_error *error) {
    text keys = {0};
    append_keys(t, &keys);
    const bool same = span_starts_with(line, span_of_text(&keys).start);
    span_skip(&line, same ? keys.length : line.length);
    text_free(&keys);
    while (line.length > 0 && !span_is(line, "message")) {
        const char *column = keep_cell(t, &line);
        text_append(&t->columns, &column, column ? sizeof column : 0);
    }
    return line.length > 0 ? SHOAL_OK
                           : FAIL(error, SHOAL_BAD_INPUT, "has other columns than this sweep");
}

// A row that is cut short, or an empty line, lacks the comma before the message.
static bool is_whole(const run_table *t, span line) {
    for (size_t i = 1; i < t->runs->count + 2 + column_count(t); i++) {
        take_cell(&line);
    }
    const size_t rest = line.length;
    return take_cell(&line).length < rest;
}

shoal_status run_table_read(run_table *t, span csv, shoal_error *error) {
    csv = without_byte_order_mark(csv);
    TRY(read_header(t, span_trimmed(span_take_line(&csv)), error));
    for (size_t run = 0, number = 2; csv.length > 0 && !t->columns.failed; number++) {
        span line = span_trimmed(span_take_line(&csv));
        if (!is_whole(t, line)) {
            continue;
        }
        if (!find_run(t, &line, &run)) {
            return FAIL(error, SHOAL_BAD_INPUT, "has a run in line %zu that this sweep lacks",
                        number);
        }
        run_row row = {.status = keep_cell(t, &line)};
        row.hash = keep_cell(t, &line);
        row.readings = arena_array(&t->memory, column_count(t), sizeof *row.readings);
        for (; row.readings && row.reading_count < column_count(t); row.reading_count++) {
            row.readings[row.reading_count] = keep_cell(t, &line);
        }
        row.message = keep_cell(t, &line);
        t->rows[run] = run_status(&row) == SHOAL_FAILED ? t->rows[run] : row;
    }
    return t->columns.failed ? FAIL_NO_MEMORY(error) : SHOAL_OK;
}
