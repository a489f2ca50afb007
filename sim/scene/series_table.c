#include "input/file.h"
#include "scene/data_files.h"

#include <stdio.h>
#include <string.h>

typedef struct series_reader {
    double last_time;
    data_file *read;
} series_reader;

static shoal_status take_row(void *user, const column_row *row, shoal_error *error) {
    series_reader *reader = user;
    const double *value = row->values;
    if (!row->present[1] && !row->present[2] && !row->present[3]) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "a velocity needs a column vx, vy or vz; say with 'columns' beside 'file' "
                    "which is what: %s",
                    span_of_text(&reader->read->unused).start);
    }
    if (value[0] <= reader->last_time) {
        return FAIL(error, SHOAL_BAD_INPUT, "the time must be later than in the row before");
    }
    reader->last_time = value[0];
    const series_row taken = {value[0], {value[1], value[2], value[3]}};
    text_append(&reader->read->series, &taken, sizeof taken);
    return reader->read->series.failed ? FAIL_NO_MEMORY(error) : SHOAL_OK;
}

shoal_status series_table_read(const data_source *source, const series_type *type, int dimensions,
                               data_file *read, shoal_error *error) {
    const bool is_vector = type->names[1] != NULL;
    const size_t components = is_vector ? (size_t)dimensions : 1;
    wanted_column columns[4] = {{"time t times", .required = true, .of = DURATION}};
    char layout[64] = "time";
    for (size_t k = 0; k < components && k < 3; k++) {
        const char *names = type->names[k];
        columns[1 + k] = (wanted_column){names, .required = !is_vector, .of = type->of};
        const size_t length = strlen(layout);
        snprintf(layout + length, sizeof layout - length, " %.*s", (int)strcspn(names, " "), names);
    }
    series_reader reader = {-INFINITY, read};
    const column_request request = {.column_count = 1 + components,
                                    .bare_layouts = (const char *const[]){layout, NULL},
                                    .on_row = take_row,
                                    .user = &reader};
    TRY(data_file_read(source, request, columns, read, error));
    if (read->unused.length > 0 && is_vector) {
        text_printf(&read->warnings,
                    "%s: the velocity makes no use of %s; 'columns' beside 'file' says which is "
                    "what\n",
                    source->path, read->unused.data);
    }
    return read->series.length > 0
               ? SHOAL_OK
               : FAIL(error, SHOAL_BAD_INPUT, "%s has no rows of numbers", source->path);
}
