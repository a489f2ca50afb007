// An input is read as STL, OBJ and PLY, and then repaired, placed, cut, drawn and baked.
#include "fuzz.h"
#include "mesh/distance.h"
#include "mesh/import.h"
#include "mesh/slice.h"

static shoal_status give_input(void *input, const char *path, span *bytes, shoal_error *error) {
    (void)path, (void)error;
    *bytes = *(const span *)input;
    return SHOAL_OK;
}

static void check_quad(void *user, const vec3 corners[4]) {
    (void)user;
    require(isfinite(vec3_length(vec3_add(corners[0], corners[2]))), "a cover is finite");
}

static void check_placed(const mesh *m) {
    enum { SIDE = 4 };
    require(isfinite(m->mass.volume) && isfinite(length3(m->mass.center)), "the mass is finite");
    const distance_grid grid = {{m->bounds.min.x, m->bounds.min.y, m->bounds.min.z},
                                mesh_box_diagonal(m->bounds) / SIDE,
                                {SIDE, SIDE, m->dimensions == 3 ? SIDE : 1}};
    float distances[SIDE * SIDE * SIDE];
    require(mesh_bake_distances(m, &grid, grid.cell, distances), "baking works");
    require(isfinite(distances[1]) && isfinite(mesh_distance(m, grid.origin)),
            "distances are finite");
    if (m->dimensions == 3) {
        free(mesh_shading_normals(m));
    } else if (m->closed) {
        outline_cover(m, check_quad, NULL);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {"m.stl", "m.obj", "m.ply"};
    span bytes = {(const char *)data, size};
    for (size_t i = 0; i < LENGTH_OF(names) && !span_starts_with(bytes, "glTF"); i++) {
        mesh *m = NULL;
        shoal_error error = {""};
        if (!is_accepted(mesh_import(names[i], &(mesh_source){give_input, &bytes, size % 3 == 0},
                                     &m, &error),
                         &error)) {
            continue;
        }
        require(mesh_repair(m, size % 2), "repair works");
        for (int dimensions = 2; dimensions <= 3 && m->triangle_count > 0; dimensions++) {
            mesh *placed = mesh_place(m, &(mesh_placement){.scale = {1, 1, 1}}, dimensions);
            if (placed->triangle_count > 0) {
                check_placed(placed);
            }
            mesh_destroy(placed);
        }
        mesh_destroy(m);
    }
    return 0;
}
