#include "input/ply.h"

#include "input/binary.h"
#include "input/encoding.h"
#include "input/number.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef struct ply_type {
    const char *name, *sized_name;
    size_t size;
    enum { UNSIGNED, SIGNED, REAL } kind;
} ply_type;

static const ply_type *type_named(span name) {
    static const ply_type types[] = {
        {"char", "int8", 1, SIGNED},   {"uchar", "uint8", 1, UNSIGNED},
        {"short", "int16", 2, SIGNED}, {"ushort", "uint16", 2, UNSIGNED},
        {"int", "int32", 4, SIGNED},   {"uint", "uint32", 4, UNSIGNED},
        {"long", "int64", 8, SIGNED},  {"ulong", "uint64", 8, UNSIGNED},
        {"float", "float32", 4, REAL}, {"double", "float64", 8, REAL},
    };
    for (size_t i = 0; i < LENGTH_OF(types); i++) {
        if (span_is(name, types[i].name) || span_is(name, types[i].sized_name)) {
            return &types[i];
        }
    }
    return NULL;
}

static span start_of(span bytes) {
    enum { LOOKED_AT = 32 };
    return (span){bytes.start, bytes.length < LOOKED_AT ? bytes.length : LOOKED_AT};
}

// As opposed to UTF-16, or to lines that end with CR alone.
static bool begins_plainly(span bytes) {
    bytes = without_byte_order_mark(start_of(bytes));
    return span_is(span_trimmed(span_take_line(&bytes)), "ply");
}

bool is_ply(span bytes) {
    text start = {0};
    bytes = start_of(bytes);
    const bool found = begins_plainly(bytes) || (decode_text("", bytes, &start, NULL) == SHOAL_OK &&
                                                 begins_plainly(span_of_text(&start)));
    text_free(&start);
    return found;
}

// These three return whether they understood the rest of their line.
static bool read_format(ply_file *file, span line) {
    const span format = span_take_word(&line);
    file->format = span_is(format, "binary_little_endian") ? PLY_LITTLE_ENDIAN
                   : span_is(format, "binary_big_endian")  ? PLY_BIG_ENDIAN
                                                           : PLY_TEXT;
    return file->format != PLY_TEXT || span_is(format, "ascii");
}

static bool read_element(ply_file *file, span line) {
    const span name = span_take_word(&line), digits = span_take_word(&line);
    double count = 0;
    if (file->element_count == PLY_MAX_ELEMENTS ||
        !number_read_marked(digits.start, digits.length, '.', &count) || count < 0 ||
        count > MAX_MAGNITUDE || count != floor(count)) {
        return false;
    }
    file->elements[file->element_count++] = (ply_element){.name = name, .count = (uint64_t)count};
    return true;
}

static bool read_property(ply_file *file, span line) {
    ply_element *element = file->element_count ? &file->elements[file->element_count - 1] : NULL;
    if (!element || element->property_count == PLY_MAX_PROPERTIES) {
        return false;
    }
    const span first = span_take_word(&line);
    const bool is_list = span_is(first, "list");
    ply_property *property = &element->properties[element->property_count];
    property->length_type = is_list ? type_named(span_take_word(&line)) : NULL;
    property->type = type_named(is_list ? span_take_word(&line) : first);
    element->property_names[element->property_count++] = span_trimmed(line);
    return property->type && is_list == (property->length_type != NULL);
}

shoal_status ply_open(const char *name, span bytes, const spool *home, ply_file *file,
                      shoal_error *error) {
    *file = (ply_file){.name = name, .rest = without_byte_order_mark(bytes)};
    if (!is_ply(bytes)) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s is not a PLY file: it does not begin with 'ply'",
                    name);
    }
    if (!begins_plainly(bytes)) {
        TRY(decode_in_pieces(name, bytes, home, NULL, &file->decoded, error));
        bytes = file->rest = file->decoded.bytes;
    }
    for (size_t number = 1; file->rest.length > 0; number++) {
        const span whole_line = span_take_line(&file->rest);
        span line = whole_line;
        const span keyword = span_take_word(&line);
        if (span_is(keyword, "end_header")) {
            file->header = (span){bytes.start, (size_t)(whole_line.start - bytes.start)};
            return SHOAL_OK;
        }
        if ((span_is(keyword, "format") && !read_format(file, line)) ||
            (span_is(keyword, "element") && !read_element(file, line)) ||
            (span_is(keyword, "property") && !read_property(file, line))) {
            return FAIL(error, SHOAL_BAD_INPUT, "%s:%zu: cannot read the header line '%.*s'", name,
                        number, SPAN_ARGUMENTS(span_trimmed(whole_line)));
        }
    }
    return FAIL(error, SHOAL_BAD_INPUT, "%s is cut short: its header has no end", name);
}

