// STL, binary or as text.
#include "input/binary.h"
#include "input/encoding.h"
#include "input/file.h"
#include "mesh/reader.h"

#include <inttypes.h>
#include <string.h>

enum { STL_TITLE = 80, STL_HEADER = STL_TITLE + 4, STL_FACET = 50, STL_NORMAL = 12 };

static shoal_status take_facet(mesh_reader *reader, const char *facet, shoal_error *error) {
    vec3 corners[3];
    for (size_t i = 0; i < 9; i++) {
        const float value = (float)real_at(facet + STL_NORMAL + 4 * i, 4, false);
        note_float(reader, value);
        corners[i / 3].at[i % 3] = value;
    }
    return reader_add_triangle(reader, corners, error);
}

static shoal_status read_binary(mesh_reader *reader, span bytes, uint64_t count,
                                shoal_error *error) {
    const char *path = reader->path;
    if (bytes.length < STL_HEADER) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s is cut short, or is not an STL file", path);
    }
    span_skip(&bytes, STL_HEADER);
    const uint64_t held = bytes.length / STL_FACET;
    const bool lenient = reader->source->lenient;
    if (count == 0) { // a writer that streams cannot go back to fill it in
        const span rest = {bytes.start + held * STL_FACET, bytes.length % STL_FACET};
        if (!lenient && !is_trailer(rest)) {
            return FAIL(error, SHOAL_BAD_INPUT, "%s is cut short, or is not an STL file", path);
        }
        count = held;
    }
    if (held < count ||
        (held > count && !lenient &&
         !is_trailer((span){bytes.start + count * STL_FACET, bytes.length - count * STL_FACET}))) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "%s %s: it announces %" PRIu64 " triangles and holds %" PRIu64, path,
                    held < count ? "is cut short, or is not an STL file"
                                 : "has a wrong count, or is several files joined",
                    count, held);
    }
    TRY(check_triangle_count(path, count, error));
    for (size_t i = 0; i < count; i++) {
        TRY(take_facet(reader, bytes.start + i * STL_FACET, error));
    }
    return SHOAL_OK;
}

shoal_status stl_check_size(const char *path, shoal_error *error) {
    char header[STL_HEADER] = {0};
    const uint64_t size = has_suffix(path, ".stl") ? file_peek(path, header, sizeof header) : 0;
    const uint64_t count = unsigned_at(header + STL_TITLE, 4, false);
    return count > 0 && STL_HEADER + count * STL_FACET <= size
               ? check_triangle_count(path, count, error)
               : SHOAL_OK;
}

typedef struct stl_text {
    mesh_reader *reader;
    span whole, rest;
    vec3 facet[3];
    size_t corners; // of the facet so far
} stl_text;

static size_t line_number(const stl_text *stl) {
    return 1 + span_count((span){stl->whole.start, stl->whole.length - stl->rest.length}, '\n');
}

static shoal_status take_vertex(stl_text *stl, shoal_error *error) {
    for (size_t axis = 0; axis < 3; axis++) {
        const span word = span_take_word(&stl->rest);
        if (!read_coordinate(stl->reader, word, &stl->facet[stl->corners].at[axis])) {
            return stl->rest.length == 0
                       ? SHOAL_OK // the caller finds it cut short
                       : FAIL(error, SHOAL_BAD_INPUT, "%s:%zu: '%.*s' is not a coordinate",
                              stl->reader->path, line_number(stl), SPAN_ARGUMENTS(word));
        }
    }
    stl->corners = (stl->corners + 1) % 3;
    return stl->corners == 0 ? reader_add_triangle(stl->reader, stl->facet, error) : SHOAL_OK;
}

// A solid's name may hold any word. It ends with its line, or else where the facets begin.
static void skip_name(span *rest) {
    for (;;) {
        span ahead = *rest;
        const span word = span_take_word(&ahead);
        span after = ahead;
        if (word.length == 0 || memchr(rest->start, '\n', (size_t)(word.start - rest->start)) ||
            (span_is(word, "facet") && span_is(span_take_word(&after), "normal"))) {
            return;
        }
        *rest = ahead;
    }
}

static shoal_status read_text(mesh_reader *reader, span content, shoal_error *error) {
    const char *path = reader->path;
    stl_text stl = {.reader = reader, .whole = content, .rest = content};
    bool ended = false;
    span previous = {0};
    for (span word; (word = span_take_word(&stl.rest)).length > 0; previous = word) {
        if (span_is(word, "vertex")) {
            TRY(take_vertex(&stl, error));
            ended = false;
        } else if (span_is(word, "endfacet") && stl.corners > 0) {
            return FAIL(error, SHOAL_BAD_INPUT, "%s:%zu: this facet does not have three vertices",
                        path, line_number(&stl));
        } else if (span_is(word, "solid") || span_is(word, "endsolid")) {
            ended = span_is(word, "endsolid") || span_is(previous, "end");
            skip_name(&stl.rest);
        }
    }
    if (!ended || stl.corners > 0) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s:%zu: the file is cut short before 'endsolid'", path,
                    line_number(&stl));
    }
    return SHOAL_OK;
}

shoal_status read_stl(mesh_reader *reader, span bytes, shoal_error *error) {
    // Plain text in the place of the count reads as more triangles than any file holds.
    const uint64_t count =
        bytes.length >= STL_HEADER ? unsigned_at(bytes.start + STL_TITLE, 4, false) : UINT32_MAX;
    const bool is_wide_text =
        span_starts_with(bytes, "\xFF\xFE") || span_starts_with(bytes, "\xFE\xFF");
    if (STL_HEADER + count * STL_FACET <= bytes.length && !is_wide_text) {
        return read_binary(reader, bytes, count, error);
    }
    text clean = {0};
    shoal_status status = decode_text(reader->path, bytes, &clean, error);
    span rest = span_of_text(&clean);
    span first = span_take_word(&rest);
    first.length = first.length < strlen("solid") ? first.length : strlen("solid");
    if (status == SHOAL_OK && span_is(first, "solid")) {
        status = read_text(reader, span_of_text(&clean), error);
    } else if (status != SHOAL_FAILED) {
        status = read_binary(reader, bytes, count, error);
    }
    text_free(&clean);
    return status;
}
