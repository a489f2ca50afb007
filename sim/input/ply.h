// PLY files, as text or binary, for meshes and for particles.
#ifndef SIM_INPUT_PLY_H
#define SIM_INPUT_PLY_H

#include "input/limits.h"
#include "input/spool.h"
#include "status.h"

enum { PLY_MAX_ELEMENTS = 16, PLY_MAX_PROPERTIES = 128 };

typedef struct ply_property {
    const struct ply_type *type, *length_type; // only a list has a length
} ply_property;

typedef struct ply_element {
    span name;
    uint64_t count;
    size_t property_count;
    span property_names[PLY_MAX_PROPERTIES];
    ply_property properties[PLY_MAX_PROPERTIES];
} ply_element;

typedef struct ply_file {
    const char *name; // for messages
    span header, rest;
    spool decoded; // what those lie in, for text in another encoding
    enum { PLY_TEXT, PLY_LITTLE_ENDIAN, PLY_BIG_ENDIAN } format;
    ply_element elements[PLY_MAX_ELEMENTS];
    size_t element_count;
} ply_file;

typedef struct ply_item {
    double values[PLY_MAX_PROPERTIES]; // by property; NAN for text that is no finite number
    span sources[PLY_MAX_PROPERTIES];  // the bytes that each was read from
    double list[MAX_POLYGON_CORNERS];  // "vertex_indices", or else the first that is a list
    size_t list_length;
} ply_item;

bool is_ply(span bytes);
// `home` is the spool in which the bytes lie, if any.
shoal_status ply_open(const char *name, span bytes, const spool *home, ply_file *file,
                      shoal_error *error);
void ply_close(ply_file *file); // after a failure too
// NULL if the file has none.
const ply_element *ply_element_named(const ply_file *file, const char *name);

// Calls `visit` for every item of every element. Its messages get the item's place put before them.
// Data that do not fit the header are refused, unless `lenient`.
typedef shoal_status ply_visitor(void *user, const ply_element *element, const ply_item *item,
                                 shoal_error *error);
shoal_status ply_read(ply_file *file, bool lenient, ply_visitor *visit, void *user,
                      shoal_error *error);

#endif
