// A PLY file's vertices as rows. A label is a number, which "comment group NUMBER NAME" may name.
#include "input/columns.h"
#include "input/encoding.h"
#include "input/number.h"
#include "input/ply.h"

#include <math.h>
#include <stdlib.h>

typedef struct vertex_reader {
    const column_request *request;
    ply_file file;
    const ply_element *vertices;
    int index[MAX_WANTED];
    double units[MAX_WANTED];
    text *labels; // by number
    size_t label_count;
} vertex_reader;

static shoal_status read_labels(vertex_reader *reader, shoal_error *error) {
    reader->label_count = MAX_LIST_ENTRIES + 1; // the flocks and the fluid
    reader->labels = calloc(reader->label_count, sizeof *reader->labels);
    bool failed = !reader->labels;
    for (span rest = reader->file.header; rest.length > 0 && !failed;) {
        span line = span_take_line(&rest);
        if (span_is(span_take_word(&line), "comment") && span_is(span_take_word(&line), "group")) {
            const span digits = span_take_word(&line);
            double number = 0;
            if (number_read_marked(digits.start, digits.length, '.', &number) && number >= 0 &&
                number < (double)reader->label_count) {
                append_unescaped(&reader->labels[(size_t)number], span_trimmed(line));
                failed = reader->labels[(size_t)number].failed;
            }
        }
    }
    return failed ? FAIL_NO_MEMORY(error) : SHOAL_OK;
}

static shoal_status read_vertex(void *user, const ply_element *element, const ply_item *item,
                                shoal_error *error) {
    const vertex_reader *reader = user;
    if (element != reader->vertices) {
        return SHOAL_OK;
    }
    column_row row = {.label = span_of("")};
    for (size_t i = 0; i < reader->request->column_count; i++) {
        row.present[i] = reader->index[i] != NO_COLUMN;
        const wanted_column *wanted = &reader->request->columns[i];
        const double factor = column_factor(wanted, reader->units[i]);
        const double value = row.present[i] ? item->values[reader->index[i]] * factor : 0;
        if (!(fabs(value) <= MAX_MAGNITUDE)) {
            return FAIL(error, SHOAL_BAD_INPUT, "%.*s is not a finite number",
                        SPAN_ARGUMENTS(element->property_names[reader->index[i]]));
        }
        if (wanted->of != LABEL) {
            row.values[i] = value;
        } else if (row.present[i] && value >= 0 && value < (double)reader->label_count) {
            row.label = span_of_text(&reader->labels[(size_t)value]);
        }
    }
    return reader->request->on_row(reader->request->user, &row, error);
}

static shoal_status read_vertices(vertex_reader *reader, span bytes, shoal_error *error) {
    const column_request *request = reader->request;
    TRY(ply_open(request->file, bytes, request->home, &reader->file, error));
    const ply_element *vertices = reader->vertices = ply_element_named(&reader->file, "vertex");
    if (!vertices || vertices->count == 0) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s has no vertices", request->file);
    }
    const span *names = vertices->property_names;
    const size_t count = vertices->property_count;
    shoal_error cause;
    if (columns_match(request, names, count, reader->index, &cause) != SHOAL_OK ||
        columns_take_units(request, names, count, reader->index, true, reader->units, &cause) !=
            SHOAL_OK) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s: %s", request->file, cause.message);
    }
    for (size_t i = 0; i < request->column_count; i++) {
        // In this format u and v are places in a texture.
        if (reader->index[i] != NO_COLUMN && request->columns[i].companions &&
            !request->columns[i].source && names[reader->index[i]].length == 1) {
            reader->index[i] = NO_COLUMN;
        }
    }
    columns_list_unused(request, names, count, reader->index);
    TRY(read_labels(reader, error));
    return ply_read(&reader->file, request->lenient, read_vertex, reader, error);
}

shoal_status ply_read_columns(const column_request *request, span bytes, shoal_error *error) {
    vertex_reader reader = {.request = request};
    const shoal_status status = read_vertices(&reader, bytes, error);
    for (size_t i = 0; reader.labels && i < reader.label_count; i++) {
        text_free(&reader.labels[i]);
    }
    free(reader.labels);
    ply_close(&reader.file);
    return status;
}
