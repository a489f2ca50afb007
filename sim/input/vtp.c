#include "input/vtp.h"

#include "input/binary.h"
#include "input/file.h"
#include "input/limits.h"
#include "input/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TYPES "Float32 Float64 Int32 UInt32 Int64"
typedef enum vtp_type { FLOAT32, FLOAT64, INT32, UINT32, INT64 } vtp_type;

typedef struct vtp_column {
    char name[MAX_NAME_BYTES + 3];
    vtp_type type;
    const char *first;
    size_t stride;
} vtp_column;

typedef struct vtp_file {
    span header, appended;
    bool big_endian;
    size_t points, column_count;
    vtp_column columns[MAX_TABLE_COLUMNS];
    span names[MAX_TABLE_COLUMNS];
    text label_bytes, labels; // the second is of spans
} vtp_file;

// ---- The header

// What lies between the first `opening` and the next `closing`; with no start if there is none.
static span between(span s, const char *opening, char closing) {
    while (s.length > 0 && !span_starts_with(s, opening)) {
        span_skip(&s, 1);
    }
    if (s.length == 0) {
        return (span){0};
    }
    span_skip(&s, strlen(opening));
    const char *end = memchr(s.start, closing, s.length);
    return (span){s.start, end ? (size_t)(end - s.start) : s.length};
}

static double number_in(span word) {
    double value = 0;
    return word.start && number_read_marked(word.start, word.length, '.', &value) ? value : NAN;
}

static span header_of(span bytes) {
    const span encoding = between(bytes, "<AppendedData encoding=\"raw\">", '_');
    return (span){bytes.start,
                  encoding.start ? (size_t)(encoding.start + encoding.length - bytes.start) : 0};
}

// The text of the element with this attribute.
static span content_of(span header, const char *attribute) {
    const span element = between(header, attribute, '<');
    return element.start ? between(element, ">", '<') : element;
}

static bool head_has(span bytes, const char *words) {
    enum { HEAD_BYTES = 200 };
    const span head = {bytes.start, bytes.length < HEAD_BYTES ? bytes.length : HEAD_BYTES};
    return span_contains(head, span_of(words));
}

bool is_vtp(span bytes) {
    return head_has(bytes, "<VTKFile");
}

double vtp_time(span bytes) {
    return number_in(content_of(header_of(bytes), "Name=\"TimeValue\""));
}

static size_t size_of(vtp_type type) {
    return type == FLOAT64 || type == INT64 ? 8 : 4;
}

// The first array is the points'. False if it is not all there.
static bool add_array(vtp_file *f, span element) {
    const int type = word_rank(between(element, "type=\"", '"'), TYPES);
    const double components = number_in(between(element, "NumberOfComponents=\"", '"'));
    const double start = number_in(between(element, "offset=\"", '"')) + sizeof(uint64_t);
    const double stride = components * (double)size_of((vtp_type)type);
    const span name = between(element, "Name=\"", '"');
    if (type < 0 || !name.start || !(components == 3 || (components == 1 && f->column_count > 0)) ||
        !(start >= 0 && start + stride * (double)f->points <= (double)f->appended.length) ||
        f->column_count + 3 > MAX_TABLE_COLUMNS) {
        return false;
    }
    const bool is_points = f->column_count == 0;
    for (size_t k = 0; k < (size_t)components; k++, f->column_count++) {
        vtp_column *c = &f->columns[f->column_count];
        *c = (vtp_column){.type = (vtp_type)type,
                          .first = f->appended.start + (size_t)start + k * size_of((vtp_type)type),
                          .stride = (size_t)stride};
        snprintf(c->name, sizeof c->name, "%.*s%s%.*s", is_points ? 0 : (int)name.length,
                 name.start, components == 3 && !is_points ? "_" : "", components == 3, &"xyz"[k]);
        f->names[f->column_count] = span_of(c->name);
    }
    return true;
}

