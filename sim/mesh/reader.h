// What the reader of each format fills in: vertices, and faces that refer to them.
#ifndef SIM_MESH_READER_H
#define SIM_MESH_READER_H

#include "input/limits.h"
#include "mesh/import.h"
#include "status.h"

typedef struct mesh_reader {
    const char *path;
    const mesh_source *source;
    text vertices; // of vec3
    text faces;    // of uint32_t: for each its number of corners, then their vertices from 0
    size_t vertex_count, triangle_count;
    double resolution; // see mesh.h
} mesh_reader;

// Each names the place where a file is wrong, and checks that its faces' vertices exist.
shoal_status read_stl(mesh_reader *reader, span bytes, shoal_error *error);
shoal_status read_obj(mesh_reader *reader, span bytes, shoal_error *error);
shoal_status read_ply(mesh_reader *reader, span bytes, shoal_error *error);
shoal_status read_gltf(mesh_reader *reader, span bytes, shoal_error *error);
shoal_status read_glb(mesh_reader *reader, span bytes, shoal_error *error);

// These note how finely the file gives a coordinate.
void note_float(mesh_reader *reader, double value);
void note_digits(mesh_reader *reader, span word, double value);
bool read_coordinate(mesh_reader *reader, span word, double *value); // false if the word is none

void reader_add_vertex(mesh_reader *reader, vec3 position);
// With 3 to MAX_POLYGON_CORNERS corners.
shoal_status reader_add_face(mesh_reader *reader, const uint32_t *corners, size_t count,
                             shoal_error *error);
// A triangle with vertices of its own.
shoal_status reader_add_triangle(mesh_reader *reader, const vec3 corners[3], shoal_error *error);

// Stores the three corners of each of a polygon's `count - 2` triangles. In triangulate.c.
void triangulate(const vec3 *polygon, size_t count, bool lenient, vec3 *corners);

#endif
