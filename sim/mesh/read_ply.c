// The vertices and faces of a PLY file.
#include "input/number.h"
#include "input/ply.h"
#include "mesh/reader.h"

#include <inttypes.h>

typedef struct ply_mesh {
    ply_file file;
    const ply_element *vertices, *faces;
    size_t axes[3]; // the properties x, y and z
    mesh_reader *reader;
} ply_mesh;

static shoal_status take_vertex(const ply_mesh *ply, const ply_item *item, shoal_error *error) {
    vec3 position;
    for (int axis = 0; axis < 3; axis++) {
        const span given = item->sources[ply->axes[axis]];
        position.at[axis] = item->values[ply->axes[axis]];
        if (!(fabs(position.at[axis]) <= MAX_MAGNITUDE)) {
            return FAIL(error, SHOAL_BAD_INPUT, "%c is not a coordinate", 'x' + axis);
        }
        if (ply->file.format == PLY_TEXT) {
            note_digits(ply->reader, given, position.at[axis]);
        } else if (given.length == sizeof(float)) {
            note_float(ply->reader, position.at[axis]);
        }
    }
    reader_add_vertex(ply->reader, position);
    return SHOAL_OK;
}

static shoal_status take_face(ply_mesh *ply, const ply_item *item, shoal_error *error) {
    if (item->list_length == 0 && !ply->reader->source->lenient) {
        return FAIL(error, SHOAL_BAD_INPUT, "it has no corners; are the header's counts wrong?");
    }
    uint32_t corners[MAX_POLYGON_CORNERS];
    for (size_t i = 0; i < item->list_length; i++) {
        const double index = item->list[i];
        if (!(index >= 0 && index < (double)ply->vertices->count && index == floor(index))) {
            return FAIL(error, SHOAL_BAD_INPUT,
                        "it uses vertex %s, and there are %" PRIu64 ", counted from 0",
                        number_exact(index).text, ply->vertices->count);
        }
        corners[i] = (uint32_t)fmin(index, UINT32_MAX);
    }
    return item->list_length < 3 ? SHOAL_OK
                                 : reader_add_face(ply->reader, corners, item->list_length, error);
}

static shoal_status take_item(void *user, const ply_element *element, const ply_item *item,
                              shoal_error *error) {
    ply_mesh *ply = user;
    return element == ply->vertices ? take_vertex(ply, item, error)
           : element == ply->faces  ? take_face(ply, item, error)
                                    : SHOAL_OK;
}

static shoal_status take_elements(ply_mesh *ply, shoal_error *error) {
    const char *path = ply->file.name;
    ply->vertices = ply_element_named(&ply->file, "vertex");
    ply->faces = ply_element_named(&ply->file, "face");
    if (!ply->vertices || !ply->faces) {
        return check_triangle_count(path, 0, error);
    }
    TRY(check_triangle_count(path, ply->faces->count, error));
    for (int axis = 0; axis < 3; axis++) {
        const char name[] = {(char)('x' + axis), 0};
        size_t *at = &ply->axes[axis];
        while (*at < ply->vertices->property_count &&
               !span_is(ply->vertices->property_names[*at], name)) {
            ++*at;
        }
        if (*at == ply->vertices->property_count) {
            return FAIL(error, SHOAL_BAD_INPUT, "%s: its vertices have no property %s", path, name);
        }
    }
    return ply_read(&ply->file, ply->reader->source->lenient, take_item, ply, error);
}

shoal_status read_ply(mesh_reader *reader, span bytes, shoal_error *error) {
    ply_mesh ply = {.reader = reader};
    shoal_status status = ply_open(reader->path, bytes, NULL, &ply.file, error);
    status = status == SHOAL_OK ? take_elements(&ply, error) : status;
    ply_close(&ply.file);
    return status;
}
