// Meshes for the tests, and the scene that holds one.
#ifndef TESTS_MESH_SAMPLES_H
#define TESTS_MESH_SAMPLES_H

#include "mesh/mesh.h"
#include "scene/shape.h"
#include "support/scratch.h"

// A flock's scene whose one solid has the keys `mesh: {file: FILE, MESH_KEYS}, SOLID_KEYS`.
span scene_with_mesh(int dimensions, const char *file, const char *mesh_keys,
                     const char *solid_keys);

static inline const mesh *mesh_in(const shoal_scene *scene) {
    return scene->solids[0].shape.mesh;
}

// Of the box from 0 to (1, 2, 3): corner i has its bits as x, y and z. Faces go anticlockwise.
extern const int box_faces[6][4];
vec3 box_corner(int index);

// These append OBJ text. A bit of `faces` keeps a face, and one of `flipped` turns it.
void obj_box(text *obj, vec3 min, vec3 max, unsigned faces, unsigned flipped);
// About the z axis, with 2 * segments^2 triangles.
void obj_torus(text *obj, double major, double minor, int segments);

enum { ALL_FACES = 63, TOP_FACE = 1 << 3 };

#endif
