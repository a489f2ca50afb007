// Wavefront OBJ, of which only positions and faces matter.
#include "input/encoding.h"
#include "input/number.h"
#include "mesh/reader.h"

#include <string.h>

typedef struct obj_text {
    mesh_reader *reader;
    span line, rest;
    size_t line_number;
    double highest_index; // a face may come before its vertices
    size_t line_of_highest;
} obj_text;

#define REJECT_LINE(obj, error, format, ...)                                                       \
    FAIL(error, SHOAL_BAD_INPUT, "%s:%zu: " format, (obj)->reader->path, (obj)->line_number,       \
         __VA_ARGS__)

// The next word of a line, which a backslash continues on the next. Empty from a comment on.
static span take_word(obj_text *obj) {
    span word = span_take_word(&obj->line);
    while (span_is(word, "\\")) {
        obj->line = span_take_line(&obj->rest);
        obj->line_number++;
        word = span_take_word(&obj->line);
    }
    const char *remark = memchr(word.start, '#', word.length);
    if (remark) {
        word.length = (size_t)(remark - word.start);
        obj->line.length = 0;
    }
    return word;
}

static shoal_status take_vertex(obj_text *obj, shoal_error *error) {
    vec3 position;
    for (int axis = 0; axis < 3; axis++) {
        const span word = take_word(obj);
        if (word.length == 0) {
            return REJECT_LINE(obj, error,
                               "a vertex needs 3 numbers, not %d; is the file cut short?", axis);
        }
        if (!read_coordinate(obj->reader, word, &position.at[axis])) {
            return REJECT_LINE(obj, error, "'%.*s' is not a coordinate", SPAN_ARGUMENTS(word));
        }
    }
    reader_add_vertex(obj->reader, position);
    return SHOAL_OK;
}

// From 0. The file counts from 1, or back from the latest vertex.
static shoal_status read_index(obj_text *obj, span word, double *index, shoal_error *error) {
    const char *slash = memchr(word.start, '/', word.length);
    const size_t length = slash ? (size_t)(slash - word.start) : word.length;
    const bool is_number = number_read_marked(word.start, length, '.', index);
    *index += *index < 0 ? (double)obj->reader->vertex_count : -1;
    if (!is_number || *index < 0 || *index > UINT32_MAX || *index != floor(*index)) {
        return REJECT_LINE(obj, error, "'%.*s' is not the number of a vertex; they count from 1",
                           SPAN_ARGUMENTS(word));
    }
    if (*index > obj->highest_index) {
        obj->highest_index = *index;
        obj->line_of_highest = obj->line_number;
    }
    return SHOAL_OK;
}

static shoal_status take_face(obj_text *obj, shoal_error *error) {
    uint32_t corners[MAX_POLYGON_CORNERS];
    size_t count = 0;
    for (span word; (word = take_word(obj)).length > 0; count++) {
        if (count == MAX_POLYGON_CORNERS) {
            return REJECT_LINE(obj, error, "this face has more corners than the limit of %d",
                               MAX_POLYGON_CORNERS);
        }
        double index = 0;
        TRY(read_index(obj, word, &index, error));
        corners[count] = (uint32_t)index;
    }
    if (count < 3) {
        return REJECT_LINE(obj, error, "a face needs 3 corners, not %zu; is the file cut short?",
                           count);
    }
    return reader_add_face(obj->reader, corners, count, error);
}

static shoal_status take_lines(obj_text *obj, shoal_error *error) {
    while (obj->rest.length > 0) {
        obj->line = span_take_line(&obj->rest);
        obj->line_number++;
        const span keyword = take_word(obj);
        if (span_is(keyword, "surf") && !obj->reader->source->lenient) {
            return REJECT_LINE(obj, error, "%s", "'surf' is a free-form surface; export polygons");
        }
        TRY(span_is(keyword, "v")   ? take_vertex(obj, error)
            : span_is(keyword, "f") ? take_face(obj, error)
                                    : SHOAL_OK);
    }
    if (obj->highest_index >= (double)obj->reader->vertex_count) {
        obj->line_number = obj->line_of_highest;
        return REJECT_LINE(obj, error, "this face uses vertex %.0f, and the file has %zu",
                           obj->highest_index + 1, obj->reader->vertex_count);
    }
    return SHOAL_OK;
}

shoal_status read_obj(mesh_reader *reader, span bytes, shoal_error *error) {
    text clean = {0};
    shoal_status status = decode_text(reader->path, bytes, &clean, error);
    obj_text obj = {.reader = reader, .rest = span_of_text(&clean), .highest_index = -1};
    status = status == SHOAL_OK ? take_lines(&obj, error) : status;
    text_free(&clean);
    return status;
}