void ply_close(ply_file *file) {
    spool_free(&file->decoded);
}

const ply_element *ply_element_named(const ply_file *file, const char *name) {
    for (size_t i = 0; i < file->element_count; i++) {
        if (span_is(file->elements[i].name, name)) {
            return &file->elements[i];
        }
    }
    return NULL;
}

static double decode_binary(const char *bytes, const ply_type *type, bool big_endian) {
    if (type->kind == REAL) {
        return real_at(bytes, type->size, big_endian);
    }
    const uint64_t bits = unsigned_at(bytes, type->size, big_endian);
    const double range = ldexp(1, 8 * (int)type->size);
    return (double)bits - (type->kind == SIGNED && (double)bits >= range / 2 ? range : 0);
}

// False at the end of the file.
static bool take_value(ply_file *file, const ply_type *type, double *value) {
    if (file->format == PLY_TEXT) {
        const span word = span_take_word(&file->rest);
        if (!number_read_either(word.start, word.length, value)) {
            *value = NAN;
        }
        return word.length > 0;
    }
    if (file->rest.length < type->size) {
        return false;
    }
    *value = decode_binary(file->rest.start, type, file->format == PLY_BIG_ENDIAN);
    span_skip(&file->rest, type->size);
    return true;
}

static shoal_status read_item(ply_file *file, const ply_element *element, ply_item *item,
                              shoal_error *error) {
    bool whole = true, has_list = false;
    item->list_length = 0;
    for (size_t i = 0; i < element->property_count && whole; i++) {
        const ply_property *property = &element->properties[i];
        double *value = &item->values[i];
        const char *start = file->rest.start;
        whole =
            take_value(file, property->length_type ? property->length_type : property->type, value);
        item->sources[i] = (span){start, (size_t)(file->rest.start - start)};
        if (!whole || !property->length_type) {
            continue;
        }
        if (!(*value >= 0 && *value <= MAX_POLYGON_CORNERS)) {
            return FAIL(error, SHOAL_BAD_INPUT, "a list must have 0 to %d entries",
                        MAX_POLYGON_CORNERS);
        }
        const bool kept = !has_list || span_starts_with(element->property_names[i], "vertex_ind");
        for (size_t entry = 0; entry < (size_t)*value && whole; entry++) {
            double skipped = 0;
            whole = take_value(file, property->type, kept ? &item->list[entry] : &skipped);
        }
        item->list_length = kept ? (size_t)*value : item->list_length;
        has_list = true;
    }
    return whole ? SHOAL_OK : FAIL(error, SHOAL_BAD_INPUT, "the file is cut short");
}

// Items may share a line or take several, but one that runs from within a line into the next has
// been counted from the wrong place.
static bool is_out_of_step(const ply_file *file, const char *start) {
    const span taken = {start, (size_t)(file->rest.start - start)};
    const size_t breaks = file->format == PLY_TEXT ? span_count(taken, '\n') : 0;
    return breaks > 0 && start[-1] != '\n' && breaks == span_count(span_trimmed(taken), '\n');
}

// A remark may follow the last item, but no number and no second file.
static bool has_more_data(ply_file *file) {
    if (file->format != PLY_TEXT) {
        return !is_trailer(file->rest);
    }
    const span word = span_take_word(&file->rest);
    return span_is(word, "ply") || number_read_either(word.start, word.length, &(double){0});
}

shoal_status ply_read(ply_file *file, bool lenient, ply_visitor *visit, void *user,
                      shoal_error *error) {
    ply_item item;
    shoal_error cause;
    for (size_t e = 0; e < file->element_count; e++) {
        const ply_element *element = &file->elements[e];
        for (uint64_t i = 0; i < element->count && element->property_count > 0; i++) {
            spool_pass_row(&file->decoded, (size_t)i);
            const char *start = file->rest.start;
            shoal_status status = read_item(file, element, &item, &cause);
            if (status == SHOAL_OK && !lenient && is_out_of_step(file, start)) {
                status =
                    FAIL(&cause, SHOAL_BAD_INPUT,
                         "it begins within a line, so the header's counts or properties are wrong");
            }
            status = status == SHOAL_OK ? visit(user, element, &item, &cause) : status;
            if (status != SHOAL_OK) {
                return FAIL(error, status, "%s: %.*s %" PRIu64 " of %" PRIu64 ": %s", file->name,
                            SPAN_ARGUMENTS(element->name), i + 1, element->count, cause.message);
            }
        }
    }
    if (!lenient && has_more_data(file)) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "%s holds more than its header announces: a count is wrong, a property is "
                    "missing, or it is several files joined",
                    file->name);
    }
    return SHOAL_OK;
}
