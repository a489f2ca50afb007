// A survey from an ESRI grid, or from a table or PLY file of points.
#include "scene/survey_file.h"
#include "input/encoding.h"
#include "input/file.h"
#include "input/ply.h"
#include "input/vtp.h"

enum { X, Y, Z, COLUMN_COUNT };

typedef struct survey_reader {
    int dimensions;
    survey *into;
    const text *unused;
    double no_data;
} survey_reader;

// In 2-D, two columns are a profile.
static shoal_status take_row(void *user, const column_row *row, shoal_error *error) {
    const survey_reader *reader = user;
    const bool is_profile = !row->present[Y] || !row->present[Z];
    if (is_profile && (reader->dimensions == 3 || !(row->present[Y] || row->present[Z]))) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "terrain needs the columns x, y and z, which is the height; say with 'columns' "
                    "beside 'file' which is what%s%s",
                    reader->unused->length ? ": " : "", span_of_text(reader->unused).start);
    }
    const double *value = row->values;
    const vec3 point = is_profile ? vec3_make(value[X], 0, value[row->present[Z] ? Z : Y])
                                  : vec3_make(value[X], value[Y], value[Z]);
    text_append(&reader->into->points, &point, sizeof point);
    return reader->into->points.failed ? FAIL_NO_MEMORY(error) : SHOAL_OK;
}

// A profile that is given in order has an upright step where rows have the same x. Each is
// moved a hair past the one before, so that every height keeps a place of its own.
static void part_steps(vec3 *points, size_t count) {
    const double hair = 1e-6 * (points[count - 1].x - points[0].x);
    for (size_t i = 1; i < count; i++) {
        if (points[i].y != points[0].y || (points[i].x - points[i - 1].x) * hair < 0) {
            return;
        }
    }
    double last_x = points[0].x; // as given
    for (size_t i = 1; i < count; i++) {
        if (points[i].x != last_x) {
            last_x = points[i].x;
        } else {
            points[i].x = points[i - 1].x + (points[i].z != points[i - 1].z ? hair : 0);
        }
    }
}

static shoal_status read_points(const data_source *source, survey_reader *reader, data_file *read,
                                shoal_error *error) {
    wanted_column columns[COLUMN_COUNT] = {
        [X] = {"x easting eastings east e xm xcoord points0 pointx",
               .newer_names = reader->dimensions == 2 ? "station chainage distance" : NULL,
               .required = true, .of = LENGTH},
        [Y] = {"y northing northings north n ym ycoord points1 pointy",
               .required = reader->dimensions == 3, .of = LENGTH},
        [Z] = {"z elevation elev height altitude level h zm zcoord points2 pointz bed bedlevel",
               .required = reader->dimensions == 3, .of = LENGTH, .no_data = &reader->no_data},
    };
    static const char *const flat_layouts[] = {"x y z", "x z", NULL};
    static const char *const layouts[] = {"x y z", NULL};
    const column_request request = {.column_count = COLUMN_COUNT,
                                    .bare_layouts =
                                        reader->dimensions == 2 ? flat_layouts : layouts,
                                    .on_row = take_row,
                                    .user = reader};
    TRY(data_file_read(source, request, columns, read, error));
    if (reader->into->points.length == 0) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s has no rows of numbers", source->path);
    }
    if (reader->dimensions == 2) {
        part_steps((void *)reader->into->points.data, reader->into->points.length / sizeof(vec3));
    }
    return survey_arrange(reader->into) ? SHOAL_OK : FAIL_NO_MEMORY(error);
}

static shoal_status scale_grid(const node *scale, survey *s, shoal_error *error) {
    double by[3] = {1, 1, 1};
    for (int axis = 0; axis < 3; axis++) {
        node_numbers(node_child(scale, (char[]){(char)('x' + axis), 0}), &by[axis], 1);
    }
    if (by[X] <= 0 || by[Y] <= 0 || by[Z] == 0) {
        return FAIL(error, SHOAL_BAD_INPUT, "a grid's scale is above 0 in x and y, and not 0 in z");
    }
    for (int axis = 0; axis < 2; axis++) {
        s->rim[axis] *= by[axis];
        for (size_t i = 0; i < s->grid.counts[axis]; i++) {
            s->grid.lines[axis][i] *= by[axis];
        }
    }
    for (size_t i = 0; i < s->grid.counts[0] * s->grid.counts[1]; i++) {
        s->grid.heights[i] *= by[Z];
    }
    return SHOAL_OK;
}

// Leaves the survey empty if the text is no grid.
static shoal_status read_grid(const data_source *source, const survey_reader *reader, text *clean,
                              shoal_error *error) {
    TRY(decode_text(source->path, source->bytes, clean, error));
    span rest = span_of_text(clean);
    double skip = 0;
    node_numbers(node_child(source->keys, "skip"), &skip, 1);
    for (size_t line = 0; line < (size_t)skip && rest.length > 0; line++) {
        span_take_line(&rest);
    }
    if (!is_esri_grid(rest)) {
        return SHOAL_OK;
    }
    TRY(read_esri_grid(source->path, rest, (size_t)skip + 1, reader->no_data, reader->into, error));
    return scale_grid(node_child(source->keys, "scale"), reader->into, error);
}

shoal_status survey_file_read(const data_source *source, int dimensions, survey *s, text *warnings,
                              shoal_error *error) {
    if (span_starts_with(source->bytes, "II*") || has_suffix(source->path, ".tif") ||
        has_suffix(source->path, ".tiff")) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "%s is a TIFF; make it an ASCII grid with `gdal_translate -of AAIGrid`",
                    source->path);
    }
    if (span_starts_with(source->bytes, "LASF")) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "%s is a LAS file; export its ground points as a table of x, y and z",
                    source->path);
    }
    data_file read = {0};
    survey_reader reader = {dimensions, s, &read.unused, NAN};
    node_numbers(node_child(source->keys, "nodata"), &reader.no_data, 1);
    text clean = {0};
    shoal_status status = is_ply(source->bytes) || is_vtp(source->bytes)
                              ? SHOAL_OK
                              : read_grid(source, &reader, &clean, error);
    text_free(&clean);
    if (status == SHOAL_OK && !s->grid.heights) {
        status = read_points(source, &reader, &read, error);
    }
    text_append(warnings, read.warnings.data, read.warnings.length);
    data_file_clear(&read);
    return status;
}