static bool read_header(vtp_file *f, span bytes) {
    f->header = header_of(bytes);
    const double points = number_in(between(f->header, "NumberOfPoints=\"", '"'));
    if (!(points >= 0 && points <= UINT32_MAX) || f->header.length == bytes.length ||
        !span_contains(f->header, span_of("header_type=\"UInt64\">"))) {
        return false;
    }
    f->points = (size_t)points;
    f->big_endian = span_contains(f->header, span_of("BigEndian"));
    f->appended = (span){bytes.start + f->header.length + 1, bytes.length - f->header.length - 1};
    span rest = between(f->header, "<Points>", '\0');
    for (span tag;
         rest.start && (tag = between(rest, "<", '>')).start && !span_is(tag, "/PointData");) {
        if (span_starts_with(tag, "DataArray") && !add_array(f, tag)) {
            return false;
        }
        span_skip(&rest, (size_t)(tag.start + tag.length - rest.start));
    }
    return f->column_count > 0;
}

// Strings are the numbers of their bytes, and end with 0.
static void read_labels(vtp_file *f) {
    span rest = content_of(f->header, "Name=\"group_names\"");
    for (double byte; rest.start && fabs(byte = number_in(span_take_word(&rest))) < 256;) {
        text_append(&f->label_bytes, &(char){(char)(int)byte}, 1);
    }
    for (span left = span_of_text(&f->label_bytes); left.length > 0;) {
        const span label = span_of(left.start);
        text_append(&f->labels, &label, sizeof label);
        span_skip(&left, label.length + (label.length < left.length));
    }
}

// ---- The points

static double value_of(const vtp_file *f, const vtp_column *c, size_t point) {
    const char *bytes = c->first + point * c->stride;
    if (c->type == FLOAT32 || c->type == FLOAT64) {
        return real_at(bytes, size_of(c->type), f->big_endian);
    }
    const uint64_t bits = unsigned_at(bytes, size_of(c->type), f->big_endian);
    return c->type == INT32 ? (double)(int32_t)bits : (double)(int64_t)bits;
}

static shoal_status read_points(const column_request *request, const vtp_file *f,
                                shoal_error *error) {
    int index[MAX_WANTED];
    TRY(columns_match(request, f->names, f->column_count, index, error));
    columns_list_unused(request, f->names, f->column_count, index);
    const span *labels = (const void *)f->labels.data;
    const size_t label_count = f->labels.length / sizeof *labels;
    column_row row = {.label = span_of("")};
    for (size_t point = 0; point < f->points; point++) {
        for (size_t i = 0; i < request->column_count; i++) {
            const wanted_column *wanted = &request->columns[i];
            row.present[i] = index[i] != NO_COLUMN;
            const double value = row.present[i] ? value_of(f, &f->columns[index[i]], point) : 0;
            row.values[i] = value * column_factor(wanted, 0);
            if (!(fabs(row.values[i]) <= MAX_MAGNITUDE)) {
                return FAIL(error, SHOAL_BAD_INPUT, "%s of point %zu is not a finite number",
                            f->columns[index[i]].name, point);
            }
            if (wanted->of == LABEL && row.present[i]) {
                row.label =
                    value >= 0 && value < (double)label_count ? labels[(size_t)value] : span_of("");
            }
        }
        TRY(request->on_row(request->user, &row, error));
    }
    return SHOAL_OK;
}

shoal_status vtp_read_columns(const column_request *request, span bytes, shoal_error *error) {
    if (head_has(bytes, "\"PPolyData\"")) {
        return FAIL(
            error, SHOAL_BAD_INPUT,
            "%s only joins the pieces of ranks; have the run export one .vtp, .ply or .csv file instead",
            request->file);
    }
    vtp_file *f = calloc(1, sizeof *f);
    if (!f) {
        return FAIL_NO_MEMORY(error);
    }
    shoal_error cause = {"it is cut short, or is not as Shoal writes them; save it as CSV or PLY"};
    shoal_status status = SHOAL_BAD_INPUT;
    if (read_header(f, bytes)) {
        read_labels(f);
        status = f->label_bytes.failed || f->labels.failed ? FAIL_NO_MEMORY(&cause)
                                                           : read_points(request, f, &cause);
    }
    text_free(&f->label_bytes);
    text_free(&f->labels);
    free(f);
    return status == SHOAL_OK ? SHOAL_OK
                              : FAIL(error, status, "%s: %s", request->file, cause.message);
}
