#include "input/number.h"
#include "mesh/reader.h"

#include <float.h>

shoal_status check_triangle_count(const char *path, uint64_t count, shoal_error *error) {
    if (count == 0) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s has no faces, so it is not a surface", path);
    }
    if (count > MAX_TRIANGLES) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s has more triangles than the limit of %d", path,
                    MAX_TRIANGLES);
    }
    return SHOAL_OK;
}

void note_float(mesh_reader *reader, double value) {
    reader->resolution = fmax(reader->resolution, fabs(value) * FLT_EPSILON / 2);
}

// Plain decimals count as exact. With an exponent, the number was written as by printf's %e or %g,
// whose six digits or more are all that is left of it.
void note_digits(mesh_reader *reader, span word, double value) {
    int digits = 0;
    for (size_t i = 0; i < word.length; digits += is_digit(word.start[i++])) {
        if (to_lower(word.start[i]) == 'e' && fabs(value) >= 1) {
            const double last_digit = floor(log10(fabs(value))) + 1 - fmax(digits, 6);
            reader->resolution = fmax(reader->resolution, pow(10, last_digit));
        }
    }
}

bool read_coordinate(mesh_reader *reader, span word, double *value) {
    if (!number_read_either(word.start, word.length, value) || fabs(*value) > MAX_MAGNITUDE) {
        return false;
    }
    note_digits(reader, word, *value);
    return true;
}

void reader_add_vertex(mesh_reader *reader, vec3 position) {
    for (int axis = 0; axis < 3 && reader->source->lenient; axis++) {
        const volatile float rounded = (float)position.at[axis]; // or GCC 12 vectorises it away
        position.at[axis] = rounded;
    }
    text_append(&reader->vertices, &position, sizeof position);
    reader->vertex_count++;
}

shoal_status reader_add_face(mesh_reader *reader, const uint32_t *corners, size_t count,
                             shoal_error *error) {
    text_append(&reader->faces, &(uint32_t){(uint32_t)count}, sizeof *corners);
    text_append(&reader->faces, corners, count * sizeof *corners);
    reader->triangle_count += count - 2;
    return check_triangle_count(reader->path, reader->triangle_count, error);
}

shoal_status reader_add_triangle(mesh_reader *reader, const vec3 corners[3], shoal_error *error) {
    const uint32_t first = (uint32_t)reader->vertex_count;
    for (int k = 0; k < 3; k++) {
        if (!(vec3_length(corners[k]) <= 2 * MAX_MAGNITUDE)) {
            return FAIL(error, SHOAL_BAD_INPUT, "%s: a corner of triangle %zu is not finite",
                        reader->path, reader->triangle_count + 1);
        }
        reader_add_vertex(reader, corners[k]);
    }
    return reader_add_face(reader, (uint32_t[]){first, first + 1, first + 2}, 3, error);
}

static shoal_status make_triangles(const mesh_reader *reader, mesh **loose, shoal_error *error) {
    TRY(check_triangle_count(reader->path, reader->triangle_count, error));
    const bool failed = reader->vertices.failed || reader->faces.failed;
    mesh *m = *loose =
        failed ? NULL : mesh_create(3 * reader->triangle_count, reader->triangle_count);
    if (!m) {
        return FAIL_NO_MEMORY(error);
    }
    m->resolution = reader->resolution;
    const vec3 *vertices = (const void *)reader->vertices.data;
    const uint32_t *face = (const void *)reader->faces.data;
    for (size_t made = 0; made < m->triangle_count; made += *face - 2, face += 1 + *face) {
        vec3 polygon[MAX_POLYGON_CORNERS];
        for (size_t k = 0; k < *face; k++) {
            polygon[k] = vertices[face[1 + k]];
        }
        triangulate(polygon, *face, reader->source->lenient, &m->vertices[3 * made]);
    }
    for (uint32_t i = 0; i < m->vertex_count; i++) {
        m->triangles[i / 3].corners[i % 3] = i;
    }
    return SHOAL_OK;
}

static const struct format {
    const char *suffix, *magic;
    shoal_status (*read)(mesh_reader *reader, span bytes, shoal_error *error);
} formats[] = {
    {".stl", NULL, read_stl},   {".obj", NULL, read_obj},     {".ply", "ply\n", read_ply},
    {".gltf", NULL, read_gltf}, {".glb", "glTF\2", read_glb},
};

static const struct format *format_of(const char *path, span bytes) {
    const struct format *named = NULL;
    for (const struct format *f = formats; f < formats + LENGTH_OF(formats); f++) {
        if (f->magic && span_starts_with(bytes, f->magic)) {
            return f;
        }
        named = has_suffix(path, f->suffix) ? f : named;
    }
    return named;
}

shoal_status mesh_import(const char *path, const mesh_source *source, mesh **loose,
                         shoal_error *error) {
    *loose = NULL;
    span bytes;
    TRY(source->read(source->user, path, &bytes, error));
    if (bytes.length == 0) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s is empty", path);
    }
    if (span_starts_with(bytes, "version https://git-lfs")) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s is only a Git LFS pointer; run `git lfs pull`",
                    path);
    }
    const struct format *format = format_of(path, bytes);
    if (!format) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "%s is not named .stl, .obj, .ply, .gltf or .glb; export it as one of those",
                    path);
    }
    mesh_reader reader = {.path = path, .source = source};
    shoal_status status = format->read(&reader, bytes, error);
    status = status == SHOAL_OK ? make_triangles(&reader, loose, error) : status;
    text_free(&reader.vertices);
    text_free(&reader.faces);
    return status;
}
